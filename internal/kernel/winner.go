package kernel

import "math"

// bestNeuron starts from the neuron with the highest ceiling, whose score then rules out most others.
func (n *Net) bestNeuron(s []float64) int {
	class, best := n.Neurons, math.Inf(-1)
	if n.Otherwise {
		best = 0
	}
	first := 0
	if n.Ceilings > 0 {
		first = highest(s[n.Ceilings:][:n.Neurons])
	}
	for i := 0; i < n.Neurons; i++ {
		j := first + i - n.Neurons*bit(first+i >= n.Neurons)
		if n.Ceilings > 0 && s[n.Ceilings+j] < best {
			continue
		}
		floor := best
		if j < class { // it would win a tie
			floor = justBelow(best)
		}
		if score := n.value(n.neuron(j), s, s, floor, math.Inf(1)); score > floor {
			class, best = j, score
		}
	}
	return class
}

// highest returns the index of a largest value, or of one within 2⁻³⁶ of it. It has no branches.
func highest(values []float64) int {
	const indexBits = 1<<16 - 1
	best := int64(math.MinInt64)
	for i, v := range values {
		best = max(best, rank(v)&^indexBits|int64(i))
	}
	return int(best & indexBits)
}

func justBelow(v float64) float64 { return math.Nextafter(v, math.Inf(-1)) }

// sweep writes all scores at once, if the processor has a kernel for that.
func (n *Net) sweep(s, scores []float64) bool {
	if !n.maxima(n.Parts[n.Sweep:][:len(scores)], s, scores) {
		return false
	}
	for j := 0; j < len(scores) && n.Ceilings > 0; j++ {
		scores[j] = min(s[n.Ceilings+j], -scores[j])
	}
	return true
}

func (n *Net) bestOf(scores []float64) int {
	class, best := n.Neurons, int64(math.MinInt64)
	if n.Otherwise {
		best = -1
	}
	for j, score := range scores {
		class += (j - class) & -bit(rank(score) > best)
		best = max(best, rank(score))
	}
	return class
}

// rank orders as v does. Integers can be chosen between without a branch.
func rank(v float64) int64 {
	bits := int64(math.Float64bits(v))
	return (bits&math.MaxInt64 ^ bits>>63) - bits>>63
}

func unrank(r int64) float64 {
	return math.Float64frombits(uint64(max(r, -r) | r&math.MinInt64))
}
