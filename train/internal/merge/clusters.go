package merge

import (
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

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

// guardTree indexes the guards of the clusters that have rows, and returns each cluster's place in the tree.
func guardTree(clusters []cluster) (tree *geometry.Tree, place []int) {
	guards := make([]geometry.Entry, 0, len(clusters))
	for i, c := range clusters {
		if c.rows > 0 {
			guards = append(guards, geometry.Entry{Box: c.guard, Class: c.class, ID: int32(i)})
		}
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
