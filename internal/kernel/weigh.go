package kernel

import (
	"cmp"
	"math"
	"slices"
)

// countMoves gives an input two moves, a scale down and a scale up, which are numbered 2·input and one
// more. A categorical one has a move to each code instead.
func countMoves(infos []InputInfo) int {
	count := 2 * len(infos)
	for _, info := range infos {
		count += info.Categories + bit(info.Categories > 0)
	}
	return count
}

// eachMove visits the moves that are valid and could matter, with the place for their margin.
func (q *explainer) eachMove(visit func(input int, value, key float64, margin *float64)) {
	recoded := q.recoded
	for i, info := range q.infos {
		if info.Unread {
			continue
		}
		for code := 0; code <= info.Categories && info.Categories > 0; code, recoded = code+1, recoded[1:] {
			visit(i, float64(code), float64(code)+CodeShift, &recoded[0])
		}
		for m := 2 * i; m < 2*i+2 && info.Categories == 0; m++ {
			if to := q.moves[m]; InRange(to) && !q.net.isGap(to) {
				visit(i, to, to, &q.margins[m])
			}
		}
	}
}

// weighAll writes each input's weight and move, and sorts them by weight. It asks for the margins that are NaN.
func (q *explainer) weighAll(influences []Influence, margin float64, marginAt func(input int, value, key float64) float64) {
	q.eachMove(func(input int, value, key float64, there *float64) {
		if math.IsNaN(*there) {
			*there = marginAt(input, value, key)
		}
		if in, fall := &influences[input], min(margin-*there, math.MaxFloat64); fall > in.Weight {
			in.Weight, in.Toward = fall, value
		}
	})
	slices.SortFunc(influences, func(a, b Influence) int {
		if a.Weight == b.Weight {
			return a.Input - b.Input
		}
		return cmp.Compare(b.Weight, a.Weight)
	})
}

// marginAt runs the net with another value and key for one input.
func (q *explainer) marginAt(input int, value, key float64) float64 {
	s, keyAt := q.lower, q.net.KeysAt+input
	s[keyAt], s[input] = key, value
	q.net.runSteps(s)
	for i := 0; i < len(q.net.RuleSteps) && q.rule >= 0; i++ {
		q.net.run(&q.net.RuleSteps[i], s, s)
	}
	margin := q.margin(s, q.otherScores)
	s[keyAt], s[input] = q.slots[keyAt], q.slots[input]
	return margin
}
