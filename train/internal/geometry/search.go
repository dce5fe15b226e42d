package geometry

import (
	"iter"
	"math"
)

// A Region returns those of a node's lanes whose boxes may have a point in it. It may shrink during
// a search.
type Region func(n *Node, among Lanes) Lanes

// Everywhere is all of space.
func Everywhere(_ *Node, among Lanes) Lanes { return among }

// Meeting is the region of the boxes that [Box.Meets].
func (b Box) Meeting(n *Node, among Lanes) Lanes {
	return n.Within(among, b, DInf, math.SmallestNonzeroFloat64)
}

// A Filter picks entries. It is also asked about branches, and must pass any that could hold an
// entry that it would pass. It may grow stricter during a search.
type Filter func(*Entry) bool

// All passes every entry.
func All(*Entry) bool { return true }

// Foreign passes the entries that are not of this class.
func Foreign(class int32) Filter { return func(e *Entry) bool { return e.Class != class } }

// Of passes the entries of this class.
func Of(class int32) Filter {
	return func(e *Entry) bool { return e.Class == class || e.Class == Mixed }
}

// Except passes all entries but one.
func Except(id int32) Filter { return func(e *Entry) bool { return e.ID != id } }

// Search yields the entries in the region that pass the filter, in the tree's order. The region is
// asked once for each node, so an entry may have left it since.
func (t *Tree) Search(region Region, filter Filter) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		if t.root != nil {
			t.root.search(region, filter, yield)
		}
	}
}

func (n *Node) search(region Region, filter Filter, yield func(*Entry) bool) (more bool) {
	for lanes := region(n, n.lanes()); lanes != 0; lanes &= lanes - 1 {
		i := lanes.first()
		if e := &n.entries[i]; filter(e) && (n.children == nil && !yield(e) || n.children != nil && !n.children[i].search(region, filter, yield)) {
			return false
		}
	}
	return true
}

// Any reports whether an entry in the region passes the filter.
func (t *Tree) Any(region Region, filter Filter) bool {
	for range t.Search(region, filter) {
		return true
	}
	return false
}

// Outward yields the entries in the region with their distances from a box, nearest first. Each is in
// the region as that is when it is yielded.
func (t *Tree) Outward(from Box, norm Norm, region Region) iter.Seq2[*Entry, float64] {
	return func(yield func(*Entry, float64) bool) {
		if t.root == nil {
			return
		}
		q := queues.Get().(*queue)
		defer q.release()
		yields := 0
		open := func(n *Node) {
			if lanes := region(n, n.lanes()); lanes != 0 {
				v := q.add(n, yields)
				v.lanes = n.measure(&v.distances, lanes, from, norm, math.Inf(1))
				q.push(len(q.visits) - 1)
			}
		}
		for open(t.root); len(q.heap) > 0; {
			at := q.pop()
			v := &q.visits[at]
			if v.asked != yields {
				v.lanes, v.asked = region(v.node, v.lanes), yields
			}
			n, next, inside := v.node, v.next, v.lanes>>v.next&1 != 0
			v.lanes &^= 1 << next
			switch q.push(at); {
			case !inside:
			case n.children != nil:
				open(&n.children[next])
			case yield(&n.entries[next], v.distances[next]):
				yields++
			default:
				return
			}
		}
	}
}
