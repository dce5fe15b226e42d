package rotated

import (
	"math"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// plus returns a + factor·b.
func plus(a []float64, factor float64, b []float64) []float64 {
	sum := make([]float64, len(a))
	addTo(sum, 1, a)
	addTo(sum, factor, b)
	return sum
}

// addTo adds factor·b to a.
func addTo(a []float64, factor float64, b []float64) {
	for i, v := range b {
		a[i] += float64(factor * v)
	}
}

// normalise scales v to length 1, unless it is zero, and returns the length that it had.
func normalise(v []float64) float64 {
	var largest float64
	for _, x := range v {
		largest = max(largest, math.Abs(x))
	}
	if largest == 0 {
		return 0
	}
	// Dividing first keeps the squares from underflowing.
	for i := range v {
		v[i] /= largest
	}
	length := math.Sqrt(geometry.Dot(v, v))
	for i := range v {
		v[i] /= length
	}
	return largest * length
}

// newAxis returns the axis along a unit vector, with its weights rounded to about five digits.
func newAxis(unit []float64) *geometry.Axis {
	weights := make([]float64, len(unit))
	for i, w := range unit {
		weights[i] = geometry.Shortest(w, max(math.Abs(w)*1e-5, 1e-12))
	}
	return &geometry.Axis{Weights: weights}
}
