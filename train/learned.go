package train

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/train/internal/boost"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
	"github.com/lsnnc/lsnnc/train/internal/metric"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// learned prepares the job for a method that holds rows out. It gets a table of its own: shuffled, with
// no empty class, with weights whose mean is 1, and with zeros in the inputs that it may not read.
func learned(run func(context.Context, *job) error) func(context.Context, *job) error {
	return func(ctx context.Context, j *job) (err error) {
		if j.table, err = shuffled(ctx, j.table, j.hashes, j.Seed); err != nil {
			return err
		}
		t := j.table
		t.Classes, _ = problem.DropEmptyClasses(t.Classes, t.Labels)
		normalise(t.Weights)
		j.declare()
		for i := range t.Inputs {
			for r := 0; !j.reads(i) && r < t.Len(); r++ {
				t.Row(r)[i] = 0
			}
		}
		if j.Reject {
			j.addRejectRules()
		}
		if err := j.warnOfLeaks(ctx); err != nil {
			return err
		}
		if j.folds, err = parallel.Await(ctx, func() []heldout.Fold { return heldout.Folds(t, j.Seed) }); err != nil {
			return err
		}
		if len(t.Values) > 1<<24 {
			runtime.GC() // or the heap may grow to twice the two tables, though the caller has let go of one
		}
		err = run(ctx, j)
		if tight, is := errors.AsType[*metric.BudgetError](err); is {
			return option.Errorf("%v is too little: the smallest net for these inputs takes %d", option.Set("MaxBytes", j.MaxBytes), tight.Least)
		} else if errors.Is(err, boost.ErrTooLarge) {
			return option.Errorf("%v is too little for a summing net with any dendrite", option.Set("MaxBytes", j.MaxBytes))
		}
		return err
	}
}

// normalise gives the weights a mean of 1, and keeps each above 0.
func normalise(weights []float64) {
	if weights == nil {
		return
	}
	most, total := slices.Max(weights), 0.0
	for _, w := range weights {
		total += w / most
	}
	for r, w := range weights {
		weights[r] = max(w/most/total*float64(len(weights)), 1e-12)
	}
}

// stage returns what reports the progress of a stage that takes the whole from one share to another.
func (j *job) stage(from, to float64) func(done float64) {
	return func(done float64) { j.Progress(from + done*(to-from)) }
}

func (j *job) selectMetric(ctx context.Context, maxBytes int, report func(float64)) (*metric.Selection, error) {
	options := metric.Options{Seed: j.Seed, Folds: j.folds, Reject: j.Reject, MaxBytes: maxBytes}
	return metric.Select(ctx, j.table, j.net, options, report)
}

func runMetric(ctx context.Context, j *job) error {
	selection, err := j.selectMetric(ctx, j.MaxBytes, j.stage(0, 0.4))
	if err != nil {
		return err
	}
	return j.validateAndFinishMetric(ctx, selection, 0.4)
}

// validateAndFinishMetric takes the progress from done to 1.
func (j *job) validateAndFinishMetric(ctx context.Context, selection *metric.Selection, done float64) error {
	if _, err := selection.Validate(ctx, j.stage(done, 0.8)); err != nil {
		return err
	}
	return j.finishMetric(ctx, selection, j.stage(0.8, 1))
}

func (j *job) finishMetric(ctx context.Context, selection *metric.Selection, report func(float64)) error {
	model, err := selection.Train(ctx, j.classWeights(), report)
	if err != nil {
		return err
	}
	model.AddTo(j.net, problem.NewLet(j.net))
	j.result.Methods = []Method{Metric}
	j.estimate(selection.HeldOut())
	return nil
}
