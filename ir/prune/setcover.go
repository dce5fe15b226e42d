package prune

import (
	"math"
	"math/bits"
	"slices"
)

type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }

func (b bitset) add(i int) { b[i/64] |= 1 << (i % 64) }

// appended widens a set of the numbers below i to take in i, as an element or not.
func (b bitset) appended(i int, isElement bool) bitset {
	if i%64 == 0 {
		b = append(b, 0)
	}
	if isElement {
		b.add(i)
	}
	return b
}

// countOutside counts the elements of b that other lacks.
func (b bitset) countOutside(other bitset) int {
	count := 0
	for i, word := range b {
		count += bits.OnesCount64(word &^ other[i])
	}
	return count
}

func (b bitset) elements(yield func(int) bool) {
	for i, word := range b {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// greedyCover returns the rising indices of a few sets, and at least one, that have the same union
// as all of them. Each step takes the first set that adds the most.
func greedyCover(sets []bitset, size int) []int {
	covered, uses := newBitset(size), make([]int32, size)
	gains := slices.Repeat([]int{math.MaxInt}, len(sets)) // which only fall, so old ones are upper bounds
	var chosen []int
	for {
		best, bestGain := 0, 0
		for k := range sets {
			if gains[k] > bestGain {
				gains[k] = sets[k].countOutside(covered)
			}
			if gains[k] > bestGain {
				best, bestGain = k, gains[k]
			}
		}
		if bestGain == 0 {
			break
		}
		chosen = append(chosen, best)
		for i := range sets[best].elements {
			covered.add(i)
			uses[i]++
		}
	}
	if len(chosen) == 0 {
		return []int{0}
	}
	// Later disjunctions may have made an earlier one needless.
	chosen = slices.DeleteFunc(chosen, func(k int) bool {
		for i := range sets[k].elements {
			if uses[i] == 1 {
				return false
			}
		}
		for i := range sets[k].elements {
			uses[i]--
		}
		return true
	})
	slices.Sort(chosen)
	return chosen
}
