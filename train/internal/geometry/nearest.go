package geometry

import "math"

// nearbyLeaves is the effort of [Tree.Nearby], which is therefore exact among some 2,000 entries.
const nearbyLeaves = 160

// A Neighbour is an entry and how far away it is.
type Neighbour struct {
	*Entry
	Distance float64
}

// Nearest returns up to k entries that pass the filter and are nearer than limit, nearest first.
func (t *Tree) Nearest(from Box, norm Norm, k int, limit float64, filter Filter) []Neighbour {
	s := neighbours{from, norm, limit, filter, make([]Neighbour, 0, k)}
	if t.root != nil {
		s.depthFirst(t.root)
	}
	return s.found
}

// Nearby is [Tree.Nearest] within the nearest leaves, for those who can do with rows that are merely
// near. With many features, an exact search would read most of the tree.
func (t *Tree) Nearby(from Box, norm Norm, k int, filter Filter) []Neighbour {
	if t.root == nil {
		return nil
	}
	s := neighbours{from, norm, math.Inf(1), filter, make([]Neighbour, 0, k)}
	q := queues.Get().(*queue)
	defer q.release()
	leaves := 0
	open := func(n *Node) {
		if n.children == nil {
			s.scan(n)
			leaves++
			return
		}
		v := q.add(n, 0)
		v.lanes = n.measure(&v.distances, n.lanes(), from, norm, s.limit)
		q.push(len(q.visits) - 1)
	}
	for open(t.root); leaves < nearbyLeaves && len(q.heap) > 0 && q.heap[0].distance < s.limit; {
		at := q.pop()
		v := &q.visits[at]
		n, next := v.node, v.next
		v.lanes &^= 1 << next
		if q.push(at); filter(&n.entries[next]) {
			open(&n.children[next])
		}
	}
	return s.found
}

type neighbours struct {
	from   Box
	norm   Norm
	limit  float64
	filter Filter
	found  []Neighbour // its capacity is the number wanted
}

func (s *neighbours) depthFirst(n *Node) {
	if n.children == nil {
		s.scan(n)
		return
	}
	var distances column
	for lanes := n.measure(&distances, n.lanes(), s.from, s.norm, s.limit); lanes != 0; {
		i := distances.least(lanes)
		lanes &^= 1 << i
		if distances[i] >= s.limit {
			return
		}
		if s.filter(&n.entries[i]) {
			s.depthFirst(&n.children[i])
		}
	}
}

func (s *neighbours) scan(leaf *Node) {
	var distances column
	for i := range leaf.measure(&distances, leaf.lanes(), s.from, s.norm, s.limit).all() {
		if e := &leaf.entries[i]; distances[i] < s.limit && s.filter(e) {
			s.keep(Neighbour{e, distances[i]})
		}
	}
}

func (s *neighbours) keep(candidate Neighbour) {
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
