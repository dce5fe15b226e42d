package merge

import (
	"context"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// The search around one cluster takes in at most so many of the nearest, and passes over any that
// would leave it this many dendrites worse off.
const maxAbsorbed, maxDeficit = 32, 3

// A holeSearch joins clusters across clusters of other classes, where that saves dendrites. Each of
// those becomes a hole of the whole neuron, and then may not grow.
type holeSearch struct {
	clusters []cluster
	absorbed []bool
	guards   *geometry.Tree // as they are now
	place    []int          // of each cluster among those
}

// A proposal is to join some clusters, the first of which stays, at the price of new holes.
type proposal struct {
	core, guard geometry.Box
	members     []int32
	holes       []hole
}

// A hole is clusters of another class, which are to be joined.
type hole struct {
	core    geometry.Box
	members []int32
}

// saves counts dendrites. A proposal counts only if it surrounds its holes: one that merely cuts
// into its neighbours claims space where the class has no rows, and costs accuracy on new ones.
func (p proposal) saves() int {
	if len(p.holes) == 0 || slices.ContainsFunc(p.holes, func(h hole) bool { return !p.core.Surrounds(h.core) }) {
		return 0
	}
	return len(p.members) - 1 - len(p.holes)
}

// joinAcrossHoles returns the clusters that are left. Only the first so many classes have neurons.
func joinAcrossHoles(ctx context.Context, clusters []cluster, neurons int) ([]cluster, error) {
	s := &holeSearch{clusters: clusters, absorbed: make([]bool, len(clusters))}
	s.guards, s.place = guardTree(clusters)
	byClass := make([][]int32, neurons)
	for i, c := range clusters {
		if int(c.class) < neurons {
			byClass[c.class] = append(byClass[c.class], int32(i))
		}
	}
	for _, members := range byClass {
		if members = slices.DeleteFunc(members, s.isFixed); len(members) < 3 {
			continue
		}
		if whole, ok := s.extend(s.alone(members[0]), members[1:], len(members)-2, s.coreAround(members)); ok && whole.saves() > 0 {
			s.accept(whole)
			continue
		}
		for _, seed := range members {
			for !s.absorbed[seed] && s.growAround(seed) {
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
	}
	var left []cluster
	for i, c := range clusters {
		if !s.absorbed[i] {
			left = append(left, c)
		}
	}
	return left, nil
}

func (s *holeSearch) isFixed(i int32) bool { return s.absorbed[i] || len(s.clusters[i].holeOf) > 0 }

func (s *holeSearch) alone(i int32) proposal {
	return proposal{core: s.clusters[i].core, guard: s.clusters[i].guard, members: []int32{i}}
}

// growAround takes in the nearest clusters one by one, and keeps the step that saved most, if any did.
func (s *holeSearch) growAround(seed int32) bool {
	class := s.clusters[seed].class
	free := func(e *geometry.Entry) bool {
		return geometry.Of(class)(e) && (e.ID < 0 || e.ID != seed && !s.isFixed(e.ID))
	}
	current := s.alone(seed)
	var nearest []int32
	for _, near := range s.guards.Nearby(current.guard, geometry.D1, maxAbsorbed, free) {
		nearest = append(nearest, near.ID)
	}
	best, failures, largest := current, 0, s.coreAround(append(nearest, seed))
	for k := range nearest {
		if next, ok := s.extend(current, nearest[k:k+1], len(current.members)+maxDeficit, largest); ok {
			current = next
		} else if failures++; failures > partners {
			break
		}
		if current.saves() > best.saves() {
			best = current
		}
	}
	if best.saves() > 0 {
		s.accept(best)
	}
	return best.saves() > 0
}

func (s *holeSearch) coreAround(members []int32) geometry.Box {
	core := s.clusters[members[0]].core.Clone()
	for _, i := range members {
		core.Extend(s.clusters[i].core)
	}
	return core
}

// extend reports false if the larger guard would need too many holes, one that holds own rows, or
// one that even the largest core to come would not surround.
func (s *holeSearch) extend(p proposal, more []int32, maxHoles int, largest geometry.Box) (_ proposal, ok bool) {
	class := s.clusters[p.members[0]].class
	next := proposal{core: p.core.Clone(), guard: p.guard.Clone(), members: slices.Concat(p.members, more)}
	for _, i := range more {
		next.core.Extend(s.clusters[i].core)
		next.guard.Extend(s.clusters[i].guard)
	}
	var met []int32
	for e := range s.guards.Search(next.guard.Meeting, geometry.Foreign(class)) {
		if s.absorbed[e.ID] || slices.Contains(s.clusters[e.ID].holeOf, class) {
			continue
		}
		if !largest.Surrounds(s.clusters[e.ID].core) {
			return p, false
		}
		met = append(met, e.ID)
	}
	for _, i := range met {
		if next.holes = s.addHole(next.holes, i); len(next.holes) > maxHoles || s.coversClass(i, class) {
			return p, false
		}
	}
	return next, true
}

// coversClass reports whether a cluster has grown over a core of the class.
func (s *holeSearch) coversClass(i, class int32) bool {
	c := &s.clusters[i]
	return c.parts != nil && s.guards.Any(c.core.Meeting, func(e *geometry.Entry) bool {
		return geometry.Of(class)(e) && (e.ID < 0 || slices.ContainsFunc(s.clusters[e.ID].coresOfParts(), c.core.Meets))
	})
}

// addHole lets a cluster share one of the latest holes, if their joint core meets no foreign one.
func (s *holeSearch) addHole(holes []hole, i int32) []hole {
	c := &s.clusters[i]
	for k := len(holes) - 1; k >= max(0, len(holes)-partners); k-- {
		if first := &s.clusters[holes[k].members[0]]; first.class != c.class || !first.isPlain() || !c.isPlain() {
			continue
		}
		core := holes[k].core.Clone()
		core.Extend(c.core)
		if !s.guards.Any(core.Meeting, func(e *geometry.Entry) bool {
			return e.Class != c.class && (e.ID < 0 || core.Meets(s.clusters[e.ID].core))
		}) && !slices.ContainsFunc(holes, func(h hole) bool { return s.clusters[h.members[0]].class != c.class && core.Meets(h.core) }) {
			holes[k] = hole{core, append(holes[k].members, i)}
			return holes
		}
	}
	return append(holes, hole{c.core, []int32{i}})
}

func (c *cluster) isPlain() bool { return c.parts == nil && c.holeOf == nil }

func (s *holeSearch) accept(p proposal) {
	var parts []geometry.Box
	for _, i := range p.members {
		parts = append(parts, s.clusters[i].coresOfParts()...)
	}
	joined := s.join(p.members)
	joined.parts = parts
	for _, h := range p.holes {
		c := s.join(h.members)
		c.holeOf = append(c.holeOf, joined.class)
	}
}

// join makes the first of some clusters take in the others.
func (s *holeSearch) join(members []int32) *cluster {
	joined := &s.clusters[members[0]]
	joined.core, joined.guard = joined.core.Clone(), joined.guard.Clone()
	for _, i := range members[1:] {
		joined.core.Extend(s.clusters[i].core)
		joined.guard.Extend(s.clusters[i].guard)
		joined.rows += s.clusters[i].rows
		s.absorbed[i] = true
	}
	s.guards.Grow(s.place[members[0]], joined.guard)
	return joined
}
