package metric

import (
	"math"
	"slices"
)

// softmax turns base-2 logits, times scale, into probabilities.
func softmax(out []float64, logits []float32, scale float64) {
	const negligible = -30
	top, sum := slices.Max(logits), 0.0
	for c, logit := range logits {
		out[c] = 1.0 / (1 << -negligible)
		if power := float64(logit-top) * scale; power > negligible {
			out[c] = exp2(power)
		}
		sum += out[c]
	}
	for c := range out {
		out[c] /= sum
	}
}

// bestScale returns the factor on held-out logits that gives the least cross-entropy. A prior with its
// peak at ½ adds doubt·scale - trust·ln(scale), or a few rows would ask for certainty, or for none at all.
func bestScale(logits []float32, labels []int32) float64 {
	const doubt, trust = 4, 2
	if len(logits) == len(labels) {
		return 1 // there are no rows, or one class
	}
	classes := len(logits) / len(labels)
	p, scale := make([]float64, classes), 1.0
	for range 12 {
		slope, curvature := doubt-trust/scale, trust/(math.Ln2*scale*scale)
		for i, label := range labels {
			row := logits[i*classes:][:classes]
			softmax(p, row, scale)
			var mean, square float64
			for c, logit := range row {
				lead := float64(logit - row[label])
				mean, square = mean+float64(p[c]*lead), square+float64(p[c]*lead*lead)
			}
			slope += mean
			curvature += square - float64(mean*mean)
		}
		// Newton's step, held to a factor of two.
		next := min(max(scale-slope/(math.Ln2*curvature), scale/2), 2*scale)
		settled := next > 0.99*scale && next < 1.01*scale
		if scale = next; settled {
			break
		}
	}
	return scale
}

// biases returns what to add to each class's logits so that, on average, its probability is its share
// of the labels. A margin and the attraction both tilt that. Where the rows leave it open, it stays near 0.
func biases(logits []float32, labels []int32, scale float64) []float64 {
	const prior, rounds = 2, 4 // the prior counts as so many rows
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
			softmax(p, row, scale)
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
		bits := max(log2(weight)-log2(slices.Max(weights)), -widest)
		shifts, offsets = append(shifts, bits/scale), append(offsets, -bits*math.Ln2)
	}
	m.shift(shifts)
	return offsets
}
