package main

import (
	"cmp"
	"log"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
	"github.com/lsnnc/lsnnc/ir/prune"
)

const (
	byPlainLoop = "plain loop"

	// The largest nets get fewer rows. They have too many branches for the predictor to learn even so.
	synapsesPerPass = 200_000_000
	fewestRows      = 500
)

// timeBoxes races the nets of the published methods against a plain loop over the same synapses.
func timeBoxes(l *lab.Lab, sets, methods []string) error {
	var races []race
	for _, name := range sets {
		set, err := l.Set(l.Data, name)
		if err != nil {
			return err
		}
		for _, method := range methods {
			log.Printf("%s: %s", name, method)
			r, err := racePlainLoop(l, set, method)
			if err != nil {
				return err
			}
			races = append(races, r)
		}
	}
	lab.PrintTable("Box and polytope nets, in nanoseconds a row:", races, lab.Geometric, append(
		times(byPlainLoop, lab.Classify, lab.Batch, lab.Purego, lab.Runtime),
		column{Heading: "Classify vs plain loop", Value: func(r race) float64 { return r.Speedup(lab.Classify, byPlainLoop) }},
		column{Heading: "synapses", Value: func(r race) float64 { return float64(r.synapses) }},
		column{Heading: "build, s", Value: func(r race) float64 { return r.buildSeconds }})...)
	return nil
}

func racePlainLoop(l *lab.Lab, set *lab.Set, method string) (race, error) {
	file, err := l.Train(set, "--method", method)
	if err != nil {
		return race{}, err
	}
	entry, err := l.Enter(file, "")
	if err != nil {
		return race{}, err
	}
	// The compiler drops the synapses that cannot affect a score, so the loop is spared them too.
	net := prune.Exact(entry.Net.Definition())
	plain, err := newPlainNet(net)
	if err != nil {
		return race{}, err
	}
	r := race{name: set.Name + ", " + method, synapses: net.Size().Synapses, buildSeconds: entry.Program.BuildSeconds}
	rows := min(lab.TimedRows, max(fewestRows, synapsesPerPass/r.synapses))
	job := stopwatch.Job{Width: set.Job.Width, Timed: set.Job.Timed[:rows*set.Job.Width]}
	if r.Results, err = l.Race(job, append(entry.Runners, stopwatch.Subjects{byPlainLoop: plain.classifyRows})...); err != nil {
		return race{}, err
	}
	return r, cmp.Or(r.CheckEntry(), r.Agree(lab.Classify, byPlainLoop))
}
