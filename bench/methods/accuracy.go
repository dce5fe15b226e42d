package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/lsnnc/lsnnc/train"
)

func trained(table *dataset.Table, options train.Options) (*runtime.Net, error) {
	result, err := train.Train(context.Background(), table, options)
	if err != nil {
		return nil, err
	}
	return runtime.New(result.Net)
}

// countRight counts the rows that get their own label.
func countRight(net *runtime.Net, table *dataset.Table) (right int) {
	answers, classes := make([]int, table.Len()), net.Classes()
	net.ClassifyBatch(table.Values, answers)
	for r, answer := range answers {
		if classes[answer] == table.Classes[table.Labels[r]] {
			right++
		}
	}
	return right
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

func measureAccuracy(l *lab.Lab, sets []string) error {
	var rows []row
	for _, set := range sets {
		table, err := load(l, set)
		if err != nil {
			return err
		}
		line := row{name: set}
		for _, method := range methods {
			total := 0
			for _, split := range lab.Folds(table.Len()) {
				net, err := trained(table.Select(split.Training), train.Options{Method: method, Scale: true})
				if err != nil {
					return err
				}
				total += countRight(net, table.Select(split.HeldOut))
			}
			line.figures = append(line.figures, percent(total, table.Len()))
		}
		rows = append(rows, line)
	}
	printTable("Held-out accuracy in percent, with --scale, over five folds by row index mod 5", rows, lab.Arithmetic, methods...)
	return nil
}

// compareWithSlides counts both ways. The first includes the training rows, as Eq. 13 does.
func compareWithSlides(l *lab.Lab) error {
	var rows []row
	for _, method := range methods {
		line := row{name: string(method)}
		for _, experiment := range []struct {
			set   string
			share float64
		}{{"iris", 0.5}, {"ionosphere", 0.65}} {
			table, err := load(l, experiment.set)
			if err != nil {
				return err
			}
			all, heldOut, err := countBothWays(table, evaluate.Plan{TrainShare: experiment.share, Repeats: 20}, method)
			if err != nil {
				return err
			}
			line.figures = append(line.figures, all, heldOut)
		}
		rows = append(rows, line)
	}
	printTable("Accuracy in percent over 20 stratified splits: Iris at 50% training, Ionosphere at 65%", rows, lab.NoMean,
		"Iris, all rows", "Iris, held out", "Ionosphere, all rows", "Ionosphere, held out")
	return nil
}

func countBothWays(table *dataset.Table, plan evaluate.Plan, method train.Method) (all, heldOut float64, err error) {
	splits, err := plan.Splits(table)
	if err != nil {
		return 0, 0, err
	}
	for split := range splits {
		net, err := trained(table.Select(split.Training), train.Options{Method: method})
		if err != nil {
			return 0, 0, err
		}
		all += percent(countRight(net, table), table.Len())
		heldOut += percent(countRight(net, table.Select(split.HeldOut)), len(split.HeldOut))
	}
	return all / float64(plan.Len()), heldOut / float64(plan.Len()), nil
}

func compareOnBands() error {
	var rows []row
	for _, count := range []int{2, 10} {
		for _, gap := range []float64{0, 0.2, 1} {
			random := rand.New(rand.NewPCG(1, 0))
			training, heldOut := bands(random, 300*count, count, gap), bands(random, 10_000, count, gap)
			line := row{name: fmt.Sprintf("%d bands, %v apart", count, gap)}
			for _, method := range []train.Method{train.Hyperbox, train.Rotated} {
				net, err := trained(training, train.Options{Method: method})
				if err != nil {
					return err
				}
				line.figures = append(line.figures, float64(net.Definition().Size().Dendrites), percent(countRight(net, heldOut), heldOut.Len()))
			}
			rows = append(rows, line)
		}
	}
	printTable("Bands at 30°, each 20 long and 1 wide with 300 training rows", rows, lab.NoMean,
		"hyperbox dendrites", "hyperbox held out", "rotated dendrites", "rotated held out")
	return nil
}

// bands returns two classes that take turns in parallel bands.
func bands(random *rand.Rand, rows, count int, gap float64) *dataset.Table {
	table := &dataset.Table{Inputs: []ir.Input{{Name: "x"}, {Name: "y"}}, Classes: []string{"a", "b"}}
	sin, cos := math.Sincos(math.Pi / 6)
	for r := range rows {
		band := r % count
		along, across := 20*random.Float64(), float64(band)*(1+gap)+random.Float64()
		table.Values = append(table.Values, cos*along-sin*across, sin*along+cos*across)
		table.Labels = append(table.Labels, int32(band%2))
	}
	return table
}
