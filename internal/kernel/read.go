package kernel

import (
	"math"
	"slices"
)

// A key is what a scorecard reads of an input. That of a number is itself, and that of a gap is below
// all values. That of a category has its code in its low bits, and a gap's code follows the last.
const (
	GapKey    = -math.MaxFloat64
	CodeShift = 0x1p52
)

func codeOf(key float64) int { return int(int32(math.Float64bits(key))) }

// read writes each input's value to the slots, which for a gap is its stand-in, and its key if the
// net has keys. It reports whether the row is valid.
func (n *Net) read(x, s []float64) bool {
	values := s[:n.Inputs]
	x, gaps := x[:len(values)], 0
	if len(n.Categories) == 0 {
		for i, v := range x {
			if !InRange(v) {
				if gaps++; !math.IsNaN(v) || len(n.StandIns) == 0 || !InRange(n.StandIns[i]) {
					return false
				}
				v = n.StandIns[i]
			}
			values[i] = v
		}
		return gaps <= n.MaxMissing
	}
	keys, categories := s[n.KeysAt:][:len(x)], n.Categories[:len(x)]
	for i, v := range x {
		key, count := v, categories[i]
		switch {
		case !InRange(v) || count == 0 && len(n.Sentinels) > 0 && slices.Contains(n.Sentinels, v):
			if gaps++; math.Abs(v) > maxMagnitude || !InRange(n.StandIns[i]) {
				return false
			}
			if v, key = n.StandIns[i], GapKey; count > 0 {
				key = CodeShift + float64(count+1)
			}
		case count > 0:
			if key += CodeShift; key-CodeShift != v || math.Float64bits(key)-math.Float64bits(CodeShift) > uint64(count) {
				key = CodeShift
			}
		}
		keys[i], values[i] = key, v // in this order, as a net without keys has KeysAt 0
	}
	return gaps <= n.MaxMissing
}
