// Package metric trains nets whose classes score as their nearest box, by gradient descent.
//
// The net maps its inputs linearly to a vector z of bytes, and gives each class some boxes in that
// space; a class scores as its best dendrite d1(z, box) <= r. Training has four stages:
//
//   - feature.go, column.go and curve.go choose what z may read, and put it on a common scale;
//   - [Select] tries a few configs (config.go) briefly, and compares them on held-out rows;
//   - [Selection.Validate] makes the best cheaper (simplify.go), and measures it as it would be written;
//   - [Selection.Train] trains it on all rows.
//
// A run is initialise.go or tree.go, descent.go and prune.go. Then calibrate.go, gaps.go and
// reject.go settle what the scores mean, and quantize.go and emit.go round the model to bytes.
package metric

import (
	"context"
	"math"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// Options are the choices that the data cannot make.
type Options struct {
	Seed     uint64
	Folds    []heldout.Fold
	Reject   bool // whether no neuron should fire for rows unlike the training rows
	MaxBytes int  // if not zero, a budget for the compiled net's tables
}

// A trainer is what all the runs of one training share.
type trainer struct {
	Options
	table    *dataset.Table
	net      *ir.Net
	all      fold // trains on every row
	folds    []fold
	progress progress
}

// A Selection is the config that did best on held-out rows. Each stage of training takes a function
// that it tells the share of that stage that is done; calls never overlap.
type Selection struct {
	t     *trainer
	best  *candidate
	final *trial
}

// plentyOfRows are so many that a quarter more would not repay another run.
const plentyOfRows = 1 << 18

// Select starts training on a table whose rows are in random order, whose weights have a mean of 1,
// and each of whose classes has rows. The net, which it does not change, has all but its neurons.
func Select(ctx context.Context, table *dataset.Table, net *ir.Net, options Options, report func(float64)) (*Selection, error) {
	t := &trainer{Options: options, table: table, net: net}
	t.progress.start(report)
	if err := t.prepareFolds(ctx); err != nil {
		return nil, err
	}
	best, err := t.selectConfig(ctx)
	return &Selection{t: t, best: best}, err
}

// HeldOut returns calibrated logits: of the brief trials or, after [Selection.Validate], of whole nets.
func (s *Selection) HeldOut() heldout.Logits { return s.best.logits.Scaled(s.best.scale) }

// Validate trains nets at full length, rounds them, and runs them on their folds' held-out rows.
// It returns one of them, which shows the size of the final net, or nil if there are no folds.
func (s *Selection) Validate(ctx context.Context, report func(float64)) (*Model, error) {
	t := s.t
	t.progress.start(report)
	best, err := t.simplify(ctx, s.best)
	if s.best = best; err != nil || len(t.folds) == 0 {
		return nil, err
	}
	count := min(len(t.folds), len(t.Folds)) // without repeats
	t.progress.expect(best.full*count, 1)
	models, logits := make([]*Model, count), make([]heldout.Logits, count)
	err = parallel.Each(ctx, count, func(k int) error {
		f := t.folds[k]
		run, err := t.trainWithRestarts(ctx, best, f, best.trials[k:k+1], 100+10*k)
		if err != nil {
			return err
		}
		if len(f.training) > plentyOfRows && t.table.Times == nil {
			s.final = &run // there is only the one fold
		}
		if models[k], err = t.finish(best, run, f, nil); err == nil {
			logits[k], err = models[k].run(t.net, t.table, f.held)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	best.logits = heldout.Logits{}
	for _, l := range logits {
		best.logits = best.logits.Append(l)
	}
	best.scale = best.logits.BestScale()
	return models[0], nil
}

// Train trains the final model, on all rows. If not nil, classWeights say how much a mistake on each
// class costs.
func (s *Selection) Train(ctx context.Context, classWeights []float64, report func(float64)) (*Model, error) {
	t := s.t
	t.progress.start(report)
	t.progress.expect(s.best.full, 1)
	if s.final == nil {
		run, err := t.trainWithRestarts(ctx, s.best, t.all, s.best.trials, 1)
		if err != nil {
			return nil, err
		}
		s.final = &run
	}
	m, err := t.finish(s.best, *s.final, t.all, classWeights)
	if err != nil {
		return nil, err
	}
	return m, t.checkBudget(m)
}

// finish makes a copy of a run's model ready to be written.
func (t *trainer) finish(c *candidate, run trial, f fold, classWeights []float64) (*Model, error) {
	m, data, sample := run.without(make([]bool, run.count())), run.data, t.sample(f)
	// Held-out rows set the scale, unless this model does not earn it even on its own rows.
	scale := min(c.scale, 2*run.scale)
	m.shift(biases(m.logits(data, sample), data.labelsOf(sample), scale, 4))
	result := &Model{model: m, columns: data.columns, classes: t.table.Classes, scale: scale}
	if !t.Reject && t.MaxBytes == 0 { // a threshold and a budget are reckoned for the boxes alone
		result.gaps = m.gapEffects(data, sample, scale)
	}
	if len(f.held) == 0 {
		result.offsets = m.applyClassWeights(classWeights, scale)
		if t.Reject {
			m.setThreshold(data, f.training, sample, c.anomalyScores)
		}
	}
	return result, t.quantize(result, data, f)
}

// trainWithRestarts starts again when a long run fits its rows much worse than a brief one did: it
// has then missed the structure that the trial found by a luckier start. A trial is the last resort.
// The trials are those that saw none of the fold's held-out rows.
func (t *trainer) trainWithRestarts(ctx context.Context, c *candidate, f fold, trials []trial, stream int) (trial, error) {
	const attempts = 3
	data, err := c.narrowed(ctx, f.data, trials)
	if err != nil {
		return trial{}, err
	}
	best, fallback := trial{loss: math.Inf(1)}, trial{loss: math.Inf(1)}
	for _, brief := range trials {
		if brief.loss < fallback.loss {
			fallback = brief
		}
	}
	for attempt := range attempts {
		run, err := t.run(ctx, c.config, data, f, c.full, stream+attempt*1000)
		if err != nil {
			return trial{}, err
		}
		if attempt == 0 || run.loss < best.loss {
			best = run
		}
		if best.loss <= float64(1.5*fallback.loss)+0.1 {
			return best, nil
		}
	}
	return fallback, nil
}
