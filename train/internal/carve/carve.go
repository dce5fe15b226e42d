// Package carve is the loop that all elimination methods share. A neuron starts as a region around
// its class. Then, while it fires for a row of another class, a hole is cut around that row.
package carve

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/fuzzy"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// A Class is the rows for which one neuron must fire, among those for which it must not.
type Class struct {
	Name  string
	Own   *geometry.Tree
	Alpha problem.Alpha

	label    int32
	all      *geometry.Tree
	random   *rand.Rand
	progress func(done float64)
	budget   *int // synapses that the whole net has left

	fuzzy     bool
	threshold float64 // the α of a fuzzy net's memberships
	gap       float64 // the paper's ε in d∞, once [Class.Margin] has found it
}

// Neurons adds to the net a neuron for each class, with the dendrites that grow returns. No two of
// the problem's rows may be equal.
func Neurons(p *problem.Problem, s problem.Settings, grow func(*Class) ([]ir.Block, error)) error {
	entries := p.Entries()
	byClass := geometry.ByClass(entries, len(p.Classes))
	all := geometry.NewTree(entries)
	budget := s.MaxSynapses
	for c := range s.Neurons {
		dendrites, err := grow(&Class{
			Name: p.Classes[c], Own: geometry.NewTree(byClass[c]), Alpha: s.Alphas[c],
			fuzzy: s.Fuzzy, threshold: s.LeastAlpha(), gap: 1,
			label: int32(c), all: all, budget: &budget,
			random:   rand.New(rand.NewPCG(s.Seed, uint64(c))),
			progress: func(done float64) { s.Progress((float64(c) + done) / float64(s.Neurons)) },
		})
		if err != nil {
			return err
		}
		p.Net.Neurons = append(p.Net.Neurons, ir.Neuron{Block: ir.Block{Name: p.Classes[c], Blocks: dendrites}})
	}
	if s.Fuzzy {
		fuzzy.Finish(p.Net, s.LeastAlpha())
	}
	return nil
}

// Margin returns the lesser of a limit and the paper's δ = α·ε, where ε is the distance from the class
// to the nearest row of another. It is 0 if there is no other.
func (c *Class) Margin(ctx context.Context, norm geometry.Norm, limit float64) (float64, error) {
	const parts = 64
	alpha := c.Alpha.N
	if norm == geometry.D1 {
		alpha = c.Alpha.E
	}
	if len(c.Own.Entries) == len(c.all.Entries) || alpha == 0 && norm == geometry.D1 {
		return 0, ctx.Err()
	}
	rows, foreign := c.Own.Entries, geometry.Foreign(c.label)
	closer := func(limit float64, first, stride int) float64 {
		for i := first; i < len(rows) && ctx.Err() == nil; i += stride {
			for _, nearest := range c.all.Nearest(rows[i].Box, norm, 1, limit, foreign) {
				limit = nearest.Distance
			}
		}
		return limit
	}
	// A sample gives a bound that spares the other searches most of the tree.
	bound := closer(ir.Above(ir.Above(limit)/alpha), 0, parts)
	least, err := parallel.Map(ctx, parts, func(part int) float64 { return closer(bound, part, parts) })
	if norm == geometry.DInf {
		c.gap = slices.Min(least)
	}
	return min(alpha*slices.Min(least), limit), err
}

// Enclose is step S2: it bounds the class along each axis, with a margin.
func (c *Class) Enclose(ctx context.Context, axes []*geometry.Axis, margin float64) (geometry.Polytope, error) {
	return parallel.Map(ctx, len(axes), func(i int) geometry.Slab { return c.Slab(axes[i], margin) })
}

// Slab bounds the class along one axis, with a margin.
func (c *Class) Slab(axis *geometry.Axis, margin float64) geometry.Slab {
	extent := c.Own.Extent(axis)
	extent.Lo, extent.Hi = geometry.Step(extent.Lo, -margin), geometry.Step(extent.Hi, margin)
	return geometry.Slab{Axis: axis, Interval: extent}
}

// Spares reports whether a hole leaves all the class's rows alone.
func (c *Class) Spares(hole Hole) bool { return !c.Own.Any(hole.Covering, geometry.All) }
