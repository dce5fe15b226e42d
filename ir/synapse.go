package ir

import (
	"math"
	"strconv"
)

// A Synapse is one member of a block, worth min(s-Lo, Hi-s) for its source s. It stands for one
// of the paper's synapses at each finite end, and has at least one.
type Synapse struct {
	Source Ref
	Pos    Pos
	Interval

	// A slope, if not zero, is positive and multiplies the value at that end.
	LoSlope, HiSlope float64
}

// AtLeast is the synapse s >= lo.
func AtLeast(s Ref, lo float64) Synapse { return Within(s, lo, math.Inf(1)) }

// AtMost is the synapse s <= hi.
func AtMost(s Ref, hi float64) Synapse { return Within(s, math.Inf(-1), hi) }

// Within is the synapse s in [lo, hi].
func Within(s Ref, lo, hi float64) Synapse { return Synapse{Source: s, Interval: Interval{lo, hi}} }

// IsTrue is the synapse that is worth 0.5 when a [Member] or [Missing] holds, and else -0.5.
func IsTrue(s Ref) Synapse { return AtLeast(s, 0.5) }

// IsFalse is the negation of [IsTrue].
func IsFalse(s Ref) Synapse { return AtMost(s, 0.5) }

// HasLo reports whether the low end is finite.
func (i Interval) HasLo() bool { return !math.IsInf(i.Lo, -1) }

// HasHi reports whether the high end is finite.
func (i Interval) HasHi() bool { return !math.IsInf(i.Hi, 1) }

// Above is the next float above a, so that s > a is s >= Above(a).
func Above(a float64) float64 { return math.Nextafter(a, math.Inf(1)) }

// Below is the next float below b, so that s < b is s <= Below(b).
func Below(b float64) float64 { return math.Nextafter(b, math.Inf(-1)) }

// OpenLo returns the float below the low end, and reports whether it has fewer digits, so that the
// end reads better as s > below.
func (i Interval) OpenLo() (below float64, shorter bool) { return ifShorter(i.Lo, Below(i.Lo)) }

// OpenHi is [Interval.OpenLo] for the high end, as in s < above.
func (i Interval) OpenHi() (above float64, shorter bool) { return ifShorter(i.Hi, Above(i.Hi)) }

// ifShorter asks for several digits fewer, since one computed bound in ten has a neighbour that is
// a digit shorter by chance.
func ifShorter(x, next float64) (float64, bool) {
	if next == 0 {
		return 0, true // and not -0
	}
	var buffer [32]byte
	length := func(v float64) int { return len(strconv.AppendFloat(buffer[:0], v, 'e', -1, 64)) }
	return next, finite(x) && finite(next) && length(next)+4 <= length(x)
}

// Slopes returns the factors at the two ends, which are 1 unless the synapse gives others.
func (s *Synapse) Slopes() (lo, hi float64) {
	lo, hi = 1, 1
	if s.LoSlope != 0 {
		lo = s.LoSlope
	}
	if s.HiSlope != 0 {
		hi = s.HiSlope
	}
	return lo, hi
}

// Value is what the synapse is worth when its source is v.
func (s *Synapse) Value(v float64) float64 {
	lo, hi := s.Slopes()
	return min(float64(lo*(v-s.Lo)), float64(hi*(s.Hi-v)))
}
