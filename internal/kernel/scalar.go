package kernel

import "math"

// bit compiles without a branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Gap is max(0, below, above). Floats that are not negative order as their bits do, which spares
// the branches, and the care for NaN that makes the built-in max slow.
func Gap(below, above float64) float64 {
	return math.Float64frombits(uint64(max(0, int64(math.Float64bits(below)), int64(math.Float64bits(above)))))
}

// RoundToByte clamps v to 0…255 and rounds it half to even.
func RoundToByte(v float64) float64 { return float64(byteOf(v)) }

// byteOf rounds by adding 1.5·2⁵², where floats are one apart, and clamps the bits as integers.
func byteOf(v float64) uint64 {
	const shift = 0x1.8p52
	zero := int64(math.Float64bits(shift))
	return uint64(min(max(int64(math.Float64bits(v+shift)), zero), zero+255) - zero)
}

// categoryCode is the category that v stands for: 0, "other", unless v is one of the codes.
func categoryCode(v float64, categories int) int {
	if v >= 1 && v <= float64(categories) && v == float64(int(v)) {
		return int(v)
	}
	return 0
}

// Indicator is 1 if v stands for this code among so many categories, and else 0.
func Indicator(v float64, code, categories int) float64 {
	return float64(bit(categoryCode(v, categories) == code))
}
