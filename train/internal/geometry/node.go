package geometry

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// fanOut is the most entries in a node.
const fanOut = 16

// A column has a number for each entry of a node.
type column [fanOut]float64

// Lanes has a bit for each of some entries of a node.
type Lanes uint64

func (l Lanes) first() int { return bits.TrailingZeros64(uint64(l)) & (fanOut - 1) }

// all yields the lanes in order.
func (l Lanes) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := l; rest != 0 && yield(rest.first()); rest &= rest - 1 {
		}
	}
}

// least returns the first of the lanes with the least distance. Distances order as their bits do, and
// integers compare without a branch.
func (c *column) least(among Lanes) int {
	lane, least := 0, uint64(math.MaxInt64)
	for ; among != 0; among &= among - 1 {
		i := among.first()
		d := magnitude(c[i])
		lane ^= (lane ^ i) & int(int64(d-least)>>63)
		least = min(least, d)
	}
	return lane
}

// A Node of a [Tree] is tested whole, by vector kernels where there are any. They round as the
// portable code does, so every processor searches alike.
type Node struct {
	entries  []Entry  // in a leaf the tree's own, and otherwise the bounds of the children
	lo, hi   []column // the entries' boxes again, for the kernels, unless any is sparse; the same columns if all are points
	children []Node
	end      int32 // of the tree's entries that it holds
	points   bool
}

func newNode(entries []Entry, children []Node, end int32) Node {
	n := Node{entries: entries, children: children, end: end, points: true}
	if vector && !slices.ContainsFunc(entries, func(e Entry) bool { return e.terms != nil }) {
		n.lo = make([]column, len(entries[0].Lo))
		n.hi = n.lo
	}
	for i := range entries {
		n.fill(i)
	}
	return n
}

// fill copies an entry's box into the columns.
func (n *Node) fill(i int) {
	box := n.entries[i].Box
	if n.points && !box.IsPoint() {
		n.hi, n.points = slices.Clone(n.lo), false
	}
	for j := range n.lo {
		n.lo[j][i], n.hi[j][i] = box.Lo[j], box.Hi[j]
	}
}

func (n *Node) lanes() Lanes { return 1<<len(n.entries) - 1 }

// Within returns those of the lanes that are nearer to a box than the limit.
func (n *Node) Within(among Lanes, from Box, norm Norm, limit float64) Lanes {
	var distances column
	return n.measure(&distances, among, from, norm, limit)
}

// WithinWhere is [Node.Within] for the boxes that also pass a test, which is given their distances.
func (n *Node) WithinWhere(among Lanes, from Box, norm Norm, limit float64, test func(Box, float64) bool) Lanes {
	var distances column
	among = n.measure(&distances, among, from, norm, limit)
	for i := range among.all() {
		if !test(n.entries[i].Box, distances[i]) {
			among &^= 1 << i
		}
	}
	return among
}

// measure is [Node.Within], and also sets the distances of the lanes that it returns.
func (n *Node) measure(distances *column, among Lanes, from Box, norm Norm, limit float64) Lanes {
	switch {
	case n.lo == nil:
		for i := range among.all() {
			if distances[i] = norm.below(&from, &n.entries[i].Box, n.points && from.IsPoint(), limit); distances[i] >= limit {
				among &^= 1 << i
			}
		}
		return among
	case norm == D1:
		return d1Vector(distances, &n.lo[0], &n.hi[0], &from.Lo[0], &from.Hi[0], len(n.lo), limit, among)
	case norm == DInf:
		return dInfVector(distances, &n.lo[0], &n.hi[0], &from.Lo[0], &from.Hi[0], len(n.lo), limit, among)
	}
	return euclideanVector(distances, &n.lo[0], &n.hi[0], &from.Lo[0], &from.Hi[0], len(n.lo), limit, among)
}

// Between returns those of the lanes whose [Axis.Span] reaches above low and below high.
func (n *Node) Between(among Lanes, axis *Axis, low, high float64) Lanes {
	switch one := 1.0; {
	case axis.Centre != nil:
		// A net sums in another order, whose rounding differs by far less than this.
		among = n.Within(among, *axis.Centre, D1, ir.Above(high*(1+1e-9)))
		fallthrough
	case n.lo == nil:
		for i := range among.all() {
			if lo, hi := axis.Span(n.entries[i].Box); hi <= low || lo >= high {
				among &^= 1 << i
			}
		}
		return among
	case axis.Weights == nil:
		return among & betweenVector(&n.lo[axis.Feature], &n.hi[axis.Feature], &one, 1, low, high)
	}
	return among & betweenVector(&n.lo[0], &n.hi[0], &axis.Weights[0], len(n.lo), low, high)
}
