package lab

import (
	"bufio"
	"bytes"
	"log"
	"math"
	"os"
	"slices"

	"github.com/dmitryikh/leaves"

	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
	"github.com/lsnnc/lsnnc/ir"
)

// ByLeaves is the subject of the runner that [Leaves] returns.
const ByLeaves = "leaves"

type leavesRunner struct {
	model  *leaves.Ensemble
	inputs []ir.Input
}

// Leaves runs a LightGBM model with leaves, on rows for a net with these inputs. They list the model's
// categories in its order, and may be nil if there are none.
func Leaves(modelFile string, inputs []ir.Input) (Runner, error) {
	text, err := os.ReadFile(modelFile)
	if err != nil {
		return nil, err
	}
	// leaves knows the format only up to v3, and v4 changed nothing that it reads.
	text = bytes.Replace(text, []byte("version=v4"), []byte("version=v3"), 1)
	// Raw scores decide the class, so leaves is spared its softmax.
	model, err := leaves.LGEnsembleFromReader(bufio.NewReader(bytes.NewReader(text)), false)
	return leavesRunner{model, inputs}, err
}

func (l leavesRunner) Run(job stopwatch.Job) (map[string]stopwatch.Result, error) {
	job.Checked, job.Timed = l.recoded(job.Checked), l.recoded(job.Timed)
	// A model of two classes gives one score: the second's, against 0 for the first.
	scores := make([]float64, max(2, l.model.NRawOutputGroups()))
	given := scores[len(scores)-l.model.NRawOutputGroups():]
	return stopwatch.Subjects{ByLeaves: func(rows []float64, out []int) {
		for r := range out {
			if err := l.model.Predict(rows[r*job.Width:][:job.Width], 0, given); err != nil {
				log.Fatal(err)
			}
			out[r] = stopwatch.Largest(scores)
		}
	}}.Run(job)
}

// recoded counts categories from 0, as LightGBM does. Any other is -1, and so is a gap.
func (l leavesRunner) recoded(rows []float64) []float64 {
	rows = slices.Clone(rows)
	for i, input := range l.inputs {
		for at := i; at < len(rows) && input.Categorical(); at += len(l.inputs) {
			if rows[at]--; math.IsNaN(rows[at]) {
				rows[at] = -1
			}
		}
	}
	return rows
}
