package geometry

import "math"

// Shortest returns a number with as few decimal digits as can be within tolerance of x.
func Shortest(x, tolerance float64) float64 {
	// Start with a step above twice the tolerance: at most one of its multiples is in range.
	_, exponent := math.Frexp(tolerance)
	coarsest := int(math.Ceil(float64(exponent+1) * (math.Ln2 / math.Ln10)))
	for place := coarsest; place > coarsest-3 && tolerance > 0; place-- {
		var rounded float64
		if unit := math.Pow10(max(place, -place)); place < 0 {
			rounded = math.Round(x*unit) / unit
		} else {
			rounded = float64(math.Round(x/unit) * unit)
		}
		if math.Abs(rounded-x) <= tolerance {
			return rounded + 0 // not -0
		}
	}
	return x
}

// Step returns from + distance, shortened by changing the distance by at most a thousandth.
func Step(from, distance float64) float64 {
	distance = float64(distance) // or arm64 would fuse the caller's product with the sum
	return Shortest(from+distance, math.Abs(distance)/1000)
}
