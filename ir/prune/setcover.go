package prune

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir/internal/bitset"
)

// greedyCover returns the rising indices of a few sets, and at least one, that have the same union
// as all of them. Each step takes the first set that adds the most.
func greedyCover(sets []bitset.Set, size int) []int {
	covered, uses := bitset.New(size), make([]int32, size)
	gains := slices.Repeat([]int{math.MaxInt}, len(sets)) // which only fall, so old ones are upper bounds
	var chosen []int
	for {
		best, bestGain := 0, 0
		for k := range sets {
			if gains[k] > bestGain {
				gains[k] = sets[k].CountOutside(covered)
			}
			if gains[k] > bestGain {
				best, bestGain = k, gains[k]
			}
		}
		if bestGain == 0 {
			break
		}
		chosen = append(chosen, best)
		for i := range sets[best].All {
			covered.Add(i)
			uses[i]++
		}
	}
	if len(chosen) == 0 {
		return []int{0}
	}
	// Later disjunctions may have made an earlier one needless.
	chosen = slices.DeleteFunc(chosen, func(k int) bool {
		for i := range sets[k].All {
			if uses[i] == 1 {
				return false
			}
		}
		for i := range sets[k].All {
			uses[i]--
		}
		return true
	})
	slices.Sort(chosen)
	return chosen
}
