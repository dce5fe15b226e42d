package kernel

import (
	"math"
	"slices"
)

// The rows of Net.Readings for a block of 8 inputs, each with a number for each input.
const (
	ReadingLo         = iota // of the bounds; a value that is no category's code counts as its negative magnitude
	ReadingHi                // of the bounds
	ReadingStandIn           // beyond the valid values if there is none
	ReadingGapProbe          // takes the place of a gap in the test of the bounds
	ReadingGapKey            // below all values, or for a categorical input the key after those of its codes
	ReadingCategories        // how many are listed, or 0 for a numeric input
	ReadingRows
)

// CodeShift is added to a category's code to make its key, whose low bits then are the code.
const CodeShift = 0x1p52

func codeOf(key float64) int { return int(int32(math.Float64bits(key))) }

// read writes each input's value and key to the slots. Both are the input itself, but that a gap
// has the value of its stand-in and a key of its own, and that a category's key holds its code.
// It reports whether the row is valid, and whether it is within the bounds.
func (n *Net) read(x, s []float64) (valid, inside bool) {
	values := s[:n.Inputs]
	if len(n.Readings) == 0 {
		copy(values, x)
		return Valid(values), false
	}
	x, keys := x[:len(values)], s[n.KeysAt:][:len(values)]
	gaps, inside := 0, true
	for i, v := range x {
		reading := (*[8*ReadingRows - 7]float64)(n.Readings[i&^7*ReadingRows+i&7:])
		key, probe, categories := v, v, reading[8*ReadingCategories]
		switch {
		case math.IsNaN(v) || len(n.Sentinels) > 0 && categories == 0 && slices.Contains(n.Sentinels, v):
			v, key, probe = reading[8*ReadingStandIn], reading[8*ReadingGapKey], reading[8*ReadingGapProbe]
			gaps++
		case categories > 0:
			if key = v + CodeShift; key-CodeShift != v || v < 0 || v > categories {
				key, probe = CodeShift, -math.Abs(v)
			}
		}
		if probe < reading[8*ReadingLo] || probe > reading[8*ReadingHi] {
			if inside = false; !InRange(v) {
				return false, false
			}
		}
		keys[i], values[i] = key, v // in this order, as a net that needs no keys has no room for them
	}
	return gaps <= n.MaxMissing, inside
}
