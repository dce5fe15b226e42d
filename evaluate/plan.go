package evaluate

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
)

// DefaultFolds is the number of folds where a [Plan] gives none.
const DefaultFolds = 5

// A Plan says how to split a table into rows to train on and rows to hold out. Every split keeps
// the classes in proportion. The zero value is one round of [DefaultFolds] folds.
type Plan struct {
	Folds      int     // each row is held out in one of this many splits
	TrainShare float64 // in place of Folds: one split, which trains on this share of the rows
	Repeats    int     // rounds, each with a new shuffle; 0 for one
	Seed       uint64
}

// A Split is two lists of row indices, each in rising order.
type Split struct{ Training, HeldOut []int }

// Validate reports a plan that suits no table, by the names of lsnnc crossval's flags.
func (p Plan) Validate() error {
	switch {
	case p.Folds != 0 && p.TrainShare != 0:
		return errors.New("--folds excludes --train-share")
	case p.Folds < 0 || p.Folds == 1:
		return fmt.Errorf("--folds must be at least 2, not %d", p.Folds)
	case !(p.TrainShare >= 0 && p.TrainShare < 1):
		return fmt.Errorf("--train-share must be between 0 and 1, such as 0.7, not %v", p.TrainShare)
	case p.Repeats < 0:
		return fmt.Errorf("--repeats must be at least 1, not %d", p.Repeats)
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

// Splits returns the plan's splits of a table. They depend only on the plan and the labels.
func (p Plan) Splits(table *dataset.Table) (iter.Seq[Split], error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	byClass := make([][]int, len(table.Classes))
	for r, label := range table.Labels {
		byClass[label] = append(byClass[label], r)
	}
	places := p.places(byClass)
	if !slices.Contains(places, p.folds()-1) {
		if p.TrainShare != 0 {
			return nil, fmt.Errorf("--train-share %v leaves none of the %s to hold out", p.TrainShare, rows(table.Len()))
		}
		return nil, fmt.Errorf("%d folds are too many for %s", p.folds(), rows(table.Len()))
	}
	return func(yield func(Split) bool) {
		random := rand.New(rand.NewPCG(p.Seed, 0))
		for range max(p.Repeats, 1) {
			foldOf := deal(byClass, places, random)
			for fold := range p.folds() {
				if !yield(holdOut(foldOf, fold)) {
					return
				}
			}
		}
	}, nil
}

// alwaysTraining is the fold of a row that is never held out.
const alwaysTraining = -1

// places returns a fold for each row, class after class.
func (p Plan) places(byClass [][]int) []int {
	var places []int
	training := 0
	for _, class := range byClass {
		// Rounding the running total keeps the whole share right, and each class gets a row to learn from.
		due := max(1, int(math.Round(p.TrainShare*float64(len(places)+len(class))))-training)
		for k := range class {
			if p.TrainShare != 0 && k < due {
				places = append(places, alwaysTraining)
				training++
			} else {
				places = append(places, len(places)%p.folds())
			}
		}
	}
	return places
}

// deal gives each class's places to its rows, in a random order.
func deal(byClass [][]int, places []int, random *rand.Rand) (foldOf []int) {
	foldOf = make([]int, len(places))
	for _, class := range byClass {
		for k, shuffled := range random.Perm(len(class)) {
			foldOf[class[shuffled]] = places[k]
		}
		places = places[len(class):]
	}
	return foldOf
}

func holdOut(foldOf []int, fold int) (split Split) {
	for r, f := range foldOf {
		if f == fold {
			split.HeldOut = append(split.HeldOut, r)
		} else {
			split.Training = append(split.Training, r)
		}
	}
	return split
}
