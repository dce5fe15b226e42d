package lab

import (
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
)

// A Runner is a [Program], or [stopwatch.Subjects] in this process.
type Runner interface {
	Run(stopwatch.Job) (map[string]stopwatch.Result, error)
}

// Renamed returns a runner of one of another's subjects, under a new name.
func Renamed(runner Runner, subject, name string) Runner { return renamed{runner, subject, name} }

type renamed struct {
	runner        Runner
	subject, name string
}

func (r renamed) Run(job stopwatch.Job) (map[string]stopwatch.Result, error) {
	if job.Only != nil && !slices.Contains(job.Only, r.name) {
		return nil, nil
	}
	job.Only = []string{r.subject}
	results, err := r.runner.Run(job)
	return map[string]stopwatch.Result{r.name: results[r.subject]}, err
}

// Results holds each subject's best turn.
type Results map[string]stopwatch.Result

// Race has the runners take turns, round after round, so that a busy moment costs them alike.
func (l *Lab) Race(job stopwatch.Job, runners ...Runner) (Results, error) {
	best := Results{}
	for range l.Rounds {
		for _, runner := range runners {
			results, err := runner.Run(job)
			if err != nil {
				return nil, err
			}
			for name, result := range results {
				if before, ok := best[name]; !ok || result.Nanoseconds < before.Nanoseconds {
					best[name] = result
				}
			}
		}
	}
	return best, nil
}

// Agree fails unless the named subjects gave the same result for every row.
func (r Results) Agree(first string, others ...string) error {
	for _, other := range others {
		if !slices.Equal(r[first].Checked, r[other].Checked) || !slices.Equal(r[first].Timed, r[other].Timed) {
			return fmt.Errorf("%s and %s give different answers", first, other)
		}
	}
	return nil
}

// Speedup is how many times as fast as the slow subject the fast one is, or 0 if one did not run.
func (r Results) Speedup(fast, slow string) float64 {
	if r[fast].Nanoseconds == 0 {
		return 0
	}
	return r[slow].Nanoseconds / r[fast].Nanoseconds
}
