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

// A Tree is a k-d tree of entries. Any number of goroutines may search it at once.
type Tree struct {
	Entries []Entry // in the tree's order, so that neighbours tend to be close
	nodes   []node  // each before its children; the left child comes next
}

type node struct {
	Entry
	first, end int32 // its entries
	right      int32 // zero for a leaf
}

const leafSize = 16

// NewTree indexes entries, which it reorders and keeps.
func NewTree(entries []Entry) *Tree {
	t := &Tree{Entries: entries}
	if len(entries) > 0 {
		t.build(0, len(entries), make([]keyed, len(entries)))
	}
	return t
}

func (t *Tree) build(first, end int, scratch []keyed) int32 {
	at := int32(len(t.nodes))
	t.nodes = append(t.nodes, node{})
	entries := t.Entries[first:end]
	n := node{Entry: Entry{entries[0].Clone(), entries[0].Class, -1}, first: int32(first), end: int32(end)}
	if len(entries) > leafSize {
		middle := first + split(entries, scratch)
		left := t.build(first, middle, scratch)
		n.right = t.build(middle, end, scratch)
		entries = []Entry{t.nodes[left].Entry, t.nodes[n.right].Entry}
	}
	for _, e := range entries {
		n.Extend(e.Box)
		if e.Class != n.Class {
			n.Class = Mixed
		}
	}
	t.nodes[at] = n
	return at
}

type keyed struct {
	key   float64
	entry Entry
}

// split sorts the entries along their widest axis and returns a place near the middle. It prefers
// one between different values, as then the two halves do not touch.
func split(entries []Entry, scratch []keyed) int {
	axis := widestAxis(entries)
	order := scratch[:len(entries)]
	for i, e := range entries {
		order[i] = keyed{e.Lo[axis] + e.Hi[axis], e}
	}
	slices.SortFunc(order, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	for i := range order {
		entries[i] = order[i].entry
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
func widestAxis(entries []Entry) (widest int) {
	stride := 1 + len(entries)/64
	count := float64((len(entries) + stride - 1) / stride)
	var most float64
	for axis := range entries[0].Lo {
		var mean, deviation float64
		for i := 0; i < len(entries); i += stride {
			mean += (entries[i].Lo[axis] + entries[i].Hi[axis]) / count
		}
		for i := 0; i < len(entries); i += stride {
			deviation += math.Abs(entries[i].Lo[axis] + entries[i].Hi[axis] - mean)
		}
		if deviation > most {
			widest, most = axis, deviation
		}
	}
	return widest
}

// Grow gives Entries[i] a larger box. No search may be running.
func (t *Tree) Grow(i int, box Box) {
	t.Entries[i].Box = box
	for at := int32(0); ; {
		n := &t.nodes[at]
		n.Extend(box)
		switch {
		case n.right == 0:
			return
		case int32(i) < t.nodes[n.right].first:
			at++
		default:
			at = n.right
		}
	}
}

// ByClass returns copies of the entries, in a list for each class.
func ByClass(entries []Entry, classes int) [][]Entry {
	lists := make([][]Entry, classes)
	for _, e := range entries {
		lists[e.Class] = append(lists[e.Class], e)
	}
	return lists
}
