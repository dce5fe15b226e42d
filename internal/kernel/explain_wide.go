package kernel

import "math"

// A wideModel is a Model with what ExplainWide needs. Generated code for a narrow net lacks that.
type wideModel interface {
	// marginsAfterMoves writes those of q.margins and q.recoded that it can find sooner than by scoring
	// each move, and leaves the rest NaN. If it reports false, none of q.margins counts.
	marginsAfterMoves(q explainer) bool
}

// ExplainWide is Explain for a net with so many moves that to run it again for each would take time in
// the square of its size. Weights may differ by the rounding of long sums.
func (n *Net) ExplainWide(model Model, x []float64, infos []InputInfo, scratch []float64, influences []Influence) Explanation {
	q, e := n.study(model, x, infos, scratch, influences)
	if e.Class < 0 {
		return e
	}
	if !q.marginsAtOnce() {
		setNaN(q.margins)
	}
	t := q.newTrace()
	q.weighAll(influences, e.Margin, func(input int, value, key float64) float64 {
		t.move(input, value, key)
		return q.margin(t.s, q.otherScores)
	})
	return e
}

// marginsAtOnce works on a copy of q, which keeps q off the heap and gives the spare floats back.
func (q explainer) marginsAtOnce() bool {
	if q.rule < 0 {
		return q.model.(wideModel).marginsAfterMoves(q)
	}
	moved := q.separateMoves(0)
	return moved.maximaAfterMoves(q.net.Nodes[q.rule:][:1], -1, q.margins, q.spare)
}

// subtractRivals makes margins of the answer's scores in q.margins, given the best of the other neurons'.
func (q *explainer) subtractRivals(rivals []float64) {
	for m, rival := range rivals {
		if math.IsInf(rival, -1) || rival < 0 && q.net.Otherwise && q.class != q.net.OtherwiseClass {
			rival = 0
		}
		q.margins[m] -= rival
	}
}
