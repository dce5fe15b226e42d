package merge

import (
	"cmp"
	"context"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// partners is how many of its nearest boxes each box tries to join in a round.
const partners = 6

// rounds joins near clusters. Each keeps its number throughout, so that a round can build on the last.
type rounds struct {
	clusters []cluster
	classes  int
	left     []int32 // the clusters that no other has absorbed, in order
	owner    []int32 // a forest whose roots are those
	changed  []bool  // in the last round, by growing or being absorbed

	near    [][]partner
	blocked map[[2]int32]bool // guards only grow, so a pair that is blocked stays so

	// A guard that was absorbed may stay in the tree, where it lies inside the one that absorbed it.
	guards *geometry.Tree
	place  []int
}

type partner struct {
	cluster  int32
	distance float64
}

// A pair is two clusters of one class that might be joined. The first has the lower number.
type pair struct {
	clusters [2]int32
	distance float64
}

// joinNear makes rounds until none joins a pair, and returns the clusters that are left.
func (m *merger) joinNear(ctx context.Context, clusters []cluster) ([]cluster, error) {
	r := &rounds{
		clusters: clusters, classes: len(m.Classes), changed: slices.Repeat([]bool{true}, len(clusters)),
		near: make([][]partner, len(clusters)), blocked: map[[2]int32]bool{},
	}
	for i := range clusters {
		r.left = append(r.left, int32(i))
	}
	r.owner = slices.Clone(r.left)
	// Nothing tells how many rounds there will be, but each takes about half as long as the last.
	for remaining, before := 0.6, 0; len(r.left) != before; remaining /= 2 {
		m.Progress(0.9 - remaining)
		pairs, err := r.nearPairs(ctx)
		if err != nil {
			return nil, err
		}
		before = len(r.left)
		if err := r.join(ctx, pairs); err != nil {
			return nil, err
		}
	}
	left := make([]cluster, len(r.left))
	for k, i := range r.left {
		left[k] = clusters[i]
	}
	return left, nil
}

// centres indexes, class by class, the centres of the clusters that are left and that pass a test.
func (r *rounds) centres(ctx context.Context, pass func(int32) bool) ([]*geometry.Tree, error) {
	var centres []geometry.Entry
	for _, i := range r.left {
		if pass(i) {
			centres = append(centres, geometry.Entry{Box: r.clusters[i].core.Centre(), Class: r.clusters[i].class, ID: i})
		}
	}
	byClass := geometry.ByClass(centres, r.classes)
	return parallel.Map(ctx, r.classes, func(c int) *geometry.Tree { return geometry.NewTree(byClass[c]) })
}

// nearPairs pairs each cluster with near ones of its class, and returns the pairs that may be new,
// nearest first.
func (r *rounds) nearPairs(ctx context.Context) ([]pair, error) {
	all, err := r.centres(ctx, func(int32) bool { return true })
	if err != nil {
		return nil, err
	}
	moved := all
	if slices.Contains(r.changed, false) {
		if moved, err = r.centres(ctx, func(i int32) bool { return r.changed[i] }); err != nil {
			return nil, err
		}
	}
	lists, err := parallel.Map(ctx, len(r.left), func(k int) (pairs []pair) {
		i := r.left[k]
		self := &r.clusters[i]
		// If neither a cluster nor its partners have changed, only one that has can take their place.
		near, among := r.near[i], moved
		if r.changed[i] || slices.ContainsFunc(near, func(p partner) bool { return r.changed[p.cluster] }) {
			near, among = nil, all
		}
		for _, found := range among[self.class].Nearby(self.core.Centre(), geometry.D1, partners, geometry.Except(i)) {
			near = append(near, partner{found.ID, found.Distance})
		}
		slices.SortStableFunc(near, func(p, q partner) int { return cmp.Compare(p.distance, q.distance) })
		r.near[i] = slices.Clone(near[:min(len(near), partners)])
		for _, p := range r.near[i] {
			if both := ordered(i, p.cluster); !r.blocked[both] {
				pairs = append(pairs, pair{both, p.distance})
			}
		}
		return pairs
	})
	pairs := slices.Concat(lists...)
	slices.SortFunc(pairs, func(p, q pair) int {
		return cmp.Or(cmp.Compare(p.distance, q.distance), int(p.clusters[0]-q.clusters[0]), int(p.clusters[1]-q.clusters[1]))
	})
	return slices.Compact(pairs), err
}

func ordered(a, b int32) [2]int32 { return [2]int32{min(a, b), max(a, b)} }

func (r *rounds) find(i int32) int32 {
	for r.owner[i] != i {
		r.owner[i], i = r.owner[r.owner[i]], r.owner[i]
	}
	return i
}

// join makes one round: it joins each pair, in order, whose guard would meet no foreign one.
func (r *rounds) join(ctx context.Context, pairs []pair) error {
	if r.guards == nil || len(r.left) < len(r.guards.Entries)*7/8 {
		r.guards = nil // so that two are never held at once
		r.guards, r.place = guardTree(r.clusters)
	}
	clear(r.changed)
	for _, p := range pairs {
		if err := ctx.Err(); err != nil {
			return err
		}
		a, b := r.find(p.clusters[0]), r.find(p.clusters[1])
		if r.clusters[a].rows < r.clusters[b].rows {
			a, b = b, a
		}
		if a == b || r.blocked[ordered(a, b)] {
			continue
		}
		large, small := &r.clusters[a], r.clusters[b]
		if guard := large.guard.Clone(); guard.Extend(small.guard) {
			if r.guards.Any(guard.Meeting, geometry.Foreign(small.class)) {
				r.blocked[ordered(a, b)] = true
				continue
			}
			large.guard = guard
			r.guards.Grow(r.place[a], guard)
		}
		if large.rows == 1 {
			large.core = large.core.Clone() // it was the row itself
		}
		large.core.Extend(small.core)
		large.rows += small.rows
		r.clusters[b], r.near[b] = cluster{}, nil
		r.owner[b], r.changed[a], r.changed[b] = a, true, true
	}
	r.left = slices.DeleteFunc(r.left, func(i int32) bool { return r.owner[i] != i })
	return nil
}
