package evaluate

import (
	"cmp"
	"fmt"
	"iter"
	"math/rand/v2"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/internal/split"
)

// DefaultFolds is the number of folds where a [Plan] gives none.
const DefaultFolds = 5

// A Plan says how to split a table into rows to train on and rows to hold out. The zero value
// is one round of [DefaultFolds] folds.
//
// Every split keeps the classes in proportion, and keeps the table's groups, or else copies of a row,
// together. A table with times is cut into one period more than there are folds, and each split holds
// out one period and trains on those before it.
type Plan struct {
	Folds      int     // each row is held out in one of this many splits
	TrainShare float64 // in place of Folds: one split, which trains on this share of the rows
	Repeats    int     // rounds, each with a new shuffle; 0 for one
	Seed       uint64
}

// A Split is two lists of row indices, each in rising order.
type Split struct{ Training, HeldOut []int }

// Validate reports a plan that suits no table.
func (p Plan) Validate() error {
	switch {
	case p.Folds != 0 && p.TrainShare != 0:
		return option.Errorf("%v excludes %v", option.Name("Folds"), option.Name("TrainShare"))
	case p.Folds < 0 || p.Folds == 1:
		return option.Errorf("%v must be at least 2, not %d", option.Name("Folds"), p.Folds)
	case !(p.TrainShare >= 0 && p.TrainShare < 1):
		return option.Errorf("%v must be between 0 and 1, such as 0.7, not %v", option.Name("TrainShare"), p.TrainShare)
	case p.Repeats < 0:
		return option.Errorf("%v must be at least 1, not %d", option.Name("Repeats"), p.Repeats)
	}
	return nil
}

// Len returns the number of splits.
func (p Plan) Len() int { return p.folds() * max(p.Repeats, 1) }

// folds is the number of splits in a round.
func (p Plan) folds() int {
	if p.TrainShare != 0 {
		return 1
	}
	return cmp.Or(p.Folds, DefaultFolds)
}

// Splits returns the plan's splits of a table.
func (p Plan) Splits(table *dataset.Table) (iter.Seq[Split], error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if table.Times != nil && p.Repeats > 1 {
		return nil, option.Errorf("%v would give the same splits again, since the rows go by time", option.Name("Repeats"))
	}
	if p.folds() > table.Len() {
		return nil, p.tooFew(table)
	}
	all := func(yield func(Split) bool) {
		seeds := rand.New(rand.NewPCG(p.Seed, 0))
		for range max(p.Repeats, 1) {
			if !p.round(table, seeds.Uint64(), yield) {
				return
			}
		}
	}
	for s := range all {
		if len(s.Training) == 0 || len(s.HeldOut) == 0 {
			return nil, p.tooFew(table)
		}
	}
	return all, nil
}

func (p Plan) round(table *dataset.Table, seed uint64, yield func(Split) bool) (more bool) {
	if p.TrainShare != 0 {
		return yield(Split(split.Share(table, p.TrainShare, seed)))
	}
	first := 0
	if table.Times != nil {
		first = 1
	}
	folds := split.Folds(table, first+p.folds(), seed)
	for fold := range p.folds() {
		if !yield(Split(split.Take(table, folds, first+fold))) {
			return false
		}
	}
	return true
}

func (p Plan) tooFew(table *dataset.Table) error {
	var cause string
	switch {
	case table.Times != nil && table.Groups != nil:
		cause = ", since a row is held out only if it is later than all training rows, and of a group that they lack"
	case table.Times != nil:
		cause = ", since rows of one time stay together"
	case table.Groups != nil:
		cause = ", since the rows of a group stay together"
	case p.TrainShare == 0 && p.folds() <= table.Len():
		cause = ", since identical rows stay together"
	}
	if p.TrainShare != 0 {
		return option.Errorf("%v leaves none of the %s to hold out or to train on%s", option.Set("TrainShare", p.TrainShare), rows(table.Len()), cause)
	}
	return fmt.Errorf("%d folds are too many for %s%s", p.folds(), rows(table.Len()), cause)
}
