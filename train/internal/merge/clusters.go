package merge

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// partners is how many of its nearest boxes each box tries to join in a round.
const partners = 6

// A cluster is some rows of one class. The guards of two classes touch only where one is a hole of the other.
type cluster struct {
	class int32
	rows  int
	core  geometry.Box // around the rows
	guard geometry.Box // around their cubes

	parts  []geometry.Box // the cores that were joined across holes, if any were
	holeOf []int32        // the classes whose neurons have a hole around it
}

func (c *cluster) coresOfParts() []geometry.Box {
	if c.parts == nil {
		return []geometry.Box{c.core}
	}
	return c.parts
}

// guardTree indexes the guards, and returns each cluster's place in the tree.
func guardTree(clusters []cluster) (tree *geometry.Tree, place []int) {
	guards := make([]geometry.Entry, len(clusters))
	for i, c := range clusters {
		guards[i] = geometry.Entry{Box: c.guard, Class: c.class, ID: int32(i)}
	}
	tree, place = geometry.NewTree(guards), make([]int, len(clusters))
	for i, e := range tree.Entries {
		place[e.ID] = i
	}
	return tree, place
}

// cubes returns a cluster for each row, and sets the reach.
func (m *merger) cubes(ctx context.Context) ([]cluster, error) {
	rows := m.rows.Entries
	distances, err := m.distances(ctx, geometry.DInf)
	clusters := make([]cluster, len(rows))
	for i, row := range rows {
		clusters[i] = cluster{class: row.Class, rows: 1, core: row.Box, guard: cube(row.Box, distances[i])}
	}
	if m.D1 && err == nil {
		distances, err = m.distances(ctx, geometry.D1)
	}
	slices.Sort(distances)
	median := distances[len(distances)/2]
	m.reach = geometry.Shortest(median, median/50)
	return clusters, err
}

// distances returns each row's distance to the nearest other class or, if there is only one class,
// to the nearest other row.
func (m *merger) distances(ctx context.Context, norm geometry.Norm) ([]float64, error) {
	rows := m.rows.Entries
	return parallel.Map(ctx, len(rows), func(i int) float64 {
		others := geometry.Foreign(rows[i].Class)
		if len(m.Classes) == 1 {
			others = geometry.Except(rows[i].ID)
		}
		for _, nearest := range m.rows.Nearest(rows[i].Box, norm, 1, math.Inf(1), others) {
			return nearest.Distance
		}
		return 0
	})
}

// cube returns the cube around a row that is at this distance from the nearest other class. Its
// faces stay short of half the distance, even when rounded, so cubes of two classes never touch.
// Its corners lie √n times as far out as its faces, and stay short of the whole distance.
func cube(row geometry.Box, distance float64) geometry.Box {
	radius := float64(0.9 * distance / max(2, math.Sqrt(float64(len(row.Lo)))))
	cube := row.Clone()
	for j, v := range row.Lo {
		if lo, hi := v-radius, v+radius; 2*max(v-lo, hi-v) < distance {
			cube.Lo[j], cube.Hi[j] = lo, hi
		}
	}
	return cube
}

// A pair is two clusters of one class that might be joined.
type pair struct {
	a, b     int32
	distance float64
}

// nearPairs pairs each cluster with the nearest of its class, and returns the nearest pairs first.
func nearPairs(ctx context.Context, clusters []cluster, classes int) ([]pair, error) {
	centres := make([]geometry.Entry, len(clusters))
	for i, c := range clusters {
		centres[i] = geometry.Entry{Box: geometry.Point(c.core.Centre()), Class: c.class, ID: int32(i)}
	}
	byClass := geometry.ByClass(centres, classes)
	trees, err := parallel.Map(ctx, classes, func(c int) *geometry.Tree { return geometry.NewTree(byClass[c]) })
	if err != nil {
		return nil, err
	}
	lists, err := parallel.Map(ctx, len(centres), func(i int) (pairs []pair) {
		self := centres[i]
		for _, near := range trees[self.Class].Nearest(self.Box, geometry.D1, partners, math.Inf(1), geometry.Except(self.ID)) {
			pairs = append(pairs, pair{min(self.ID, near.ID), max(self.ID, near.ID), near.Distance})
		}
		return pairs
	})
	pairs := slices.Concat(lists...)
	slices.SortFunc(pairs, func(p, q pair) int {
		return cmp.Or(cmp.Compare(p.distance, q.distance), int(p.a-q.a), int(p.b-q.b))
	})
	return slices.Compact(pairs), err
}

// join makes one round: it joins each pair, in order, whose guard would meet no foreign one. It
// returns the clusters that are left.
func join(ctx context.Context, clusters []cluster, pairs []pair) ([]cluster, error) {
	tree, place := guardTree(clusters)
	owner := make([]int32, len(clusters))
	for i := range owner {
		owner[i] = int32(i)
	}
	find := func(i int32) int32 {
		for owner[i] != i {
			owner[i], i = owner[owner[i]], owner[i]
		}
		return i
	}
	// Guards only grow, so a pair that is blocked stays so. A guard that was absorbed stays in the
	// tree, where it does no harm: it lies inside the one that absorbed it.
	blocked := map[[2]int32]bool{}
	for _, p := range pairs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		a, b := find(p.a), find(p.b)
		if clusters[a].rows < clusters[b].rows {
			a, b = b, a
		}
		if a == b || blocked[[2]int32{a, b}] {
			continue
		}
		large, small := &clusters[a], clusters[b]
		if guard := large.guard.Clone(); guard.Extend(small.guard) {
			if tree.Any(func(e *geometry.Entry) bool { return e.Class != small.class && guard.Meets(e.Box) }) {
				blocked[[2]int32{a, b}] = true
				continue
			}
			large.guard = guard
			tree.Grow(place[a], guard)
		}
		if large.rows == 1 {
			large.core = large.core.Clone() // it was the row itself
		}
		large.core.Extend(small.core)
		large.rows += small.rows
		owner[b] = a
	}
	var left []cluster
	for i, c := range clusters {
		if owner[i] == int32(i) {
			left = append(left, c)
		}
	}
	return left, nil
}
