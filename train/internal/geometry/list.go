package geometry

import (
	"iter"
	"math/bits"
	"slices"
)

// A List keeps entries in their order, for those who search the same few many times.
type List []Node

// Around lists the k entries that are nearest to a row, nearest first, of those that pass the filter and
// are nearer than limit. It returns the limit that the list fills. Distances are [Euclidean].
func (t *Tree) Around(row []float64, k int, limit float64, filter Filter) (List, float64) {
	entries := make([]Entry, 0, min(k, len(t.Entries)))
	for e, distance := range t.Outward(Point(row), Euclidean, Everywhere) {
		if distance >= limit || len(entries) == k {
			limit = min(limit, distance)
			break
		}
		if filter(e) {
			entries = append(entries, *e)
		}
	}
	list := make(List, 0, 1+len(entries)/fanOut)
	for some := range slices.Chunk(entries, fanOut) {
		list = append(list, newNode(some, nil, 0))
	}
	return list, limit
}

// Search yields the entries in the region, in order. Each is in the region as that is when it is yielded.
func (l List) Search(region Region) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for i := range l {
			n := &l[i]
			for lanes := region(n, n.lanes()); lanes != 0; lanes = region(n, lanes&(lanes-1)) {
				if !yield(&n.entries[lanes.first()]) {
					return
				}
			}
		}
	}
}

// Count returns the number of entries in the region.
func (l List) Count(region Region) (count int) {
	for i := range l {
		count += bits.OnesCount64(uint64(region(&l[i], l[i].lanes())))
	}
	return count
}
