package boost

import (
	"slices"
)

// A teacher is a blend of committees: too large and slow to ship, but as accurate as can be had.
type teacher struct {
	*data
	folds      [][]int32 // that its boosters held out, in their order
	committees []*committee
	shares     []float64  // of each committee's departure from the priors
	final      [][]forest // by committee: the forests that teach
}

// byRow lays the first rows of scores, which are by class, out one after another.
func byRow(scores [][]float32, rows int) []float32 {
	flat := make([]float32, 0, rows*len(scores))
	for r := range rows {
		for class := range scores {
			flat = append(flat, scores[class][r])
		}
	}
	return flat
}

// held returns the blend's scores on the folds' rows, each from the forests that did not see it.
func (t *teacher) held() [][]float32 {
	scores := t.baseline(len(t.committees[0].held[0]))
	for i, c := range t.committees {
		for class := range scores {
			addScaled(scores[class], c.held[class], float32(t.shares[i]))
		}
	}
	return scores
}

// baseline returns the part of the blend's scores that the committees leave to the priors.
func (t *teacher) baseline(rows int) [][]float32 {
	bases := make([]float32, t.classes)
	addScaled(bases, t.priors(t.weights), float32(1-sum(t.shares)))
	return level(bases, rows)
}

// heldLoss is the blend's mean log-loss on the folds' rows.
func (t *teacher) heldLoss() (loss float64) {
	rows := slices.Concat(t.folds...)
	s := newSoftmax(t.held())
	for i, r := range rows {
		loss += float64(float64(t.weights[r]) * s.loss(int(t.labels[r]), i))
	}
	return loss / sum(gather(t.weights, rows))
}

// blend finds the committees' shares on the held-out rows, which also calibrates the teacher. A
// penalty keeps them near equal where those rows say little.
func (t *teacher) blend() {
	const penalty = 10
	equal, rows := 1/float64(len(t.committees)), float64(len(t.committees[0].held[0]))
	t.shares = filled(len(t.committees), equal)
	cost := func() float64 {
		cost := float64(t.heldLoss() * rows)
		for _, share := range t.shares {
			cost += float64(penalty * square(share-equal))
		}
		return cost
	}
	best := cost()
	// A move takes from one share and gives to another, or scales them all.
	try := func(move func(shares []float64)) bool {
		before := slices.Clone(t.shares)
		move(t.shares)
		if now := cost(); now < best && slices.Min(t.shares) >= 0 {
			best = now
			return true
		}
		t.shares = before
		return false
	}
	for _, step := range []float64{0.16, -0.16, 0.04, -0.04} {
		for i := 1; i < len(t.shares); i++ {
			for try(func(shares []float64) { shares[0], shares[i] = shares[0]-step, shares[i]+step }) {
			}
		}
		for try(func(shares []float64) { addScaled(shares, shares, step/2) }) {
		}
	}
}
