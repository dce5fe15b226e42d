package metric

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/heldout"
)

// biases returns what to add to each class's logits so that, on average, its probability is its share
// of the labels. A margin and the attraction both tilt that. Where the rows leave it open, it stays near 0.
func biases(logits []float32, labels []int32, scale float64, rounds int) []float64 {
	const prior = 2 // it counts as so many rows
	// At a smaller scale, a slight bias in probability would overrule all that the model has learned.
	scale = max(scale, 0.5)
	classes := len(logits) / len(labels)
	bias, p, row := make([]float64, classes), make([]float64, classes), make([]float32, classes)
	for range rounds {
		slope, curvature := make([]float64, classes), make([]float64, classes)
		for i, label := range labels {
			for c := range row {
				row[c] = logits[i*classes+c] + float32(bias[c]/scale)
			}
			heldout.Softmax(p, row, scale)
			slope[label]--
			for c, share := range p {
				slope[c] += share
				curvature[c] += float64(share * (1 - share))
			}
		}
		// The classes step at once, so each takes a little less than Newton's step.
		for c := range bias {
			step := (slope[c] + float64(prior*bias[c])) / (curvature[c] + 2*prior)
			bias[c] -= float64(0.75 * min(max(step, -1), 1))
		}
	}
	for c := range bias {
		bias[c] /= scale
	}
	return bias
}

// shift adds to the radii of each class.
func (m *model) shift(by []float64) {
	for c, amount := range by {
		radii := m.class(c).Radius
		for k := range radii {
			radii[k] += float32(amount)
		}
	}
}

// applyClassWeights makes the best score that of the greatest weight times probability. It returns the offsets,
// in natural logarithms, that take the weights out of the probabilities again.
func (m *model) applyClassWeights(weights []float64, scale float64) (offsets []float64) {
	// A class with more than this lead, in bits, always wins anyway.
	const widest = 64
	var shifts []float64
	for _, weight := range weights {
		bits := max(heldout.Log2(weight)-heldout.Log2(slices.Max(weights)), -widest)
		shifts, offsets = append(shifts, bits/scale), append(offsets, -bits*math.Ln2)
	}
	m.shift(shifts)
	return offsets
}
