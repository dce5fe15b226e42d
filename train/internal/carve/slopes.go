package carve

import (
	"context"
	"math"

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
	rows := c.all.Entries
	excluded, err := parallel.Map(ctx, len(rows), func(i int) (best exclusion) {
		for k := 0; k < len(enclosure) && rows[i].Class != c.label; k++ {
			v := enclosure[k].Axis.At(rows[i].Lo)
			best = best.deeper(exclusion{2 * k, enclosure[k].Lo - v}).deeper(exclusion{2*k + 1, v - enclosure[k].Hi})
		}
		for k := 0; k < len(holes) && rows[i].Class != c.label && best.depth < c.gap; k++ {
			if holes[k].Covers(rows[i].Box) {
				best = best.deeper(exclusion{faces + k, holes[k].Depth(rows[i].Box)})
			}
		}
		return best
	})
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
	for e := range c.Own.Search(func(e *geometry.Entry) bool { return -hole.Depth(e.Box) < least }) {
		least = -hole.Depth(e.Box)
	}
	return least
}
