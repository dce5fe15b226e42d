package carve

import (
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/fuzzy"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// SetSlopes makes the neuron fuzzy, if that was asked for. Each row of another class is left to the
// face of the enclosure that it is furthest beyond, or to the hole that it is deepest in.
func (c *Class) SetSlopes(ctx context.Context, enclosure geometry.Polytope, holes []geometry.Polytope) error {
	if !c.fuzzy {
		return nil
	}
	// The exclusions are numbered: the low and high face of each slab, and then the holes.
	faces := 2 * len(enclosure)
	excluded, err := c.exclusions(ctx, enclosure, holes)
	if err != nil {
		return err
	}
	foreign := make([]float64, faces+len(holes))
	for k := range foreign {
		foreign[k] = c.gap
	}
	for _, e := range excluded {
		if e.depth > 0 {
			foreign[e.by] = min(foreign[e.by], e.depth)
		}
	}
	for k := range enclosure {
		slab := &enclosure[k]
		extent := c.Own.Extent(slab.Axis)
		slab.LoSlope = fuzzy.Slope(extent.Lo-slab.Lo, foreign[2*k], c.threshold)
		slab.HiSlope = fuzzy.Slope(slab.Hi-extent.Hi, foreign[2*k+1], c.threshold)
	}
	slopes, err := parallel.Map(ctx, len(holes), func(k int) float64 {
		return fuzzy.Slope(c.clearance(holes[k]), foreign[faces+k], c.threshold)
	})
	for k, slope := range slopes {
		for i := range holes[k] {
			holes[k][i].LoSlope, holes[k][i].HiSlope = slope, slope
		}
	}
	return err
}

// exclusions returns what excludes each foreign row, by its ID. A row that lies the class's gap or more
// beyond a face sets no slope, so it may be left out.
func (c *Class) exclusions(ctx context.Context, enclosure geometry.Polytope, holes []geometry.Polytope) (map[int32]exclusion, error) {
	foreign := geometry.Foreign(c.label)
	var rows []geometry.Entry
	for e := range c.all.Search(enclosure.Widened(2*c.gap).Covering, foreign) {
		rows = append(rows, *e)
	}
	near := geometry.NewTree(rows)
	byFace, err := parallel.Map(ctx, len(rows), func(i int) (best exclusion) {
		for k, slab := range enclosure {
			v := slab.Axis.At(rows[i].Lo)
			best = best.deeper(exclusion{2 * k, slab.Lo - v}).deeper(exclusion{2*k + 1, v - slab.Hi})
		}
		return best
	})
	if err != nil {
		return nil, err
	}
	excluded := make(map[int32]exclusion, len(rows))
	for i, best := range byFace {
		excluded[rows[i].ID] = best
	}
	covered, err := parallel.Map(ctx, len(holes), func(k int) []*geometry.Entry {
		return slices.Collect(near.Search(holes[k].Covering, geometry.All))
	})
	for k, rows := range covered {
		for _, row := range rows {
			if best := excluded[row.ID]; best.depth < c.gap {
				excluded[row.ID] = best.deeper(exclusion{2*len(enclosure) + k, holes[k].Depth(row.Box)})
			}
		}
	}
	return excluded, err
}

// An exclusion is a face or a hole that keeps a row from firing, and by how much.
type exclusion struct {
	by    int
	depth float64
}

func (e exclusion) deeper(other exclusion) exclusion {
	if other.depth > e.depth {
		return other
	}
	return e
}

// clearance is how far outside a hole the class's nearest row lies.
func (c *Class) clearance(hole geometry.Polytope) float64 {
	least := math.Inf(1)
	near := hole.Widened(least)
	nearer := func(n *geometry.Node, among geometry.Lanes) geometry.Lanes { return near.Covering(n, among) }
	for e := range c.Own.Search(nearer, geometry.All) {
		if outside := -hole.Depth(e.Box); outside < least {
			least, near = outside, hole.Widened(ir.Above(outside))
		}
	}
	return least
}
