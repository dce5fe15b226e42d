package geometry

import (
	"cmp"
	"math"
	"slices"
)

// Mixed is the class of a branch that holds entries of several classes.
const Mixed = -1

// An Entry is a row or a box in a [Tree], or the bounds of one of its branches.
type Entry struct {
	Box
	Class int32
	ID    int32 // the caller's number for it; negative for a branch
}

// A Tree is a k-d tree of entries, with several levels in each node. Any number of goroutines may
// search it at once.
type Tree struct {
	Entries []Entry // in the tree's order, so that neighbours tend to be close
	root    *Node
}

// NewTree indexes entries, which it reorders and keeps.
func NewTree(entries []Entry) *Tree {
	t := &Tree{Entries: entries}
	if len(entries) > 0 {
		t.root = new(parent(t.build(0, len(entries), make([]keyed, len(entries)))))
	}
	return t
}

// build returns up to [fanOut] nodes that hold these entries.
func (t *Tree) build(first, end int, scratch []keyed) []Node {
	if end-first <= fanOut {
		return []Node{newNode(t.Entries[first:end], nil, int32(end))}
	}
	middle := first + split(t.Entries[first:end], scratch)
	left, right := t.build(first, middle, scratch), t.build(middle, end, scratch)
	if len(left)+len(right) > fanOut {
		for _, half := range []*[]Node{&left, &right} {
			if len(*half) > fanOut/2 {
				*half = []Node{parent(*half)}
			}
		}
	}
	return append(left, right...)
}

func parent(children []Node) Node {
	if len(children) == 1 {
		return children[0]
	}
	bounds := make([]Entry, len(children))
	for i, child := range children {
		bounds[i] = Entry{child.entries[0].Clone(), child.entries[0].Class, -1}
		for _, e := range child.entries[1:] {
			if bounds[i].Extend(e.Box); e.Class != bounds[i].Class {
				bounds[i].Class = Mixed
			}
		}
	}
	return newNode(bounds, slices.Clone(children), children[len(children)-1].end)
}

type keyed struct {
	key  float64
	from int // the entry's place before the sort
}

// split sorts the entries along their widest axis and returns a place near the middle. It prefers
// one between different values, as then the two halves do not touch.
func split(entries []Entry, scratch []keyed) int {
	axis := widestAxis(entries)
	order := scratch[:len(entries)]
	for i, e := range entries {
		order[i] = keyed{e.Lo[axis] + e.Hi[axis], i}
	}
	slices.SortFunc(order, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	for start := range order { // each cycle of the permutation in turn
		i, first := start, entries[start]
		for ; order[i].from != start; i, order[i].from = order[i].from, i {
			entries[i] = entries[order[i].from]
		}
		entries[i], order[i].from = first, i
	}
	middle := len(entries) / 2
	for offset := range len(entries) * 3 / 8 {
		for _, at := range [2]int{middle - offset, middle + offset} {
			if order[at-1].key != order[at].key {
				return at
			}
		}
	}
	return middle
}

// widestAxis judges by the mean deviation of a sample, which a few outliers do not sway.
func widestAxis(entries []Entry) int {
	stride := 1 + len(entries)/64
	count := float64((len(entries) + stride - 1) / stride)
	means, deviations := make([]float64, len(entries[0].Lo)), make([]float64, len(entries[0].Lo))
	for i := 0; i < len(entries); i += stride {
		for axis, lo := range entries[i].Lo {
			means[axis] += (lo + entries[i].Hi[axis]) / count
		}
	}
	for i := 0; i < len(entries); i += stride {
		for axis, lo := range entries[i].Lo {
			deviations[axis] += math.Abs(lo + entries[i].Hi[axis] - means[axis])
		}
	}
	return slices.Index(deviations, slices.Max(deviations))
}

// Grow gives Entries[i] a larger box. No search may be running.
func (t *Tree) Grow(i int, box Box) {
	t.Entries[i].Box = box
	n := t.root
	for n.children != nil {
		lane := slices.IndexFunc(n.children, func(child Node) bool { return i < int(child.end) })
		if n.entries[lane].Extend(box) {
			n.fill(lane)
		}
		n = &n.children[lane]
	}
	n.fill(i - (int(n.end) - len(n.entries)))
}

// ByClass returns copies of the entries, in a list for each class.
func ByClass(entries []Entry, classes int) [][]Entry {
	lists := make([][]Entry, classes)
	for _, e := range entries {
		lists[e.Class] = append(lists[e.Class], e)
	}
	return lists
}
