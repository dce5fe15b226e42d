// Package geometry holds the shapes from which the published methods build nets, and an index that
// finds the rows in a shape or near it.
package geometry

import (
	"math"
	"slices"
)

// A Box is closed, and parallel to the axes.
type Box struct {
	Lo, Hi []float64
	terms  []term // if it is sparse; they stay true as it grows
}

// Point is the box that holds only x, which it shares.
func Point(x []float64) Box {
	if len(x) < minSparseFeatures {
		return Box{x, x, nil}
	}
	return Box{x, x, termsOf(x, len(x)/featuresPerTerm)}
}

// IsPoint reports whether [Point] made the box.
func (b Box) IsPoint() bool { return &b.Lo[0] == &b.Hi[0] }

// Clone returns a box that shares no ends with b, and so can be extended.
func (b Box) Clone() Box { return Box{slices.Clone(b.Lo), slices.Clone(b.Hi), b.terms} }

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
	if b.terms != nil && other.terms != nil {
		return DInf.sparseBelow(&b, &other, math.SmallestNonzeroFloat64) == 0
	}
	for i := range b.Lo {
		if other.Hi[i] < b.Lo[i] || other.Lo[i] > b.Hi[i] {
			return false
		}
	}
	return true
}

// Surrounds reports whether the other box lies inside, clear of each face but those of a flat side.
func (b Box) Surrounds(other Box) bool {
	for i := range b.Lo {
		if (other.Lo[i] <= b.Lo[i] || other.Hi[i] >= b.Hi[i]) && (other.Lo[i] != b.Hi[i] || other.Hi[i] != b.Lo[i]) {
			return false
		}
	}
	return true
}

// Centre returns the point in the middle of the box.
func (b Box) Centre() Box {
	if b.IsPoint() {
		return b
	}
	centre := make([]float64, len(b.Lo))
	for i := range centre {
		centre[i] = (b.Lo[i] + b.Hi[i]) / 2
	}
	if b.terms != nil {
		return Box{centre, centre, termsOf(centre, len(centre))}
	}
	return Point(centre)
}
