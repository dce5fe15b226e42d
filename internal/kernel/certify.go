package kernel

import "math"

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

// bound bounds the slots over the rows within r, and reports whether all those rows are valid.
func (q *explainer) bound(r float64, scaled bool) bool {
	n := q.net
	for i, info := range q.infos {
		v, reach := q.slots[i], r
		if info.Categories > 0 || math.IsNaN(q.x[i]) {
			reach = 0
		} else if scaled {
			reach = float64(r * info.Scale)
		}
		q.lower[i], q.upper[i] = -roundedUp(-v, reach), roundedUp(v, reach)
	}
	if !Valid(q.lower[:n.Inputs]) || !Valid(q.upper[:n.Inputs]) {
		return false
	}
	for i := range n.Steps {
		n.run(&n.Steps[i], q.lower, q.upper)
		n.run(&n.Steps[i], q.upper, q.lower)
	}
	return true
}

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
	q.model.scoreBounds(q.class, q.lower, q.slots, q.upper, q.scores, q.otherScores)
	least := 0.0 // of the answer's score
	if q.class < n.Neurons {
		least = q.otherScores[q.class]
	}
	if n.Otherwise && least < 0 {
		return false
	}
	for j, most := range q.otherScores {
		if j != q.class && (most > least || most == least && j < q.class) {
			return false
		}
	}
	return true
}
