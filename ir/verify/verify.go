// Package verify proves or refutes claims about what a net answers, for every valid row.
//
// A proof holds for the float64 arithmetic of [ir.Net.Evaluate], and that evaluator has confirmed every
// counterexample. A search goes on until it decides or its context ends, so give that a deadline.
package verify

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bnb"
)

// A Verdict says what became of a claim.
type Verdict uint8

// The verdicts.
const (
	Undecided Verdict = iota // the context ended first
	Proved
	Refuted
)

// A Result is a verdict and, with Refuted, the counterexample.
type Result struct {
	Verdict Verdict
	Rows    [][]float64 // one row, or two for [Monotone]

	// Vacuous reports that the claim is proved only because no valid row meets its premise.
	Vacuous bool
}

// Never decides whether the net gives this answer to no valid row on which given fires.
//
// Given reads the net's definitions, and may be empty. In it, a missing value satisfies no comparison.
func Never(ctx context.Context, net *ir.Net, given ir.Block, class string) (Result, error) {
	return answers(ctx, net, given, class, false)
}

// Always decides whether the net gives this answer to every valid row on which given fires: see [Never].
func Always(ctx context.Context, net *ir.Net, given ir.Block, class string) (Result, error) {
	return answers(ctx, net, given, class, true)
}

func answers(ctx context.Context, net *ir.Net, given ir.Block, name string, always bool) (Result, error) {
	class, err := classNamed(net, name)
	if err != nil {
		return Result{}, err
	}
	premise := premiseNet(net, given)
	p := bnb.New(net, premise)
	refutes := func(answer int) bool { return answer != ir.Invalid && (answer == class) != always }
	cases := func(yield func(bnb.Case) bool) {
		for c := range casesOf(p.Models[0], refutes) {
			if !yield(holds(p.Models[1]).And(c)) {
				return
			}
		}
	}
	result := refute(ctx, p, cases, func(row []float64) bool {
		answer, _ := net.Evaluate(row)
		return refutes(answer) && meets(premise, row)
	})
	return conclude(ctx, result, premise), nil
}

// conclude notes whether a proof is vacuous, and makes a plain gap of each sentinel in a counterexample.
func conclude(ctx context.Context, result Result, premise *ir.Net) Result {
	result.Vacuous = result.Verdict == Proved && vacuous(ctx, premise)
	for _, row := range result.Rows {
		for i, x := range row {
			if premise.IsMissing(i, x) {
				row[i] = math.NaN()
			}
		}
	}
	return result
}

func classNamed(net *ir.Net, name string) (int, error) {
	class := slices.Index(net.Classes(), name)
	if class < 0 {
		const most = 12
		classes := net.Classes()
		if len(classes) > most {
			classes = append(classes[:most], "…")
		}
		return 0, fmt.Errorf("the net has no class %q; it has %s", name, strings.Join(classes, ", "))
	}
	return class, nil
}

// casesOf yields the cases in which a net gives one of the chosen answers.
func casesOf(m *bnb.Model, chosen func(answer int) bool) iter.Seq[bnb.Case] {
	return func(yield func(bnb.Case) bool) {
		for answer := range len(m.Net.Classes()) {
			if !chosen(answer) {
				continue
			}
			for _, c := range m.Answers(answer) {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// quickWork bounds a search whose failure costs only a convenience.
const quickWork = 20e6

// refute looks for a counterexample. It looks first among ordinary rows, as one of those says most.
func refute(ctx context.Context, p *bnb.Problem, cases iter.Seq[bnb.Case], confirm func(row []float64) bool) Result {
	query := ordinaryQuery(p, cases, confirm)
	row, verdict := p.Search(ctx, query)
	if verdict != bnb.Found {
		query.Bounds, query.Budget = nil, 0
		row, verdict = p.Search(ctx, query)
	}
	switch verdict {
	case bnb.Found:
		return Result{Verdict: Refuted, Rows: [][]float64{row}}
	case bnb.None:
		return Result{Verdict: Proved}
	}
	return Result{}
}

// ordinaryQuery looks briefly among the rows that have no gap, and whose inputs are within their ranges in training.
func ordinaryQuery(p *bnb.Problem, cases iter.Seq[bnb.Case], confirm func(row []float64) bool) bnb.Query {
	query := bnb.Query{Cases: cases, Confirm: confirm, Start: p.Typical(), Budget: quickWork}
	for i, in := range p.Inputs {
		bound := bnb.Bound{Input: i, Interval: ir.Unbounded()}
		if in.Range != nil {
			bound.Interval = *in.Range
		}
		query.Bounds = append(query.Bounds, bound)
	}
	return query
}
