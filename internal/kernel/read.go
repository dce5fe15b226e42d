package kernel

import (
	"math"
	"slices"
)

// The rows of Net.Readings for a block of 8 inputs, each with a number for each input.
const (
	ReadingLo       = iota // of the bounds
	ReadingHi              // of the bounds
	ReadingBarred          // a key that is outside the bounds: that of category 0, or one that none has
	ReadingGapProbe        // takes the place of a gap in the test of the bounds
	ReadingStandIn         // beyond the valid values if there is none
	ReadingGapKey          // below all values, or for a categorical input the key after those of its codes

	// The key of a value is itself plus the shift, if it is from least to most and that sum is exact.
	// Else it is the shift. That is 0 for a numeric input, and CodeShift for a categorical one.
	ReadingLeast
	ReadingMost
	ReadingShift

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
	for i := 0; ; i++ {
		if i += n.readPlain(x[i:], values[i:], keys[i:], i); i == len(x) {
			return gaps <= n.MaxMissing, inside
		}
		v, reading := x[i], n.reading(i)
		probe, shift := v, reading[8*ReadingShift]
		key := v + shift
		switch {
		case math.IsNaN(v) || shift == 0 && slices.Contains(n.Sentinels, v):
			v, key, probe = reading[8*ReadingStandIn], reading[8*ReadingGapKey], reading[8*ReadingGapProbe]
			gaps++
		case key-shift != v || v < reading[8*ReadingLeast] || v > reading[8*ReadingMost]:
			key = shift
		}
		if probe < reading[8*ReadingLo] || probe > reading[8*ReadingHi] || key == reading[8*ReadingBarred] {
			if inside = false; !InRange(v) {
				return false, false
			}
		}
		keys[i], values[i] = key, v // in this order, as a net that needs no keys has no room for them
	}
}

// readPlain reads the inputs from first on, while they are within the bounds and are neither gaps nor
// numbers that no category has. It returns how many it read.
func (n *Net) readPlain(x, values, keys []float64, first int) int {
	values, keys = values[:len(x)], keys[:len(x)]
	for i, v := range x {
		reading := n.reading(first + i)
		key := v + reading[8*ReadingShift]
		if !(v >= reading[8*ReadingLo] && v >= reading[8*ReadingLeast] && v <= reading[8*ReadingHi] && v <= reading[8*ReadingMost] && key-reading[8*ReadingShift] == v) {
			return i
		}
		for _, sentinel := range n.Sentinels {
			if v == sentinel {
				return i
			}
		}
		keys[i], values[i] = key, v
	}
	return len(x)
}

func (n *Net) reading(input int) *[8*ReadingRows - 7]float64 {
	at := input&^7*ReadingRows + input&7
	return (*[8*ReadingRows - 7]float64)(n.Readings[at : at+8*ReadingRows-7])
}
