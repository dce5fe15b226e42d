package kernel

import (
	"math"
	"slices"
)

// radius is the largest r for which the answer is proved to hold while each numeric input moves
// by up to r, or with scaled by up to r times its scale. It bisects the bits of r.
func (q *explainer) radius(scaled bool) float64 {
	good, bad := uint64(0), math.Float64bits(2*maxMagnitude)
	for bad-good > 1 {
		middle := good + (bad-good)/2
		if q.bound(math.Float64frombits(middle), scaled) && q.holds() {
			good = middle
		} else {
			bad = middle
		}
	}
	return math.Float64frombits(good)
}

// bound bounds the slots over the rows within r, and reports whether all those rows are valid and
// have the same gaps.
func (q *explainer) bound(r float64, scaled bool) bool {
	n := q.net
	copy(q.lower, q.slots[:n.KeysAt+n.Inputs])
	copy(q.upper, q.slots[:n.KeysAt+n.Inputs])
	for i, info := range q.infos {
		v, reach := q.x[i], r
		if info.Categories > 0 || n.isGap(v) {
			continue
		}
		if scaled {
			reach = float64(r * info.Scale)
		}
		lo, hi := -roundedUp(-v, reach), roundedUp(v, reach)
		for _, sentinel := range n.Sentinels {
			if lo <= sentinel && sentinel <= hi {
				return false
			}
		}
		if !InRange(lo) || !InRange(hi) {
			return false
		}
		q.lower[i], q.lower[n.KeysAt+i], q.upper[i], q.upper[n.KeysAt+i] = lo, lo, hi, hi
	}
	for _, steps := range [2][]Step{n.Steps, n.RuleSteps} {
		for i := range steps {
			n.run(&steps[i], q.lower, q.upper)
			n.run(&steps[i], q.upper, q.lower)
		}
	}
	return true
}

// isGap reports whether the value of a numeric input is missing.
func (n *Net) isGap(v float64) bool { return math.IsNaN(v) || slices.Contains(n.Sentinels, v) }

// roundedUp is v+reach, or the next float if that was rounded down.
func roundedUp(v, reach float64) float64 {
	if sum := v + reach; sum-v >= reach {
		return sum
	}
	return math.Nextafter(v+reach, math.Inf(1))
}

// holds reports whether the bounds on the slots leave only one answer.
func (q *explainer) holds() bool {
	n := q.net
	for rule, class := range n.Rules {
		if int(class) == q.class && n.fires(rule, q.lower, q.upper) {
			return true
		}
		if int(class) != q.class && n.fires(rule, q.upper, q.lower) {
			return false
		}
	}
	if q.neuron < 0 {
		return false
	}
	q.model.scoreBounds(q.neuron, q.lower, q.slots, q.upper, q.scores, q.otherScores)
	least := 0.0 // of the answer's score
	if q.neuron < n.Neurons {
		least = q.otherScores[q.neuron]
	}
	if n.Otherwise && least < 0 {
		return false
	}
	for j, most := range q.otherScores {
		if j != q.neuron && (most > least || most == least && j < q.neuron) {
			return false
		}
	}
	return true
}
