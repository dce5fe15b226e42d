package prune

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// visibleScores returns the interval in which a change of score shows in the net's probabilities or
// memberships, or nil if there are none to keep.
func visibleScores(net *ir.Net, keep Keep) *ir.Interval {
	switch {
	case keep == Answers && net.Softmax != nil:
		return new(ir.Unbounded())
	case keep == Answers && net.Membership != nil:
		return &ir.Interval{Lo: net.Membership.Lo, Hi: net.Membership.Hi}
	}
	return nil
}

// holdWithin returns the constraints under which a score, clamped to the interval, stays as it is.
func holdWithin(visible ir.Interval, row []float64, score float64) (constraints []constraint) {
	if score > visible.Lo {
		constraints = append(constraints, constraint{row, min(score, visible.Hi), true})
	}
	if score < visible.Hi {
		constraints = append(constraints, constraint{row, ir.Above(max(score, visible.Lo)), false})
	}
	return constraints
}

// readouts returns what a row keeps beside its answer when a sum loses a weight. Probabilities are
// rounded to three decimals: unlike a tolerance, that does not let them drift with each pruning.
func readouts(net *ir.Net, keep Keep, scores []float64) (kept []float64) {
	if keep == Answers && net.Softmax != nil {
		kept = slices.Clone(scores)
		kernel.Softmax(kept, net.Softmax.Scale, net.Softmax.Offsets)
		for j, p := range kept {
			kept[j] = math.Round(1000 * p)
		}
	}
	if m := net.Membership; keep == Answers && m != nil {
		for _, score := range scores {
			kept = append(kept, min(max(score, m.Lo), m.Hi))
		}
	}
	return kept
}
