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
