package prune

import (
	"container/heap"
	"math/bits"
	"slices"

	"github.com/lsnnc/lsnnc/ir/internal/bitset"
)

// A setCover has the room to cover sets of numbers below some size. It is all zeros between uses.
type setCover struct {
	covered bitset.Set
	uses    []int32
}

func newSetCover(size int) setCover { return setCover{bitset.New(size), make([]int32, size)} }

// greedy returns the rising indices of a few sets, and at least one, that have the same union
// as all of them. Each step takes the first set that adds the most.
func (c setCover) greedy(sets []subset) []int {
	gain := func(k int) (count int) {
		for _, w := range sets[k] {
			count += bits.OnesCount64(w.bits &^ c.covered[w.at])
		}
		return count
	}
	// Gains only fall, so old ones are upper bounds.
	waiting := make(candidates, len(sets))
	for k := range sets {
		waiting[k] = candidate{k, gain(k)}
	}
	var chosen []int
	for heap.Init(&waiting); waiting[0].gain > 0; heap.Fix(&waiting, 0) {
		best := &waiting[0]
		if now := gain(best.set); now < best.gain {
			best.gain = now
			continue
		}
		chosen, best.gain = append(chosen, best.set), 0
		for i := range sets[best.set].all {
			c.covered.Add(i)
			c.uses[i]++
		}
	}
	if len(chosen) == 0 {
		return []int{0}
	}
	// Later sets may have made an earlier one needless.
	chosen = slices.DeleteFunc(chosen, func(k int) bool {
		for i := range sets[k].all {
			if c.uses[i] == 1 {
				return false
			}
		}
		for i := range sets[k].all {
			c.uses[i]--
		}
		return true
	})
	for _, k := range chosen {
		for i := range sets[k].all {
			c.covered.Remove(i)
			c.uses[i] = 0
		}
	}
	slices.Sort(chosen)
	return chosen
}

type candidate struct{ set, gain int }

// candidates is a heap of fixed size, with the first of the greatest gain on top.
type candidates []candidate

func (c candidates) Len() int      { return len(c) }
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c candidates) Less(i, j int) bool {
	return c[i].gain > c[j].gain || c[i].gain == c[j].gain && c[i].set < c[j].set
}
func (candidates) Push(any) { panic("the heap has a fixed size") }
func (candidates) Pop() any { panic("the heap has a fixed size") }
