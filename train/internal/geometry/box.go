// Package geometry holds the shapes from which the published methods build nets, and an index that
// finds the rows in a shape or near it.
package geometry

import (
	"math"
	"slices"
)

// A Box is closed, and parallel to the axes.
type Box struct{ Lo, Hi []float64 }

// Point is the box that holds only x, which it shares.
func Point(x []float64) Box { return Box{x, x} }

func (b Box) isPoint() bool { return &b.Lo[0] == &b.Hi[0] }

// Clone returns a box that shares nothing with b, and so can be extended.
func (b Box) Clone() Box { return Box{slices.Clone(b.Lo), slices.Clone(b.Hi)} }

// Extend grows the box until it holds the other, and reports whether it had to.
func (b Box) Extend(other Box) (grew bool) {
	for i := range b.Lo {
		if other.Lo[i] < b.Lo[i] {
			b.Lo[i], grew = other.Lo[i], true
		}
		if other.Hi[i] > b.Hi[i] {
			b.Hi[i], grew = other.Hi[i], true
		}
	}
	return grew
}

// Meets reports whether the boxes have a point in common.
func (b Box) Meets(other Box) bool {
	for i := range b.Lo {
		if other.Hi[i] < b.Lo[i] || other.Lo[i] > b.Hi[i] {
			return false
		}
	}
	return true
}

// Centre returns the middle of the box.
func (b Box) Centre() []float64 {
	centre := make([]float64, len(b.Lo))
	for i := range centre {
		centre[i] = (b.Lo[i] + b.Hi[i]) / 2
	}
	return centre
}

// A Norm turns the gaps along each axis into a distance.
type Norm uint8

// The norms. The two lattice metrics are rounded as a net rounds them.
const (
	D1        Norm = iota // the sum
	DInf                  // the largest
	Euclidean             // the sum of squares, without its root
)

// Between returns the distance between the nearest points of two boxes. Rounding is monotone, so
// the distance to a box never exceeds the distance to anything inside it.
func (norm Norm) Between(a, b Box) float64 {
	if a.isPoint() && b.isPoint() {
		return norm.betweenPoints(a.Lo, b.Lo)
	}
	n := len(a.Lo)
	aHi, bLo, bHi := a.Hi[:n], b.Lo[:n], b.Hi[:n]
	var d float64
	for i, lo := range a.Lo {
		// At most one of the two is positive. This picks it, or 0, exactly and without a branch.
		below, above := lo-bHi[i], bLo[i]-aHi[i]
		d = norm.add(d, ((below+math.Abs(below))+(above+math.Abs(above)))/2)
	}
	return d
}

func (norm Norm) betweenPoints(a, b []float64) (d float64) {
	b = b[:len(a)]
	for i, v := range a {
		d = norm.add(d, math.Abs(v-b[i]))
	}
	return d
}

func (norm Norm) add(d, gap float64) float64 {
	switch norm {
	case D1:
		return d + gap
	case DInf:
		// Floats without a sign are ordered as their bits are, and integers compare without a branch.
		return math.Float64frombits(max(math.Float64bits(d), math.Float64bits(gap)))
	}
	return d + float64(gap*gap)
}
