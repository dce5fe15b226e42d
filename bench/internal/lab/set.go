package lab

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"

	"gonum.org/v1/gonum/stat"

	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
	"github.com/lsnnc/lsnnc/dataset"
)

const (
	folds = 5

	// TimedRows are enough that the branch predictor cannot learn them.
	TimedRows = 10_000

	jitter = 0.05 // in standard deviations of each input
)

// A Set is a data set, split by row index mod 5: fold 0 is held out, and the rest is for training.
type Set struct {
	Name     string
	Dir      string // its part of the work folder
	Training string // a CSV file of the training rows
	HeldOut  *dataset.Table

	// Job checks the held-out rows, and times noisy copies of them.
	Job stopwatch.Job
}

// Set reads NAME.csv in dir. It has a header, one line for each row, numeric inputs and the label last.
func (l *Lab) Set(dir, name string) (*Set, error) {
	path := filepath.Join(dir, name+".csv")
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	table, _, err := dataset.Read(path, bytes.NewReader(text), dataset.Options{})
	if err != nil {
		return nil, err
	}
	var training []byte
	var heldOut []int
	row := -1 // the header
	for line := range bytes.Lines(text) {
		if row%folds == 0 {
			heldOut = append(heldOut, row)
		} else {
			training = append(training, line...)
		}
		row++
	}
	set := &Set{Name: name, Dir: filepath.Join(l.Work, name), HeldOut: table.Select(heldOut)}
	set.Training = filepath.Join(set.Dir, "training.csv")
	set.Job = stopwatch.Job{Width: len(table.Inputs), Checked: set.HeldOut.Values, Timed: jittered(set.HeldOut, deviations(table))}
	if err := os.MkdirAll(set.Dir, 0o777); err != nil {
		return nil, err
	}
	return set, os.WriteFile(set.Training, training, 0o666)
}

func deviations(table *dataset.Table) []float64 {
	deviations, column := make([]float64, len(table.Inputs)), make([]float64, table.Len())
	for i := range deviations {
		for r := range column {
			column[r] = table.Row(r)[i]
		}
		deviations[i] = stat.StdDev(column, nil)
	}
	return deviations
}

func jittered(table *dataset.Table, deviations []float64) []float64 {
	random := rand.New(rand.NewPCG(1, 0))
	var rows []float64
	for range TimedRows {
		for i, v := range table.Row(random.IntN(table.Len())) {
			rows = append(rows, v+jitter*deviations[i]*random.NormFloat64())
		}
	}
	return rows
}

// Accuracy is the share of the held-out rows whose answers, as indices into classes, are right.
func (s *Set) Accuracy(answers []int, classes []string) float64 {
	right := 0
	for r, answer := range answers {
		if answer >= 0 && classes[answer] == s.HeldOut.Classes[s.HeldOut.Labels[r]] {
			right++
		}
	}
	return float64(right) / float64(len(answers))
}
