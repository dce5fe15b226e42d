// Package rotated is elimination in which each dendrite has its own orthonormal basis, after
// Barmpoutis: one that shrinks the box around a class, or one that enlarges a box that is cut out.
package rotated

import (
	"context"
	"math"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/carve"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/hyperbox"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// Train adds the neurons to the problem's net.
func Train(ctx context.Context, p *problem.Problem, s problem.Settings) error {
	features := geometry.FeatureAxes(len(p.Features))
	net := sources{Problem: p}
	var numeric []int
	for j := range features {
		if !p.IsIndicator(j) {
			numeric = append(numeric, j)
		}
	}
	return carve.Neurons(p, s, func(c *carve.Class) ([]ir.Block, error) {
		margin, err := c.Margin(ctx, geometry.DInf, math.Inf(1))
		if err != nil {
			return nil, err
		}
		t := trainer{Class: c, features: features, numeric: numeric, margin: margin}
		enclosure, err := t.enclose(ctx)
		if err != nil {
			return nil, err
		}
		holes, err := carve.Holes(ctx, c, enclosure, func(gamma []float64, in *carve.Intruders) (geometry.Polytope, int) {
			box := t.cut(gamma, in)
			if box[0].Axis.Weights == nil {
				return box, len(box)
			}
			return box, len(box) * (1 + len(gamma)/3) // three weights take the memory of a synapse
		})
		if err != nil {
			return nil, err
		}
		err = c.SetSlopes(ctx, enclosure, holes)
		return net.dendrites(enclosure, holes), err
	})
}

// A trainer grows one neuron.
type trainer struct {
	*carve.Class
	margin   float64
	features hyperbox.Axes
	numeric  []int         // the features that are not indicators
	fitted   hyperbox.Axes // the basis of the enclosure, if that is rotated
}

// sources writes boxes into the net.
type sources struct {
	*problem.Problem
	lets int
}

// dendrites names the enclosure's axes, which holes may share, and writes any other in place.
func (s *sources) dendrites(enclosure geometry.Polytope, holes []geometry.Polytope) []ir.Block {
	named := map[*geometry.Axis]ir.Ref{}
	for _, slab := range enclosure {
		if slab.Axis.Weights != nil {
			s.lets++
			named[slab.Axis] = s.Let("u"+strconv.Itoa(s.lets), s.Sum(slab.Axis.Weights))
		}
	}
	return hyperbox.Dendrites(enclosure, holes, func(axis *geometry.Axis) ir.Ref {
		if ref, ok := named[axis]; ok {
			return ref
		}
		return s.Source(axis)
	})
}
