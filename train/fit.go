package train

import (
	"context"
	"errors"

	"github.com/lsnnc/lsnnc/train/internal/boost"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
	"github.com/lsnnc/lsnnc/train/internal/metric"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// runFit trains both kinds of net as far as it takes to tell which is better, or whether their mix is.
// Metric's brief trials come first, since they cost least.
func runFit(ctx context.Context, j *job) error {
	switch {
	case len(j.table.Classes) == 1:
		return runMetric(ctx, j)
	case j.MaxDendrites > 0 || len(j.Monotone) > 0:
		return runBoost(ctx, j)
	case len(j.folds) == 0:
		return runMetric(ctx, j)
	}
	selection, err := j.selectMetric(ctx, j.MaxBytes, j.stage(0, 0.2))
	if isOverBudget(err) {
		return runBoostInstead(ctx, j, err)
	} else if err != nil {
		return err
	}
	hopeless := func(sums heldout.Logits) bool { return compare(selection.HeldOut(), sums).rulesOutSums() }
	sums, err := j.boost(ctx, selection, hopeless, j.stage(0.2, 0.8))
	switch {
	case errors.Is(err, boost.ErrAbandoned) || isOverBudget(err):
		return j.validateAndFinishMetric(ctx, selection, 0.25)
	case err != nil:
		return err
	case compare(selection.HeldOut(), sums.heldOut[0]).rulesOutBoxes():
		j.finishBoost(sums)
		return nil
	}
	return j.choose(ctx, selection, sums)
}

// runBoostInstead follows a budget that no net of boxes meets. If no summing net does, that error stands.
func runBoostInstead(ctx context.Context, j *job, overBudget error) error {
	if err := runBoost(ctx, j); !isOverBudget(err) {
		return err
	}
	return overBudget
}

// choose measures nets of boxes at full length, and takes the best of the three candidates.
func (j *job) choose(ctx context.Context, selection *metric.Selection, sums *summing) error {
	sample, err := selection.Validate(ctx, j.stage(0.8, 0.92))
	if err != nil {
		return err
	}
	c := compare(selection.HeldOut(), sums.heldOut[0])
	mix := j.mixedNet(sums.Model, sample, c.mixture)
	c.boxes.time, c.sums.time, c.mix.time = problem.Time(sample.Written(j.net)), problem.Time(sums.net), problem.Time(mix)
	// A mix has no threshold to reject by.
	if !j.Reject && c.mixPays() && j.fits(mix) {
		boxes, err := selection.Train(ctx, nil, j.stage(0.92, 1))
		if err != nil && !isOverBudget(err) {
			return err
		}
		if err == nil {
			if net := j.mixedNet(sums.Model, boxes, c.mixture); j.fits(net) {
				j.net, j.result.Methods = net, []Method{Boost, Metric}
				j.estimate(c.mix.logits)
				return nil
			}
		}
	}
	if !c.sumsPay() {
		if err := j.finishMetric(ctx, selection, j.stage(0.92, 1)); !isOverBudget(err) {
			return err
		}
	}
	j.finishBoost(sums)
	return nil
}

func isOverBudget(err error) bool {
	_, is := errors.AsType[*metric.BudgetError](err)
	return is || errors.Is(err, boost.ErrTooLarge)
}
