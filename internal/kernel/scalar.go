package kernel

import "math"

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
