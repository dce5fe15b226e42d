// Package split chooses the rows that are held out, for cross-validation and for the trainers alike.
//
// A split keeps the classes in proportion. It keeps a table's groups whole or, if there are none,
// copies of one row together. If the table has times, it holds out only rows that are later than
// all that it trains on, and nothing is left to chance.
package split

import (
	"math"
	"math/rand/v2"

	"github.com/lsnnc/lsnnc/dataset"
)

// A Split is two lists of row indices, each in rising order. Either is empty where the table has too
// few rows, groups or times. A table with times may have rows in neither.
type Split struct{ Training, HeldOut []int }

// Folds returns each row's fold, from 0 to k-1. With times, they are periods, the earliest first.
func Folds(table *dataset.Table, k int, seed uint64) []int {
	if table.Times != nil {
		return periods(table.Times, func(rank int) int { return rank * k / table.Len() })
	}
	folds, sizes := make([]int, table.Len()), make([]int, k)
	for _, stratum := range strata(table, rand.New(rand.NewPCG(seed, 0))) {
		for _, group := range stratum {
			smallest := 0
			for fold, size := range sizes {
				if size < sizes[smallest] {
					smallest = fold
				}
			}
			sizes[smallest] += len(group)
			for _, r := range group {
				folds[r] = smallest
			}
		}
	}
	return folds
}

// Take holds out one of the table's [Folds]. With times it trains on the earlier folds alone, and
// with groups as well it holds out only the groups that those lack.
func Take(table *dataset.Table, folds []int, fold int) (s Split) {
	trained := map[int32]bool{}
	for r, f := range folds {
		if f < fold || f > fold && table.Times == nil {
			s.Training = append(s.Training, r)
			if table.Groups != nil {
				trained[table.Groups[r]] = true
			}
		}
	}
	for r, f := range folds {
		if f == fold && (table.Groups == nil || !trained[table.Groups[r]]) {
			s.HeldOut = append(s.HeldOut, r)
		}
	}
	return s
}

// Share trains on about this share of the rows and, without times, on some of each class.
func Share(table *dataset.Table, share float64, seed uint64) Split {
	if table.Times != nil {
		due := max(1, int(math.Round(share*float64(table.Len()))))
		return Take(table, periods(table.Times, func(rank int) int { return min(rank/due, 1) }), 1)
	}
	folds := make([]int, table.Len())
	seen, training := 0, 0
	for _, stratum := range strata(table, rand.New(rand.NewPCG(seed, 0))) {
		for _, group := range stratum {
			seen += len(group)
		}
		// Rounding the running total keeps the whole share right.
		due := int(math.Round(share * float64(seen)))
		for i, group := range stratum {
			if i == 0 || training+(len(group)+1)/2 <= due {
				training += len(group)
				continue
			}
			for _, r := range group {
				folds[r] = 1
			}
		}
	}
	return Take(table, folds, 1)
}
