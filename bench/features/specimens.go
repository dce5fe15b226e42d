package main

import (
	"math/rand/v2"
	"path/filepath"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
	"github.com/lsnnc/lsnnc/dataset"
)

// A specimen is a net, and rows for it. None of their data is among the sets that the peers race on.
type specimen struct {
	name string
	make func(l *lab.Lab) (net string, job stopwatch.Job, err error)
}

var specimens = []specimen{
	{"wine", trained("wine")},
	{"vehicle, --reject", trained("vehicle", "--reject")},
	{"180 inputs, 20 classes", trainedOnBlobs},
	{"500 dendrites × 64", written(byteNet(500, 64), 64)},
	{"5,000 dendrites × 64", written(byteNet(5000, 64), 64)},
	{"scorecard of 300 inputs", written(scorecard(300), 300)},
	{"scorecard of 3,000 inputs", written(scorecard(3000), 3000)},
	{"wine, fuzzy", trained("wine", "--method", "fuzzy", "--scale")},
	{"glass, rotated", trained("glass", "--method", "rotated")},
	{"memory of 3 × 2,500", memoryOf(3)},
	{"memory of 1,000 × 2,500", memoryOf(1000)},
}

// largeNetRows are timed where a row takes so long that the usual number would take minutes.
const largeNetRows = 500

func trained(name string, flags ...string) func(*lab.Lab) (string, stopwatch.Job, error) {
	return func(l *lab.Lab) (string, stopwatch.Job, error) { return trainOn(l, l.Data, name, flags...) }
}

func trainOn(l *lab.Lab, dir, name string, flags ...string) (string, stopwatch.Job, error) {
	set, err := l.Set(dir, name)
	if err != nil {
		return "", stopwatch.Job{}, err
	}
	net, err := l.Train(set, flags...)
	return net, set.Job, err
}

func trainedOnBlobs(l *lab.Lab) (string, stopwatch.Job, error) {
	if err := blobs(5000, 180, 20).save(filepath.Join(l.Work, "blobs.csv")); err != nil {
		return "", stopwatch.Job{}, err
	}
	return trainOn(l, l.Work, "blobs")
}

func written(text generator, inputs int) func(*lab.Lab) (string, stopwatch.Job, error) {
	return func(l *lab.Lab) (string, stopwatch.Job, error) {
		net, job := filepath.Join(l.Work, "written.lnn"), stopwatch.Job{Width: inputs}
		random := rand.New(rand.NewPCG(1, 0))
		for range largeNetRows * job.Width {
			job.Timed = append(job.Timed, 100*random.Float64())
		}
		return net, job, text.save(net)
	}
}

// memoryOf is timed on its own keys, with a little noise on every pixel.
func memoryOf(pairs int) func(*lab.Lab) (string, stopwatch.Job, error) {
	return func(l *lab.Lab) (string, stopwatch.Job, error) {
		keys, net, job := filepath.Join(l.Work, "keys.csv"), filepath.Join(l.Work, "memory.lnn"), stopwatch.Job{Width: 2500}
		if err := patterns(pairs, job.Width).save(keys); err != nil {
			return "", job, err
		}
		table, _, err := dataset.Load(keys, dataset.Options{Unlabelled: true})
		if err != nil {
			return "", job, err
		}
		random := rand.New(rand.NewPCG(1, 0))
		for range largeNetRows {
			for _, pixel := range table.Row(random.IntN(pairs)) {
				job.Timed = append(job.Timed, pixel+float64(random.IntN(21)-10))
			}
		}
		return net, job, l.Command("memory", "store", keys, "-o", net)
	}
}
