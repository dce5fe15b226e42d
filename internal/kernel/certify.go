package kernel

import "math"

// radius is the largest r for which the answer is proved to hold while each numeric input moves
// by up to r, or with scaled by up to r times its scale. It bisects the bits of r.
func (q *inquiry) radius(scaled bool) float64 {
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
func (q *inquiry) bound(r float64, scaled bool) bool {
	n := q.net
	for i, legend := range q.legends {
		v, reach := q.slots[i], r
		if legend.Categories > 0 || math.IsNaN(q.x[i]) {
			reach = 0
		} else if scaled {
			reach = float64(r * legend.Scale)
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
func (q *inquiry) holds() bool {
	n := q.net
	for rule, class := range n.Rules {
		if int(class) == q.class && n.fires(rule, q.lower, q.upper) {
			return true
		}
		if int(class) != q.class && n.fires(rule, q.upper, q.lower) {
			return false
		}
	}
	drift := 0.0
	if n.Bytes != nil {
		drift = n.Bytes.drift(q.lower[n.BytesAt:], q.slots[n.BytesAt:], q.upper[n.BytesAt:])
	}
	least := 0.0 // of the answer's score
	if q.class < n.Neurons {
		if n.Bytes != nil {
			least = q.scores[q.class] - drift
		} else {
			least = n.value(n.neuron(q.class), q.lower, q.upper, math.Inf(-1), math.Inf(1))
		}
	}
	if n.Otherwise && least < 0 {
		return false
	}
	for j, score := range q.scores {
		limit := least
		if j < q.class { // it would win a tie
			limit = justBelow(least)
		}
		if j != q.class && q.mayExceed(j, score+drift, limit) {
			return false
		}
	}
	return true
}

func (q *inquiry) mayExceed(neuron int, drifted, limit float64) bool {
	if q.net.Bytes != nil {
		return drifted > limit
	}
	return q.net.value(q.net.neuron(neuron), q.upper, q.lower, limit, math.Nextafter(limit, math.Inf(1))) > limit
}

// drift bounds how far z can move in d1. By the triangle inequality, no score moves further.
func (b *ByteNet) drift(lower, s, upper []float64) float64 {
	if len(b.Knots) > 0 {
		var curved [3][MaxCurved]float64
		b.bend(lower[:b.Width], curved[0][:])
		b.bend(s[:b.Width], curved[1][:])
		b.bend(upper[:b.Width], curved[2][:])
		lower, s, upper = curved[0][:], curved[1][:], curved[2][:]
	}
	if b.Summed {
		var sums [3][8 * MaxChunks]float64
		denseBounds(b.Weights, lower[:b.Width], upper, sums[0][:b.Dim])
		denseSums(b.Weights, s[:b.Width], sums[1][:8*b.Chunks])
		denseBounds(b.Weights, upper[:b.Width], lower, sums[2][:b.Dim])
		lower, s, upper = sums[0][:], sums[1][:], sums[2][:]
	}
	total := uint64(0)
	for i, v := range s[:b.Dim] {
		total += max(byteOf(v)-byteOf(lower[i]), byteOf(upper[i])-byteOf(v))
	}
	return float64(total)
}
