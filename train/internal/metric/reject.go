package metric

import (
	"math"
	"slices"
)

const (
	accepted       = 0.967 // the share of new rows, like the training rows, that a net aims not to reject
	acceptedOfEach = 0.8   // the share of each class's training rows that it must not
	leeway         = 0.1   // in bits, for the rounding to bytes
)

// A distribution is where a model's best scores lie on its own training rows. Models differ in their scales,
// but the amount by which new rows fall short, in these terms, carries over from one to another.
type distribution struct{ median, spread float32 }

func bestScores(logits []float32, classes int) []float32 {
	var scores []float32
	for row := range slices.Chunk(logits, classes) {
		scores = append(scores, slices.Max(row))
	}
	return scores
}

func quantile(values []float32, level float64) float32 {
	slices.Sort(values)
	return values[int(math.Round(level*float64(len(values)-1)))]
}

func (m *model) scoreDistribution(data *matrix, rows []int32) distribution {
	scores := bestScores(m.logits(data, rows), data.classes)
	median := quantile(scores, 0.5)
	return distribution{median, max(median-quantile(scores, 0.05), leeway)}
}

// anomalyScores is how many spreads below the median each row's best score lies.
func (u distribution) anomalyScores(logits []float32, classes int) []float32 {
	scores := bestScores(logits, classes)
	for i, score := range scores {
		scores[i] = (u.median - score) / u.spread
	}
	return scores
}

// setThreshold moves all radii alike, so that no neuron fires for a row that is more anomalous than nearly all
// held-out rows were. A rare class could lie below that threshold as a whole, so most of each must clear it too.
func (m *model) setThreshold(data *matrix, rows, sample []int32, heldOut []float32) {
	limit := float32(1)
	if len(heldOut) > 0 {
		limit = max(limit, quantile(heldOut, accepted))
	}
	u := m.scoreDistribution(data, sample)
	threshold := u.median - float32(limit*u.spread)
	for _, group := range data.byClass(rows) {
		scores := bestScores(m.logits(data, first(256, group)), data.classes)
		threshold = min(threshold, quantile(scores, 1-acceptedOfEach)-leeway)
	}
	m.shift(slices.Repeat([]float64{float64(-threshold)}, data.classes))
}
