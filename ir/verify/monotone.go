package verify

import (
	"context"
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bnb"
)

// Monotone decides a constraint for all pairs of valid rows on which given fires: see [Never]. The
// counterexample is such a pair, with the lower value of the input first.
//
// Rules play no part in probabilities. If the class has none, the claim is about the answer: a move of
// the input in the class's favour never takes that answer away.
func Monotone(ctx context.Context, net *ir.Net, given ir.Block, constraint ir.Monotone) (Result, error) {
	class, err := classNamed(net, constraint.Class)
	if err != nil {
		return Result{}, err
	}
	input := slices.IndexFunc(net.Inputs, func(in ir.Input) bool { return in.Name == constraint.Input })
	if input < 0 {
		return Result{}, fmt.Errorf("the net has no input %q", constraint.Input)
	} else if net.Inputs[input].Categorical() {
		return Result{}, fmt.Errorf("%q is categorical, so its values have no order", constraint.Input)
	}
	m := monotonicity{net, premiseNet(net, given), class, input, constraint.Decreasing, HasProbability(net, constraint.Class)}
	result := Result{Verdict: Proved}
	if !m.holdsPartByPart() {
		result = m.search(ctx)
	}
	return conclude(ctx, result, m.premise), nil
}

// HasProbability reports whether the net gives the class a probability.
func HasProbability(net *ir.Net, class string) bool {
	return net.Softmax != nil && slices.ContainsFunc(net.Neurons, func(n ir.Neuron) bool { return n.Name == class })
}

type monotonicity struct {
	net, premise     *ir.Net
	class, input     int
	decreasing       bool
	aboutProbability bool
}

// holdsPartByPart reports whether all that speaks for the class moves with the input, and all else against it.
func (m monotonicity) holdsPartByPart() bool {
	sources := trends(m.net, m.input)
	harms := func(b *ir.Block, class int) bool {
		if class == m.class == m.decreasing {
			return trendOf(b, sources)&rises != 0
		}
		return trendOf(b, sources)&falls != 0
	}
	for j := range m.net.Neurons {
		if harms(&m.net.Neurons[j].Block, j) {
			return false
		}
	}
	return m.aboutProbability || !slices.ContainsFunc(m.net.Rules, func(r ir.Rule) bool { return harms(&r.Block, r.Class) })
}

// search runs the net twice on one row, which has a second, more favourable value for the input.
func (m monotonicity) search(ctx context.Context) Result {
	name := m.net.Inputs[m.input].Name
	for slices.ContainsFunc(m.net.Inputs, func(in ir.Input) bool { return in.Name == name }) {
		name += "'"
	}
	renamed := func(net ir.Net) *ir.Net {
		net.Inputs = slices.Clone(net.Inputs)
		net.Inputs[m.input].Name = name
		return &net
	}
	p := bnb.New(m.net, renamed(*m.net), m.premise, renamed(*m.premise))
	before, after := p.Models[0], p.Models[1]
	both := holds(p.Models[2]).And(holds(p.Models[3]))
	moves := m.moves(p)
	cases := func(yield func(bnb.Case) bool) {
		for _, loss := range m.losses(p) {
			for _, move := range moves {
				if !yield(both.And(move).And(loss)) {
					return
				}
			}
		}
	}
	isBroken := func(row []float64) bool { return m.isBrokenBy(before.Row(row), after.Row(row)) }
	result := refute(ctx, p, cases, isBroken)
	if result.Verdict != Refuted {
		return result
	}
	// Any fall refutes the claim, but a reader needs one that shows in the printed digits.
	row := result.Rows[0]
	fall := func(row []float64) float64 { return m.probability(before.Row(row)) - m.probability(after.Row(row)) }
	for _, visible := range []float64{1e-3, 1e-6, 1e-12} {
		if !m.aboutProbability || fall(row) >= visible {
			break
		}
		query := ordinaryQuery(p, cases, func(row []float64) bool { return isBroken(row) && fall(row) >= visible })
		query.Budget *= 10
		if plainer, verdict := p.Search(ctx, query); verdict == bnb.Found {
			row = plainer
		}
	}
	result.Rows = [][]float64{before.Row(row), after.Row(row)}
	if m.decreasing {
		slices.Reverse(result.Rows)
	}
	return result
}

// moves returns the cases in which the second value is the more favourable. If only thresholds read the
// input, it is enough to cross one at a time, and then all dendrites cancel but those that test it.
func (m monotonicity) moves(p *bnb.Problem) (moves []bnb.Case) {
	low, high := m.input, len(p.Inputs)-1
	values := []bnb.Value{p.Models[0].Input(m.input), p.Models[1].Input(m.input)}
	if m.decreasing {
		low, high = high, low
		slices.Reverse(values)
	}
	steps := p.Steps(m.input)
	for i := range m.premise.Rules {
		if _, isBox := m.premise.Conditions(&m.premise.Rules[i].Block); !isBox { // it may leave out rows between two
			steps = nil
		}
	}
	if steps == nil {
		move := p.Exceeds(values[1:], values[:1])
		move.Bounds = []bnb.Bound{{Input: low, Interval: ir.Unbounded()}, {Input: high, Interval: ir.Unbounded()}}
		return []bnb.Case{move}
	}
	steps = slices.DeleteFunc(slices.Clone(steps), func(x float64) bool { return m.net.IsMissing(m.input, x) })
	at := func(input int, x float64) bnb.Bound {
		return bnb.Bound{Input: input, Interval: ir.Interval{Lo: x, Hi: x}}
	}
	for k := 1; k < len(steps); k++ {
		moves = append(moves, bnb.Case{Bounds: []bnb.Bound{at(low, steps[k-1]), at(high, steps[k])}})
	}
	return moves
}

// losses returns cases of which one holds wherever the class loses by the move. For its probability to
// fall, some rival must gain on it.
func (m monotonicity) losses(p *bnb.Problem) (losses []bnb.Case) {
	before, after := p.Models[0], p.Models[1]
	if m.aboutProbability {
		for rival := range m.net.Neurons {
			if rival != m.class {
				losses = append(losses, p.Exceeds([]bnb.Value{after.Score(rival), before.Score(m.class)}, []bnb.Value{before.Score(rival), after.Score(m.class)}))
			}
		}
		return losses
	}
	for _, has := range before.Answers(m.class) {
		for lacks := range casesOf(after, func(answer int) bool { return answer != m.class }) {
			losses = append(losses, p.Both(has, lacks))
		}
	}
	return losses
}
