package kernel

import "math"

// A TileNet computes its neurons as nodes, which can hold any lattice block.
type TileNet struct {
	Net *Net

	// Exhaustive, if not 0, is the first of a run of nodes, one for each neuron: all its boxes, or
	// with UpperBounds all its holes. They are so few that to compute all is faster than to search.
	// The last slots are then for the scores.
	Exhaustive int

	UpperBounds int // if not 0, the first of a run of slots that bound the neurons' scores from above
}

// Classify implements [Model].
func (t *TileNet) Classify(x, s []float64) int {
	n := t.Net
	if class, done := n.decide(x, s); done {
		return class
	}
	if scores := s[max(0, n.Slots-n.Neurons):n.Slots]; t.Exhaustive > 0 && t.scoreExhaustively(s, scores) {
		return n.bestOf(scores)
	}
	return t.search(s)
}

// Scores implements [Model].
func (t *TileNet) Scores(x, s, scores []float64) {
	if t.Net.fill(x, s) {
		t.score(s, scores)
	} else {
		setNaN(scores)
	}
}

func (t *TileNet) score(s, scores []float64) {
	if t.Exhaustive > 0 && t.scoreExhaustively(s, scores) {
		return
	}
	for j := range scores {
		scores[j] = t.Net.exact(t.neuron(j), s)
	}
}

func (t *TileNet) neuron(j int) *Node { return &t.Net.Nodes[len(t.Net.Rules)+j] }

// search starts from the neuron with the highest upper bound, whose score then rules out most others.
func (t *TileNet) search(s []float64) int {
	n := t.Net
	class, best := n.Neurons, math.Inf(-1)
	if n.Otherwise {
		best = 0
	}
	first := 0
	if t.UpperBounds > 0 {
		first = highest(s[t.UpperBounds:][:n.Neurons])
	}
	for i := 0; i < n.Neurons; i++ {
		j := first + i - n.Neurons*bit(first+i >= n.Neurons)
		if t.UpperBounds > 0 && s[t.UpperBounds+j] < best {
			continue
		}
		alpha := best
		if j < class { // it would win a tie
			alpha = justBelow(best)
		}
		if score := n.value(t.neuron(j), s, s, alpha, math.Inf(1)); score > alpha {
			class, best = j, score
		}
	}
	if class == n.Neurons {
		return n.OtherwiseClass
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

// scoreExhaustively writes all scores at once, if the processor has a routine for that.
func (t *TileNet) scoreExhaustively(s, scores []float64) bool {
	if !t.Net.maxima(t.Net.Nodes[t.Exhaustive:][:len(scores)], s, scores) {
		return false
	}
	for j := 0; j < len(scores) && t.UpperBounds > 0; j++ {
		scores[j] = min(s[t.UpperBounds+j], -scores[j])
	}
	return true
}
