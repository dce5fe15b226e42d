package geometry

import "iter"

// A Filter picks entries. It is also asked about branches, and must pass any that could hold an
// entry that it would pass. It may grow stricter during a search.
type Filter func(*Entry) bool

// All passes every entry.
func All(*Entry) bool { return true }

// Foreign passes the entries that are not of this class.
func Foreign(class int32) Filter { return func(e *Entry) bool { return e.Class != class } }

// Except passes all entries but one.
func Except(id int32) Filter { return func(e *Entry) bool { return e.ID != id } }

// Search yields the entries that pass the filter, in the tree's order.
func (t *Tree) Search(filter Filter) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		if len(t.nodes) > 0 {
			t.search(0, filter, yield)
		}
	}
}

func (t *Tree) search(at int32, filter Filter, yield func(*Entry) bool) (more bool) {
	n := &t.nodes[at]
	if !filter(&n.Entry) {
		return true
	}
	if n.right != 0 {
		return t.search(at+1, filter, yield) && t.search(n.right, filter, yield)
	}
	for i := n.first; i < n.end; i++ {
		if e := &t.Entries[i]; filter(e) && !yield(e) {
			return false
		}
	}
	return true
}

// Any reports whether an entry passes the filter.
func (t *Tree) Any(filter Filter) bool {
	for range t.Search(filter) {
		return true
	}
	return false
}

// Outward yields the entries that pass the filter with their distances from a box, nearest first.
func (t *Tree) Outward(from Box, norm Norm, filter Filter) iter.Seq2[*Entry, float64] {
	return func(yield func(*Entry, float64) bool) {
		if len(t.nodes) == 0 {
			return
		}
		q := queues.Get().(*queue)
		defer queues.Put(q)
		*q = append((*q)[:0], waiting{})
		for len(*q) > 0 {
			next := q.pop()
			if next.place < 0 {
				if e := &t.Entries[^next.place]; filter(e) && !yield(e, next.distance) {
					return
				}
				continue
			}
			switch n := &t.nodes[next.place]; {
			case !filter(&n.Entry):
			case n.right != 0:
				for _, child := range [2]int32{next.place + 1, n.right} {
					q.push(waiting{norm.Between(from, t.nodes[child].Box), child})
				}
			default:
				for i := n.first; i < n.end; i++ {
					if e := &t.Entries[i]; filter(e) {
						q.push(waiting{norm.Between(from, e.Box), ^i})
					}
				}
			}
		}
	}
}

// A Neighbour is an entry and how far away it is.
type Neighbour struct {
	*Entry
	Distance float64
}

// Nearest returns up to k entries that pass the filter and are nearer than limit, nearest first.
func (t *Tree) Nearest(from Box, norm Norm, k int, limit float64, filter Filter) []Neighbour {
	s := nearest{t, from, norm, limit, filter, make([]Neighbour, 0, k)}
	if len(t.nodes) > 0 {
		s.visit(0, 0)
	}
	return s.found
}

type nearest struct {
	*Tree
	from   Box
	norm   Norm
	limit  float64
	filter Filter
	found  []Neighbour // its capacity is the number wanted
}

func (s *nearest) visit(at int32, distance float64) {
	n := &s.nodes[at]
	if distance >= s.limit || !s.filter(&n.Entry) {
		return
	}
	if n.right == 0 {
		for i := n.first; i < n.end; i++ {
			if e := &s.Entries[i]; s.filter(e) {
				s.consider(Neighbour{e, s.norm.Below(s.from, e.Box, s.limit)})
			}
		}
		return
	}
	near, far := at+1, n.right
	toNear, toFar := s.bound(near), s.bound(far)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	s.visit(near, toNear)
	s.visit(far, toFar)
}

func (s *nearest) bound(at int32) float64 { return s.norm.Below(s.from, s.nodes[at].Box, s.limit) }

func (s *nearest) consider(candidate Neighbour) {
	if candidate.Distance >= s.limit {
		return
	}
	s.found = s.found[:min(len(s.found)+1, cap(s.found))]
	i := len(s.found) - 1
	for ; i > 0 && s.found[i-1].Distance > candidate.Distance; i-- {
		s.found[i] = s.found[i-1]
	}
	s.found[i] = candidate
	if len(s.found) == cap(s.found) {
		s.limit = s.found[len(s.found)-1].Distance
	}
}
