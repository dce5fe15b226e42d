package main

import (
	"log"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
	"github.com/lsnnc/lsnnc/runtime"
)

const (
	byGenerated = "generated"
	byLoaded    = "runtime"

	// Explain is far slower than the rest, and is timed on one row in this many.
	explainEvery = 100
)

// A call is a function of both generated code and package runtime. Each form gives a number for a
// row, on which they must agree.
type call struct {
	name      string
	generated string
	loaded    func(net *runtime.Net, x, perNeuron []float64) int
	offered   func(net *runtime.Net) bool
}

func always(*runtime.Net) bool { return true }

func perNeuronCall(name string, loaded func(*runtime.Net, []float64, []float64), offered func(*runtime.Net) bool) call {
	return call{name, "result := model." + name + "(x); out[r] = stopwatch.Largest(result[:])",
		func(net *runtime.Net, x, result []float64) int {
			loaded(net, x, result)
			return stopwatch.Largest(result)
		}, offered}
}

var calls = []call{
	perNeuronCall("Scores", (*runtime.Net).Scores, always),
	perNeuronCall("Probabilities", (*runtime.Net).Probabilities, (*runtime.Net).HasProbabilities),
	perNeuronCall("Memberships", (*runtime.Net).Memberships, (*runtime.Net).HasMemberships),
	{"Recall", "if pattern, ok := model.Recall(x); ok { out[r] = int(pattern[0]) }",
		func(net *runtime.Net, x, _ []float64) int {
			if pattern, ok := net.Recall(x); ok {
				return int(pattern[0])
			}
			return 0
		}, func(net *runtime.Net) bool { return net.Definition().Memory != nil }},
	{"Explain", "out[r] = int(model.Explain(x).RunnerUp)",
		func(net *runtime.Net, x, _ []float64) int { return net.Explain(x).RunnerUp },
		func(net *runtime.Net) bool { return net.Definition().Memory == nil }},
}

// timeCalls times each function that each specimen offers, in generated code and in runtime.
func timeCalls(l *lab.Lab) error {
	var races []race
	for _, s := range specimens {
		log.Print(s.name)
		file, job, err := s.make(l)
		if err != nil {
			return err
		}
		lines, err := raceCalls(l, file, job)
		if err != nil {
			return err
		}
		for _, line := range lines {
			line.name = s.name + ": " + line.name
			races = append(races, line)
		}
	}
	lab.PrintTable("Calls, in nanoseconds a row:", races, lab.NoMean, append(
		times(byGenerated, byLoaded, lab.Purego),
		column{Heading: "allocations, generated", Value: func(r race) float64 { return math.Round(r.Results[byGenerated].Allocations) }},
		column{Heading: "allocations, runtime", Value: func(r race) float64 { return math.Round(r.Results[byLoaded].Allocations) }})...)
	return nil
}

func raceCalls(l *lab.Lab, file string, job stopwatch.Job) ([]race, error) {
	net, err := runtime.Load(file)
	if err != nil {
		return nil, err
	}
	offered := slices.DeleteFunc(slices.Clone(calls), func(c call) bool { return !c.offered(net) })
	source, loaded := "", stopwatch.Subjects{}
	for _, c := range offered {
		source += lab.EachRow(c.name, c.generated)
		perNeuron := make([]float64, net.NumNeurons())
		loaded["runtime "+c.name] = func(rows []float64, out []int) {
			for r := range out {
				out[r] = c.loaded(net, rows[r*job.Width:][:job.Width], perNeuron)
			}
		}
	}
	entry, err := l.Enter(file, source)
	if err != nil {
		return nil, err
	}
	lines := [][]string{{lab.Classify, lab.Runtime, lab.Purego}, {lab.Batch, lab.RuntimeBatch}}
	for _, c := range offered {
		lines = append(lines, []string{c.name, "runtime " + c.name})
	}
	var races []race
	for _, subjects := range lines {
		part := stopwatch.Job{Width: job.Width, Timed: job.Timed, Only: subjects}
		if subjects[0] == "Explain" {
			part.Timed = job.Timed[:len(job.Timed)/job.Width/explainEvery*job.Width]
		}
		results, err := l.Race(part, append(entry.Runners, loaded)...)
		if err != nil {
			return nil, err
		}
		if err := results.Agree(subjects[0], subjects[1:]...); err != nil {
			return nil, err
		}
		results[byGenerated], results[byLoaded] = results[subjects[0]], results[subjects[1]]
		races = append(races, race{name: subjects[0], Results: results})
	}
	reading, err := raceReading(l, file, net, job)
	return append(races, reading...), err
}
