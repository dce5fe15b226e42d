package kernel

import "math"

// maxMagnitude is the largest valid input.
const maxMagnitude = 1e100

// InRange reports whether v is a number within ±1e100. Without their signs, floats order as
// their bits do, and NaN comes last.
func InRange(v float64) bool { return math.Float64bits(v)<<1 <= math.Float64bits(maxMagnitude)<<1 }

func setNaN(values []float64) {
	for i := range values {
		values[i] = math.NaN()
	}
}
