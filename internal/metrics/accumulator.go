package metrics

import "math"

// An Accumulator builds a [Curve] from any number of samples, in memory for about Limit points.
// It is exact up to that many distinct scores. Past it, neighbouring scores become one.
type Accumulator struct {
	Limit   int
	Thinned bool // whether scores have become one

	curve   Curve
	pending []Sample
	scratch Curve
}

// Add takes a sample whose score is not NaN.
func (a *Accumulator) Add(s Sample) {
	if a.pending = append(a.pending, s); len(a.pending) >= max(min(a.Limit, 4096), len(a.curve)/8) {
		a.Curve()
	}
}

// Curve returns the curve of the samples so far. It is valid until the next is added.
func (a *Accumulator) Curve() Curve {
	a.scratch, a.pending = appendCurve(a.scratch[:0], a.pending), a.pending[:0]
	if need := len(a.curve) + len(a.scratch); need > cap(a.curve) { // in few steps, to leave little garbage
		a.curve = append(make(Curve, 0, max(need, min(4*need, a.Limit+a.Limit/8))), a.curve...)
	}
	a.curve = a.curve.merge(a.scratch)
	if len(a.curve) > a.Limit {
		a.curve, a.Thinned = a.curve.Thin(a.Limit/8), true
	}
	return a.curve
}

// merge returns the curve of both curves' samples, in the memory of c, which has room for both.
func (c Curve) merge(d Curve) Curve {
	i, j := len(c), len(d)
	c = c[:i+j]
	last := func(curve Curve) OperatingPoint {
		if len(curve) == 0 {
			return OperatingPoint{Threshold: math.Inf(1)}
		}
		return curve[len(curve)-1]
	}
	at := len(c)
	for j > 0 {
		p, q := last(c[:i]), d[j-1]
		threshold := min(p.Threshold, q.Threshold)
		if i > 0 && p.Threshold == threshold {
			i--
		}
		if q.Threshold == threshold {
			j--
		}
		at--
		c[at] = OperatingPoint{threshold, p.TruePositives + q.TruePositives, p.FalsePositives + q.FalsePositives}
	}
	return append(c[:i], c[at:]...)
}

// Thin drops points, in place, as long as no step that it makes holds more than 1/steps of the
// positive weight or of the negative. At most 4·steps+1 are left.
func (c Curve) Thin(steps int) Curve {
	positives, negatives := c.Totals()
	kept := c[:0]
	var last OperatingPoint
	for i, p := range c {
		if i+1 == len(c) || (c[i+1].TruePositives-last.TruePositives)*float64(steps) > positives ||
			(c[i+1].FalsePositives-last.FalsePositives)*float64(steps) > negatives {
			kept, last = append(kept, p), p
		}
	}
	return kept
}
