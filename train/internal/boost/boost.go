// Package boost trains summing nets: each class scores the total of the weights of its boxes that
// hold the row.
//
// Training has three stages:
//
//   - data.go sorts each input into bins, and sums.go adds the sums of inputs that pay;
//   - explore.go boosts forests on several folds, in the shapes of tree that held-out rows favour,
//     and teacher.go blends them;
//   - grow.go grows a far smaller student that gives nearly the teacher's probabilities, on the
//     table's rows and on made-up rows near them (transfer.go). Each round searches for boxes
//     (search.go), admits those that gain most (round.go), and may drop others (prune.go).
//
// The same table and options give the same model on any processor, with any number of cores.
package boost

import (
	"context"
	"errors"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
)

// Options are the choices that the data cannot make.
type Options struct {
	Seed uint64

	// Folds are disjoint sets of rows to hold out in turn. Five that cover the table are best. A
	// large table uses only the first ones. With one, the teacher then learns again from all rows.
	Folds [][]int32

	// MaxDendrites, if not zero, bounds the net, which then tests only the inputs themselves.
	MaxDendrites int

	// Fits, if set, says whether a model is small enough. Dendrites are dropped until it is.
	Fits func(*Model) bool

	Monotone []Monotone

	// Abandon, if set, is shown the logits of a first, rough teacher on the rows of the first fold,
	// and can end the training with [ErrAbandoned].
	Abandon func(rows []int32, logits []float32) bool

	Progress func(done float64) // if set, is told the share of the work done; calls never overlap
}

var (
	// ErrTooLarge says that not even a net without dendrites fits.
	ErrTooLarge = errors.New("no net for these inputs is so small")
	// ErrAbandoned says that [Options.Abandon] ended the training.
	ErrAbandoned = errors.New("training was abandoned")
)

// Train learns a model from a table with at least two classes.
func Train(ctx context.Context, table *dataset.Table, options Options) (*Model, error) {
	t := newTrainer(ctx, options)
	d, err := newData(ctx, table, table.Labels, len(table.Classes), t.Seed)
	if err != nil {
		return nil, err
	}
	d.directions = newDirections(t.Monotone, d.classes)
	teacher, err := t.teach(d)
	if err != nil {
		return nil, err
	}
	return t.learn(teacher)
}

// learn makes the teacher's student, and estimates how it does on rows that it has not seen.
func (t *trainer) learn(teacher *teacher) (*Model, error) {
	ctx, d, table := t.ctx, teacher.data, teacher.table
	resampled := t.resampling(d)
	columns, rows := teacher.lesson(resampled)
	scores, err := teacher.scores(ctx, rows, -1)
	if err != nil {
		return nil, err
	}
	t.meter.reach(0.7)
	set := &transferSet{columns: columns, weights: rows.weights}
	set.setTargets(scores)
	s, bounded, err := t.distil(set, d.len(), table.Classes)
	if err != nil {
		return nil, err
	}
	m := s.model(table.Classes)
	m.AtLimit = s.atLimit && !bounded
	if teacher.folds != nil {
		m.HeldRows = gather(d.origin, slices.Concat(teacher.folds...))
		m.HeldLogits = [][]float32{byRow(teacher.held(), len(m.HeldRows))}
		if m.AtLimit {
			m.HeldLogits = append(m.HeldLogits, byRow(s.inPlaceOf(teacher.held()), len(m.HeldRows)))
		}
		if bounded {
			held, err := s.crossFit(teacher, rows)
			if err != nil {
				return nil, err
			}
			m.HeldLogits = append(m.HeldLogits, byRow(held, len(m.HeldRows)))
		}
	}
	t.meter.reach(1)
	return m, nil
}

// A trainer is what the stages of one training share.
type trainer struct {
	Options
	ctx   context.Context
	runs  int // committees so far, each of which draws its own random numbers
	meter meter
}

func newTrainer(ctx context.Context, options Options) *trainer {
	options.Folds = slices.DeleteFunc(slices.Clone(options.Folds), func(fold []int32) bool { return len(fold) == 0 })
	return &trainer{Options: options, ctx: ctx, meter: meter{report: options.Progress}}
}

// A meter reports progress, which never falls.
type meter struct {
	report func(done float64)
	done   float64
}

func (m *meter) reach(done float64) {
	if done > m.done && m.report != nil {
		m.done = done
		m.report(done)
	}
}

// creep takes a step of work whose length is not known, but which ends before end.
func (m *meter) creep(end float64) { m.reach(m.done + (end-m.done)/50) }
