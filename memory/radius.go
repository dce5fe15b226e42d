package memory

import (
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
)

// A radiusRule chooses radii. Half the distance to the nearest key keeps the balls apart, but says
// nothing of patterns that were never stored, and with one key nothing at all. So a radius also
// stays below the distance at which unrelated patterns begin.
type radiusRule struct {
	metric   ir.Norm
	span     float64 // of the values that an entry can take
	length   int     // of a key
	channels int
	pictures bool
}

const (
	// longPattern is the length from which a key's own values show how far unrelated patterns lie.
	longPattern = 64

	// saltAndPepper is the mean difference, as a share of the span, that 20% salt-and-pepper noise
	// makes, a tenth, with four standard deviations to spare at 2,500 pixels.
	saltAndPepper = 1.0 / 8
)

func newRadiusRule(keys *Patterns, metric ir.Norm) radiusRule {
	rule := radiusRule{metric: metric, length: len(keys.rows[0]), channels: 1}
	if keys.image != nil {
		rule.span, rule.channels, rule.pictures = 255, keys.image.Channels, true
		return rule
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, key := range keys.rows {
		low, high = min(low, slices.Min(key)), max(high, slices.Max(key))
	}
	rule.span = high - low
	return rule
}

func (r radiusRule) radius(key keyShape, nearest float64) float64 {
	reach := r.reach(key)
	if r.metric == ir.D1 {
		reach *= float64(r.length)
	}
	if r.pictures {
		return math.Floor(min(reach, (nearest-1)/2))
	}
	return roundDown(min(reach, 0.4999*nearest))
}

// noiseReach is the radius that 20% salt-and-pepper noise needs, or 0 where that is not offered.
func (r radiusRule) noiseReach() float64 {
	if !r.pictures || r.metric != ir.D1 || r.length < longPattern {
		return 0
	}
	return math.Floor(saltAndPepper * r.span * float64(r.length))
}

// reach is how far a pattern may lie from a key, for each entry, and still be related to it.
func (r radiusRule) reach(s keyShape) float64 {
	if r.length < longPattern {
		return r.span / 4
	}
	switch {
	case r.isBlank(s):
		return r.span / 32
	case r.metric == ir.DInf:
		return min(0.9*s.flat, r.span/4)
	}
	// A key of a few large regions may agree with another picture by chance, and a rough one will not.
	reach := min(s.shuffled/2, max(r.span/6, s.rough/2))
	// No pattern that is independent of the key is expected nearer than the nearest flat one.
	return min(max(reach, saltAndPepper*r.span), 0.9*s.flat)
}

// A keyShape says how far a key is, for each entry, from some patterns that are made from it.
type keyShape struct {
	flat       float64           // from the nearest pattern of one colour
	background [rgbAlpha]float64 // in d1, that colour
	shuffled   float64           // in d1 and on average, from its own pixels in another order
	rough      float64           // in d1, from itself moved by one pixel
}

func (r radiusRule) isBlank(s keyShape) bool { return s.flat <= r.span/256 }

func (r radiusRule) measure(key []float64) (s keyShape) {
	n, length := r.length/r.channels, float64(r.length)
	sorted := make([]float64, n)
	for channel := range r.channels {
		for i := range sorted {
			sorted[i] = key[i*r.channels+channel]
			s.rough += math.Abs(sorted[i]-sorted[max(i-1, 0)]) / length
		}
		slices.Sort(sorted)
		if r.metric == ir.DInf {
			s.flat = max(s.flat, (sorted[n-1]-sorted[0])/2)
			continue
		}
		s.background[channel] = sorted[n/2]
		for i, value := range sorted {
			s.flat += math.Abs(value-sorted[n/2]) / length
			// Over all ordered pairs, the i-th smallest value is the larger 2i times and the smaller 2(n-1-i) times.
			s.shuffled += float64(2*(2*i-n+1)) * (value - sorted[0]) / float64(n) / length
		}
	}
	return s
}

// roundDown keeps four significant digits, so that a radius is easy to read and still safe.
func roundDown(value float64) float64 {
	text := strconv.FormatFloat(value, 'e', 15, 64) // d.ddddddddddddddde±dd
	rounded, _ := strconv.ParseFloat(text[:5]+text[17:], 64)
	return rounded
}
