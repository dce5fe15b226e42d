package verify

import (
	"context"
	"fmt"
	"iter"

	"github.com/lsnnc/lsnnc/internal/compat"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bnb"
)

// A Comparison says whether two nets answer alike.
type Comparison struct {
	Verdict Verdict
	Vacuous bool // as in a [Result]

	// With Refuted, Row gets the two Answers. It holds the Inputs of both nets, with the categories of both.
	Inputs  []ir.Input
	Row     []float64
	Answers [2]int // each an index into its net's classes, or [ir.Invalid]
}

// Equivalent decides whether two nets give every row the same answer, or both none. A memory's answer
// includes the pattern that it recalls. It matches inputs, categories and classes by name.
//
// Unless given is empty, it considers only the rows that a answers and on which given,
// which reads a's definitions, fires: see [Never].
func Equivalent(ctx context.Context, a, b *ir.Net, given ir.Block) (Comparison, error) {
	categorical := map[string]bool{}
	for _, in := range a.Inputs {
		categorical[in.Name] = in.Categorical()
	}
	for _, in := range b.Inputs {
		if was, shared := categorical[in.Name]; shared && was != in.Categorical() {
			return Comparison{}, fmt.Errorf("the input %q holds numbers in one net and categories in the other", in.Name)
		}
	}
	premise := premiseNet(a, given)
	p := bnb.New(a, b, premise)
	first, second := p.Models[0], p.Models[1]
	if bnb.Identical(first, second) {
		return Comparison{Verdict: Proved}, nil
	}
	same := compat.SameAnswer(a, b)
	differ := func(answers [2]int) bool { return !same(answers[0], answers[1]) }
	answersTo := func(row []float64) (answers [2]int) {
		answers[0], _ = a.Evaluate(first.Row(row))
		answers[1], _ = b.Evaluate(second.Row(row))
		return answers
	}
	cases := func(yield func(bnb.Case) bool) {
		for c := range disagreements(p, differ) {
			if len(premise.Rules) > 0 {
				c = c.And(holds(p.Models[2]))
			}
			if !yield(c) {
				return
			}
		}
	}
	result := refute(ctx, p, cases, func(row []float64) bool {
		return differ(answersTo(row)) && (len(premise.Rules) == 0 || meets(premise, first.Row(row)))
	})
	if result.Verdict != Refuted {
		return Comparison{Verdict: result.Verdict, Vacuous: result.Verdict == Proved && vacuous(ctx, premise)}, nil
	}
	return Comparison{Verdict: Refuted, Inputs: p.Inputs, Row: result.Rows[0], Answers: answersTo(result.Rows[0])}, nil
}

// disagreements yields the cases in which the first two nets give answers that differ.
func disagreements(p *bnb.Problem, differ func(answers [2]int) bool) iter.Seq[bnb.Case] {
	first, second := p.Models[0], p.Models[1]
	return func(yield func(bnb.Case) bool) {
		for answer := range first.Net.Classes() {
			for _, c := range first.Answers(answer) {
				for d := range casesOf(second, func(other int) bool { return differ([2]int{answer, other}) }) {
					if !yield(p.Both(c, d)) {
						return
					}
				}
			}
		}
		if yield(p.Both(first.Valid(), second.Answers(ir.Invalid)[0])) {
			yield(p.Both(first.Answers(ir.Invalid)[0], second.Valid()))
		}
	}
}
