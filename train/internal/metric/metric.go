// Package metric trains nets whose classes score as their nearest box, by gradient descent.
//
// The net maps its inputs linearly to a vector z of bytes, and gives each class some boxes in that
// space; a class scores as its best dendrite d1(z, box) <= r. Training has four stages:
//
//   - matrix.go and curve.go put the inputs on a common scale, and bend those with heavy tails;
//   - selection.go tries a few configs (config.go) briefly, and compares them on held-out rows,
//     and dimension.go tries the best with a shorter z;
//   - the best is trained at length on all rows (initialise.go or tree.go, descent.go, prune.go);
//   - calibrate.go and reject.go settle what the scores mean, and emit.go rounds the model to bytes.
package metric

import (
	"context"

	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// Options are the choices that the data cannot make. The zero value is a good default.
type Options struct {
	Seed         uint64
	Reject       string             // if not empty, the answer for rows unlike the training rows
	MaxBytes     int                // if not zero, a budget for the compiled net's tables
	ClassWeights []float64          // if not nil, how much a mistake on each class costs
	Progress     func(done float64) // if not nil, told the share of the work done; calls never overlap
}

// Train adds a neuron for each class to p.Net, and what turns their scores into probabilities.
func Train(ctx context.Context, p *problem.Problem, opts Options) error {
	if opts.Reject != "" {
		addRangeRule(p, opts.Reject)
	}
	columns, err := describe(ctx, p)
	if err != nil {
		return err
	}
	b := budget{p: p, columns: columns, bytes: opts.MaxBytes}
	if err := b.fitCurves(); err != nil {
		return err
	}
	data := newMatrix(p, columns)
	rows := shuffle(newRand(opts.Seed, 0), upTo(p.Len()))
	t := &trainer{data: data, seed: opts.Seed, rejects: opts.Reject != "", progress: progress{report: opts.Progress}}

	winner, err := t.selectModel(ctx, t.candidates(rows, b), rows)
	if err != nil {
		return err
	}
	t.progress.expect(winner.full, 1)
	m, err := t.train(ctx, winner.config, rows, winner.full, newRand(opts.Seed, 1))
	if err != nil {
		return err
	}

	sample := first(min(1<<14, maxLogits/data.classes), rows)
	scale := winner.scale
	m.shift(biases(m.logits(data, sample), data.labelsOf(sample), scale))
	offsets := m.applyClassWeights(opts.ClassWeights, scale)
	if t.rejects {
		m.setThreshold(data, rows, sample, winner.anomalyScores)
	}
	emit(p.Net, p.Let, p, m, columns, newQuantizer(m, data, rows, t.rejects), scale, offsets)
	if size := lower.TableBytes(p.Net); opts.MaxBytes > 0 && size > opts.MaxBytes {
		return option.Errorf("%v is too little: the net for these inputs takes %d", option.Set("MaxBytes", opts.MaxBytes), size)
	}
	t.progress.finish()
	return nil
}

// A trainer is what all the runs of one training share.
type trainer struct {
	data     *matrix
	seed     uint64
	rejects  bool
	progress progress
}
