package kernel

import "math"

// rank orders as v does. Integers can be chosen between without a branch.
func rank(v float64) int64 {
	bits := int64(math.Float64bits(v))
	return (bits&math.MaxInt64 ^ bits>>63) - bits>>63
}

func unrank(r int64) float64 {
	return math.Float64frombits(uint64(max(r, -r) | r&math.MinInt64))
}

func justBelow(v float64) float64 { return math.Nextafter(v, math.Inf(-1)) }
