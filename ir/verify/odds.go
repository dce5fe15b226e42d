package verify

import (
	"math"
	"slices"
)

// isBrokenBy reports whether two rows, which differ in the input alone, are a counterexample.
func (m monotonicity) isBrokenBy(before, after []float64) bool {
	from, to := before[m.input], after[m.input]
	if m.net.IsMissing(m.input, from) || m.net.IsMissing(m.input, to) || from == to || to < from != m.decreasing ||
		!meets(m.premise, before) || !meets(m.premise, after) {
		return false
	}
	was, scoresBefore := m.net.Evaluate(before)
	is, scoresAfter := m.net.Evaluate(after)
	if !m.aboutProbability {
		return was == m.class && is != m.class
	}
	// The odds against the class are the sum of its rivals' odds. Each changes by a share of its higher
	// value, and those are kept as logarithms, which do not overflow.
	var logOdds, shares []float64
	for k := range scoresBefore {
		gain := (scoresAfter[k] - scoresBefore[k]) + (scoresBefore[m.class] - scoresAfter[m.class])
		if gain != 0 {
			logOdds = append(logOdds, max(m.logOdds(k, scoresBefore), m.logOdds(k, scoresAfter)))
			shares = append(shares, math.Copysign(math.Expm1(-m.net.Softmax.Scale*math.Abs(gain)), gain))
		}
	}
	var total, size float64
	for k, share := range shares {
		change := share * math.Exp(logOdds[k]-slices.Max(logOdds))
		total, size = total+change, size+math.Abs(change)
	}
	return total > 1e-13*size // where rivals trade places, what is left is rounding
}

// logOdds compares the probability of neuron k with that of the class.
func (m monotonicity) logOdds(k int, scores []float64) float64 {
	softmax := m.net.Softmax
	logOdds := softmax.Scale * (scores[k] - scores[m.class])
	if len(softmax.Offsets) > 0 {
		logOdds += softmax.Offsets[k] - softmax.Offsets[m.class]
	}
	return logOdds
}

func (m monotonicity) probability(row []float64) float64 {
	_, scores := m.net.Evaluate(row)
	total := 0.0
	for k := range scores {
		total += math.Exp(m.logOdds(k, scores))
	}
	return 1 / total
}
