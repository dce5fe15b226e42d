package geometry

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// An Axis is a source: one feature, a weighted sum of them all, or their d₁ distance from a box.
type Axis struct {
	Feature int
	Weights []float64 // for a sum
	Centre  *Box      // for a distance
}

// FeatureAxes returns the paper's N neurons.
func FeatureAxes(n int) []*Axis {
	axes := make([]*Axis, n)
	for i := range axes {
		axes[i] = &Axis{Feature: i}
	}
	return axes
}

// At returns the source's value for a row, exactly as a net computes it.
func (a *Axis) At(row []float64) float64 {
	switch {
	case a.Weights != nil:
		return Dot(a.Weights, row)
	case a.Centre != nil:
		return D1.below(a.Centre, &Box{Lo: row, Hi: row}, false, math.Inf(1))
	}
	return row[a.Feature]
}

// Dot sums the rounded products from left to right.
func Dot(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for i, v := range a {
		sum += float64(v * b[i])
	}
	return sum
}

// Span bounds [Axis.At] over a box, rounding included.
func (a *Axis) Span(b Box) (lo, hi float64) {
	if a.Centre != nil {
		return D1.below(a.Centre, &b, false, math.Inf(1)), math.Inf(1)
	}
	if a.Weights == nil {
		return b.Lo[a.Feature], b.Hi[a.Feature]
	}
	if b.IsPoint() {
		lo = b.dot(a.Weights)
		return lo, lo
	}
	ends := [2][]float64{b.Lo, b.Hi}
	for i, w := range a.Weights {
		negative := math.Float64bits(w) >> 63
		lo += float64(w * ends[negative][i])
		hi += float64(w * ends[negative^1][i])
	}
	return lo, hi
}

// Extent returns the least and greatest values of a source over the rows of a tree.
func (t *Tree) Extent(a *Axis) ir.Interval {
	extent := ir.Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}
	beyond := func(n *Node, among Lanes) Lanes {
		return n.Between(among, a, math.Inf(-1), extent.Lo) | n.Between(among, a, extent.Hi, math.Inf(1))
	}
	for e := range t.Search(beyond, All) {
		v := a.At(e.Lo)
		extent = ir.Interval{Lo: min(extent.Lo, v), Hi: max(extent.Hi, v)}
	}
	return extent
}

// A Slab is the space between two faces across an axis, which may be at infinity.
type Slab struct {
	Axis *Axis
	ir.Interval
	LoSlope, HiSlope float64 // as in a synapse
}

// Unbounded is the slab that has no faces yet.
func Unbounded(a *Axis) Slab { return Slab{Axis: a, Interval: ir.Unbounded()} }

// A Polytope is what some slabs have in common.
type Polytope []Slab

// Widened moves each face out by a margin and one float more. With no margin, it covers this polytope
// and its faces, which is where an excitatory dendrite fires.
func (p Polytope) Widened(margin float64) Polytope {
	wider := slices.Clone(p)
	for i, s := range p {
		wider[i].Lo, wider[i].Hi = ir.Below(s.Lo-margin), ir.Above(s.Hi+margin)
	}
	return wider
}

// Covers reports whether the box may have a point strictly inside the polytope, which is where an
// inhibitory dendrite silences its neuron: on a face it is worth 0. It is exact for a point.
func (p Polytope) Covers(b Box) bool {
	for _, s := range p {
		if lo, hi := s.Axis.Span(b); hi <= s.Lo || lo >= s.Hi {
			return false
		}
	}
	return true
}

// Covering is the region of the boxes that [Polytope.Covers].
func (p Polytope) Covering(n *Node, among Lanes) Lanes {
	for i := 0; i < len(p) && among != 0; i++ {
		among = n.Between(among, p[i].Axis, p[i].Lo, p[i].Hi)
	}
	return among
}

// Depth bounds from above how far a point of the box lies inside the nearest face, which is negative
// outside. It is exact for a point.
func (p Polytope) Depth(b Box) float64 {
	depth := math.Inf(1)
	for _, s := range p {
		lo, hi := s.Axis.Span(b)
		depth = min(depth, hi-s.Lo, s.Hi-lo)
	}
	return depth
}

// Block writes the polytope as synapses on the sources that stand for its axes.
func (p Polytope) Block(inhibitory bool, source func(*Axis) ir.Ref) ir.Block {
	block := ir.Block{Inhibitory: inhibitory, Synapses: make([]ir.Synapse, 0, len(p))}
	for _, s := range p {
		if s.HasLo() || s.HasHi() {
			block.Synapses = append(block.Synapses, ir.Synapse{Source: source(s.Axis), Interval: s.Interval, LoSlope: s.LoSlope, HiSlope: s.HiSlope})
		}
	}
	return block
}
