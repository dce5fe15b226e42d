package kernel

import "math"

// Softmax turns scores into probabilities in proportion to exp(scale·score + offset), in place.
// Offsets may be empty. NaN scores stay so.
func Softmax(scores []float64, scale float64, offsets []float64) {
	if math.IsNaN(scores[0]) {
		return
	}
	// Each greatest value is subtracted first, so that nothing overflows.
	top := greatest(scores)
	for j := range scores {
		scores[j] = float64(scale * (scores[j] - top))
	}
	for j, offset := range offsets {
		scores[j] += offset
	}
	top = greatest(scores)
	total := 0.0
	for j := range scores {
		scores[j] = Exp(scores[j] - top)
		total += scores[j]
	}
	for j := range scores {
		scores[j] /= total
	}
}

func greatest(values []float64) float64 {
	top := values[0]
	for _, v := range values[1:] {
		top = max(top, v)
	}
	return top
}

// Memberships turns scores into memberships that rise from 0 at lo to 1 at hi, in place.
func Memberships(scores []float64, lo, hi float64) {
	for j, score := range scores {
		scores[j] = min(max((score-lo)/(hi-lo), 0), 1)
	}
}

// Recall copies the pattern that a class stores, and reports whether it has one.
func Recall[Value uint8 | float64](patterns []Value, class int, pattern []float64) bool {
	if class < 0 || class >= len(patterns)/len(pattern) {
		return false
	}
	for i, v := range patterns[class*len(pattern):][:len(pattern)] {
		pattern[i] = float64(v)
	}
	return true
}
