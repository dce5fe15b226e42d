package kernel

import (
	"cmp"
	"math"
	"slices"
)

// A numeric input has two moves, a scale down and a scale up, which are numbered 2·input and one more.
// A net of more than maxNarrow inputs works out the margins after all of them at once, if it can,
// since to run it again for each would take time in the square of its inputs.
const maxNarrow = 256

// weighAll writes each input's value, weight and move, and sorts them by weight.
func (q *explainer) weighAll(influences []Influence, margin float64) {
	n := q.net
	for i, info := range q.infos {
		q.moves[2*i], q.moves[2*i+1] = q.slots[i]-info.Scale, q.slots[i]+info.Scale
	}
	copy(q.lower, q.slots)
	known := false
	switch {
	case n.Inputs <= maxNarrow:
	case q.rule >= 0:
		known = q.maximaAfterMoves(n.Nodes[q.rule:][:1], -1, 0, q.margins, q.spare)
	default:
		known = q.model.marginsAfterMoves(*q) // a pointer would move q to the heap
	}
	for i, info := range q.infos {
		in := &influences[i]
		in.Value, in.Toward = q.slots[i], q.slots[i]
		try := func(to, marginThere float64) {
			if fall := min(margin-marginThere, math.MaxFloat64); fall > in.Weight {
				in.Weight, in.Toward = fall, to
			}
		}
		for code := 0; code <= info.Categories && info.Categories > 0 && !info.Unread; code++ {
			try(float64(code), q.marginAt(i, float64(code), float64(code)+CodeShift))
		}
		for m := 2 * i; m < 2*i+2 && info.Categories == 0 && !info.Unread; m++ {
			switch to := q.moves[m]; {
			case !InRange(to) || n.isGap(to):
			case known && !math.IsNaN(q.margins[m]):
				try(to, q.margins[m])
			default:
				try(to, q.marginAt(i, to, to))
			}
		}
	}
	slices.SortFunc(influences, func(a, b Influence) int {
		if a.Weight == b.Weight {
			return a.Input - b.Input
		}
		return cmp.Compare(b.Weight, a.Weight)
	})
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

// marginAt runs the net with another value and key for one input.
func (q *explainer) marginAt(input int, value, key float64) float64 {
	s, keyAt := q.lower, q.net.KeysAt+input
	s[keyAt], s[input] = key, value
	q.net.runSteps(s)
	margin := q.margin(s, q.otherScores)
	s[keyAt], s[input] = q.slots[keyAt], q.slots[input]
	return margin
}
