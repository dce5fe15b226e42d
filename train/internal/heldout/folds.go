// Package heldout calibrates and compares models on rows that they were not trained on.
//
// Its results decide what a net holds, so they must be the same on every processor. It therefore
// leaves alone math.Exp and math.Log, and converts each product before adding it, which forbids fusing.
package heldout

import (
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/split"
)

// A Fold is two lists of rows, each in rising order.
type Fold struct{ Training, HeldOut []int32 }

// Folds returns up to five folds whose held-out rows are disjoint, or for a table with times the
// one that holds out the latest rows. Each trains on every class. A tiny table may have none.
func Folds(table *dataset.Table, seed uint64) (folds []Fold) {
	const count = 5
	assigned := split.Folds(table, count, seed)
	for k := range count {
		if table.Times != nil && k < count-1 {
			continue
		}
		s := split.Take(table, assigned, k)
		var fold Fold
		trained := make([]bool, len(table.Classes))
		for _, r := range s.Training {
			fold.Training, trained[table.Labels[r]] = append(fold.Training, int32(r)), true
		}
		for r, label := range table.Labels {
			if !trained[label] {
				fold.Training = append(fold.Training, int32(r))
			}
		}
		for _, r := range s.HeldOut {
			if trained[table.Labels[r]] {
				fold.HeldOut = append(fold.HeldOut, int32(r))
			}
		}
		if slices.Sort(fold.Training); len(fold.HeldOut) > 0 {
			folds = append(folds, fold)
		}
	}
	return folds
}
