// Package fit is the default training method: gradient descent on a small lattice net.
//
// The net maps its inputs linearly to a vector z of bytes, and gives each class some boxes in that
// space; a class scores as its best dendrite d1(z, box) <= r. Training has four stages:
//
//   - view.go and curve.go put the inputs on a common scale, and bend those with heavy tails;
//   - contest.go tries a few recipes (recipe.go) briefly, and judges them on rows that they did not see,
//     and narrow.go tries the winner with a shorter z;
//   - the winner is trained at length on all rows (start.go or tree.go, descend.go, thin.go);
//   - calibrate.go and reject.go settle what the scores mean, and emit.go rounds the model to bytes.
package fit

import (
	"context"
	"fmt"

	"github.com/lsnnc/lsnnc/internal/lower"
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
		fenceIn(p, opts.Reject)
	}
	columns, err := describe(ctx, p)
	if err != nil {
		return err
	}
	b := budget{p: p, columns: columns, bytes: opts.MaxBytes}
	if err := b.fitCurves(); err != nil {
		return err
	}
	data := newView(p, columns)
	rows := shuffle(newRand(opts.Seed, 0), upTo(p.Len()))
	t := &trainer{data: data, seed: opts.Seed, rejects: opts.Reject != "", meter: meter{report: opts.Progress}}

	winner, err := t.contest(ctx, t.entries(rows, b), rows)
	if err != nil {
		return err
	}
	t.meter.expect(winner.full, 1)
	m, err := t.train(ctx, winner.recipe, rows, winner.full, newRand(opts.Seed, 1))
	if err != nil {
		return err
	}

	sample := first(min(1<<14, maxLogits/data.classes), rows)
	scale := winner.scale
	m.shift(biases(m.logits(data, sample), data.labelsOf(sample), scale))
	offsets := m.favour(opts.ClassWeights, scale)
	if t.rejects {
		m.raiseBar(data, rows, sample, winner.strangeness)
	}
	emit(p.Net, p.Let, p, m, columns, newGrid(m, data, rows, t.rejects), scale, offsets)
	if size := lower.TableBytes(p.Net); opts.MaxBytes > 0 && size > opts.MaxBytes {
		return fmt.Errorf("--max-bytes %d is too little: the net for these inputs takes %d", opts.MaxBytes, size)
	}
	t.meter.finish()
	return nil
}

// A trainer is what all the runs of one training share.
type trainer struct {
	data    *view
	seed    uint64
	rejects bool
	meter   meter
}
