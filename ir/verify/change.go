package verify

import (
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bnb"
)

// The bounds on work for one row, in steps of about a nanosecond: to find some change, and for each try at a smaller one.
const (
	changeWork  = 300e6
	improveWork = 3e6
)

// A Changer finds counterfactuals: small changes to some inputs that give a row another answer.
// It is safe for concurrent use.
type Changer struct {
	problem *bnb.Problem
	inputs  []int
	cases   map[int][]bnb.Case // by answer
}

// NewChanger returns a changer that may change these inputs of the net.
func NewChanger(net *ir.Net, inputs []int) *Changer {
	c := &Changer{problem: bnb.New(net), inputs: inputs, cases: map[int][]bnb.Case{}}
	for answer := range net.Classes() {
		c.cases[answer] = c.problem.Models[0].Answers(answer)
	}
	return c
}

// Change tests the claim that a row keeps its answer whatever values the inputs take. With Refuted
// it returns the changed row. That makes no value missing. If it can, it stays in the inputs' ranges,
// and leads to a neuron's class. An invalid row has no answer to change.
//
// The size of a change counts each number in its input's scale, and 1 for another category.
// The result is small, but may not be the smallest. The work is bounded, so it may be Undecided.
func (c *Changer) Change(ctx context.Context, row []float64) ([]float64, Verdict) {
	net := c.problem.Models[0].Net
	s := changeSearch{Changer: c, ctx: ctx, start: slices.Clone(row)}
	if s.answer, _ = net.Evaluate(row); s.answer == ir.Invalid {
		return nil, Proved
	}
	for i, in := range net.Inputs {
		if net.IsMissing(i, row[i]) {
			s.start[i] = math.NaN()
		} else if in.Categorical() {
			s.start[i] = float64(in.Code(row[i]))
		}
	}
	var verdict bnb.Verdict
	for _, s.limits = range []limits{{true, len(net.Neurons)}, {true, len(c.cases)}, {false, len(c.cases)}} {
		if verdict = s.try(c.inputs, math.Inf(1), changeWork); verdict == bnb.Found {
			break
		}
	}
	if verdict == bnb.None {
		return nil, Proved
	} else if verdict == bnb.Unknown {
		return nil, Undecided
	}
	if len(c.inputs) > 1 {
		for k := range c.inputs {
			s.try(c.inputs[k:k+1], s.size, improveWork)
		}
	}
	// Bisect on how far any one input may move.
	for tooNear, enough, tries := 0.0, s.size, 0; tries < 5; tries++ {
		if radius := (tooNear + enough) / 2; s.try(c.inputs, radius, improveWork) == bnb.Found {
			enough = min(radius, s.size)
		} else {
			tooNear = radius
		}
	}
	return s.best, Refuted
}

// limits keep a change to the kind that a person can use.
type limits struct {
	inRange bool // no input leaves its range in training
	answers int  // the new answer is one of the first so many
}

type changeSearch struct {
	*Changer
	ctx    context.Context
	start  []float64
	answer int
	limits

	best []float64
	size float64
}

// try looks for a change in which these inputs move by at most radius each, and keeps it if it is the smallest.
func (s *changeSearch) try(free []int, radius float64, budget int64) bnb.Verdict {
	p, net := s.problem, s.problem.Models[0].Net
	query := bnb.Query{Start: s.start, Budget: budget, Confirm: func(row []float64) bool {
		answer, _ := net.Evaluate(row)
		return answer != s.answer && answer != ir.Invalid
	}}
	// The radius bounds the cases and not the query, so that a number may be rounded beyond it.
	query.Bounds = s.bounds(free, math.Inf(1))
	near := bnb.Case{Bounds: s.bounds(free, radius)}
	query.Cases = func(yield func(bnb.Case) bool) {
		for answer := range s.answers {
			for _, c := range s.cases[answer] {
				if answer != s.answer && !yield(c.And(near)) {
					return
				}
			}
		}
	}
	row, verdict := p.Search(s.ctx, query)
	if verdict == bnb.Found {
		if size := s.sizeOf(row); s.best == nil || size < s.size {
			s.best, s.size = row, size
		}
	}
	return verdict
}

func (s *changeSearch) bounds(free []int, radius float64) (bounds []bnb.Bound) {
	for i, x := range s.start {
		in, bound := &s.problem.Inputs[i], bnb.Bound{Input: i, Interval: ir.Interval{Lo: x, Hi: x}}
		switch jumps := math.IsNaN(x) || in.Categorical(); {
		case !slices.Contains(free, i) || jumps && radius < 1:
		case math.IsNaN(x):
			continue // it may also stay missing
		case jumps:
			bound.Interval = ir.Unbounded()
		default:
			bound.Lo, bound.Hi = x-radius*s.problem.Scale(i), x+radius*s.problem.Scale(i)
			if in.Range != nil && s.inRange {
				bound.Lo, bound.Hi = max(bound.Lo, min(in.Range.Lo, x)), min(bound.Hi, max(in.Range.Hi, x))
			}
		}
		bounds = append(bounds, bound)
	}
	return bounds
}

func (s *changeSearch) sizeOf(row []float64) (size float64) {
	for _, i := range s.inputs {
		switch from, to := s.start[i], row[i]; {
		case from == to || math.IsNaN(to):
		case math.IsNaN(from) || s.problem.Inputs[i].Categorical():
			size++
		default:
			size += math.Abs(to-from) / s.problem.Scale(i)
		}
	}
	return size
}
