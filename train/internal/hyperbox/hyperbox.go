// Package hyperbox is elimination with N neurons alone: a box around each class, less a box around
// each foreign row that is still inside.
package hyperbox

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/carve"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// Train adds the neurons to the problem's net.
func Train(ctx context.Context, p *problem.Problem, s problem.Settings) error {
	axes := Axes(geometry.FeatureAxes(len(p.Features)))
	return carve.Neurons(p, s, func(c *carve.Class) ([]ir.Block, error) {
		margin, err := c.Margin(ctx, geometry.DInf, math.Inf(1))
		if err != nil {
			return nil, err
		}
		enclosure, err := c.Enclose(ctx, axes, margin)
		if err != nil {
			return nil, err
		}
		holes, err := carve.Holes(ctx, c, enclosure, func(gamma []float64, _ *carve.Intruders) (geometry.Polytope, int) {
			box := Cut(c, gamma, Outward(c, gamma), axes, margin)
			slices.SortFunc(box, func(a, b geometry.Slab) int { return a.Axis.Feature - b.Axis.Feature })
			return box, len(box)
		})
		if err != nil {
			return nil, err
		}
		err = c.SetSlopes(ctx, enclosure, holes)
		return Dendrites(enclosure, holes, p.Source), err
	})
}

// Dendrites writes an excitatory dendrite for the enclosure, and an inhibitory one for each hole.
func Dendrites(enclosure geometry.Polytope, holes []geometry.Polytope, source func(*geometry.Axis) ir.Ref) []ir.Block {
	dendrites := []ir.Block{enclosure.Block(false, source)}
	for _, hole := range holes {
		dendrites = append(dendrites, hole.Block(true, source))
	}
	return dendrites
}

// A Basis offers the axes across which a box may have faces.
type Basis interface {
	// Widest returns the axis along which two rows differ most, or nil if they differ along none.
	Widest(a, b []float64) *geometry.Axis
}

// Axes is a basis that is given in full.
type Axes []*geometry.Axis

// Widest returns the first of the axes along which the rows differ most.
func (axes Axes) Widest(a, b []float64) (widest *geometry.Axis) {
	var most float64
	for _, axis := range axes {
		if gap := math.Abs(axis.At(a) - axis.At(b)); gap > most {
			widest, most = axis, gap
		}
	}
	return widest
}

// Rows yields those of some rows that are in a region, nearest to γ first.
type Rows func(geometry.Region) iter.Seq[*geometry.Entry]

// Outward is all the class's rows.
func Outward(c *carve.Class, gamma []float64) Rows {
	return func(region geometry.Region) iter.Seq[*geometry.Entry] {
		return func(yield func(*geometry.Entry) bool) {
			c.Own.Outward(geometry.Point(gamma), geometry.Euclidean, region)(func(e *geometry.Entry, _ float64) bool { return yield(e) })
		}
	}
}

// Cut returns a box around γ that holds none of the rows. It starts with all of space. The
// nearest row still inside then gets a face, margin before it and across the axis on which it is
// furthest from γ, until no row is left. The result is nil if the basis cannot tell a row from γ,
// which never happens with the features' own axes.
func Cut(c *carve.Class, gamma []float64, rows Rows, basis Basis, margin float64) geometry.Polytope {
	var box geometry.Polytope
	inside := func(n *geometry.Node, among geometry.Lanes) geometry.Lanes { return box.Covering(n, among) }
	for row := range rows(inside) {
		axis := basis.Widest(gamma, row.Lo)
		if axis == nil {
			return nil
		}
		i := slices.IndexFunc(box, func(s geometry.Slab) bool { return s.Axis == axis })
		if i < 0 {
			i, box = len(box), append(box, geometry.Unbounded(axis))
		}
		centre, own := axis.At(gamma), axis.At(row.Lo)
		step := min(margin, c.Alpha.N*math.Abs(centre-own))
		face := geometry.Step(own, math.Copysign(step, centre-own))
		if face == centre {
			face = own
		}
		if own > centre {
			box[i].Hi = face
		} else {
			box[i].Lo = face
		}
	}
	return box
}
