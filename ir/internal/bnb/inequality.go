package bnb

import (
	"slices"
	"sync"

	"github.com/lsnnc/lsnnc/ir"
)

// An Inequality says that some values add up to at least as much as some others, or to more.
type Inequality struct {
	plus, minus []Value
	strict      bool
	implied     bool // by the others of its case
	hard        bool // local search meets it first, as it is not in the units of scores

	// The neurons that it compares, by name. They pair the inequalities of two nets.
	winner, loser *string

	expanded func() *expansion
}

// An expansion is the difference of an inequality's sides, with its sums taken apart and equal parts cancelled.
type expansion struct {
	points      int64
	terms       []weightedTerm
	plus, minus []Value // none is a sum
	rounded     []Value // the sums whose parts may not add up exactly
}

// A Case is one way to meet a query: inequalities that all hold, within some bounds.
type Case struct {
	Inequalities []*Inequality
	Bounds       []Bound
}

// A Bound keeps an input within an interval, of numbers or of one code, and so rules out a gap.
// An interval of NaN stands for the gap alone.
type Bound struct {
	Input int
	ir.Interval
}

// And returns the case in which both hold.
func (c Case) And(d Case) Case {
	return Case{slices.Concat(c.Inequalities, d.Inequalities), slices.Concat(c.Bounds, d.Bounds)}
}

// Exceeds is the case in which the values of plus add up to more than those of minus. Like values
// should have like places in the two lists.
func (p *Problem) Exceeds(plus, minus []Value) Case {
	return Case{Inequalities: []*Inequality{p.inequality(plus, minus, true)}}
}

func (p *Problem) inequality(plus, minus []Value, strict bool) *Inequality {
	return &Inequality{plus: plus, minus: minus, strict: strict, expanded: sync.OnceValue(func() *expansion { return p.expand(plus, minus) })}
}

func (p *Problem) expand(plus, minus []Value) *expansion {
	e := &expansion{}
	side := func(values []Value, sign int64) (parts []Value) {
		for _, value := range values {
			n := &p.nodes[value]
			if n.op != opSum {
				parts = append(parts, value)
				continue
			}
			e.points, parts = e.points+sign*n.points, append(parts, n.operands...)
			for _, t := range n.terms {
				e.terms = append(e.terms, weightedTerm{t.term, sign * t.weight})
			}
			if !n.whole {
				e.rounded = append(e.rounded, value)
			}
		}
		return parts
	}
	plus, minus = cancel(plus, minus)
	e.plus, e.minus = cancel(side(plus, 1), side(minus, -1))
	e.terms = mergeTerms(e.terms)
	return e
}

// cancel returns the two lists without the values that both have.
func cancel(plus, minus []Value) (restOfPlus, restOfMinus []Value) {
	restOfMinus = slices.Clone(minus)
	for _, value := range plus {
		if i := slices.Index(restOfMinus, value); i >= 0 {
			restOfMinus = slices.Delete(restOfMinus, i, i+1)
		} else {
			restOfPlus = append(restOfPlus, value)
		}
	}
	return restOfPlus, restOfMinus
}

// Score is the value of neuron j.
func (m *Model) Score(j int) Value { return m.neurons[j] }

// Input is the value of one of the net's numeric inputs.
func (m *Model) Input(i int) Value { return m.sources[i] }

// sign is the inequality that a rule, or the test of validity, holds or does not.
func (m *Model) sign(value Value, holds bool) *Inequality {
	i := m.problem.inequality([]Value{value}, []Value{Zero}, false)
	if !holds {
		i = m.problem.inequality([]Value{Zero}, []Value{value}, true)
	}
	i.hard = true
	return i
}

// Valid is the case in which the net has an answer.
func (m *Model) Valid() Case { return Case{Inequalities: []*Inequality{m.sign(m.valid, true)}} }

// Fires is the case in which rule i holds.
func (m *Model) Fires(i int) Case { return Case{Inequalities: []*Inequality{m.sign(m.rules[i], true)}} }

// Answers returns the cases in which the net gives this answer, which may be [ir.Invalid].
func (m *Model) Answers(class int) (cases []Case) {
	if class == ir.Invalid {
		return []Case{{Inequalities: []*Inequality{m.sign(m.valid, false)}}}
	}
	net, noRule := m.Net, m.Valid()
	for i, rule := range net.Rules {
		if rule.Class == class {
			cases = append(cases, noRule.And(m.Fires(i)))
		}
		noRule.Inequalities = append(noRule.Inequalities, m.sign(m.rules[i], false))
	}

	// The otherwise class takes part as a last neuron that scores 0, and loses ties.
	wins := func(j int) {
		c := noRule.And(Case{})
		for k := range len(m.neurons) + 1 {
			if k != j && (k < len(m.neurons) || net.Otherwise != nil) {
				c.Inequalities = append(c.Inequalities, m.beats(j, k))
			}
		}
		cases = append(cases, c)
	}
	if class < len(m.neurons) {
		wins(class)
	}
	if class == net.OtherwiseClass() {
		wins(len(m.neurons))
	}
	return cases
}

func (m *Model) beats(j, k int) *Inequality {
	neuron := func(j int) ([]Value, *string) {
		if j == len(m.neurons) {
			return []Value{Zero}, nil
		}
		return m.neurons[j : j+1], &m.Net.Neurons[j].Name
	}
	plus, winner := neuron(j)
	minus, loser := neuron(k)
	i := m.problem.inequality(plus, minus, k < j)
	i.winner, i.loser = winner, loser
	return i
}

// Both returns the case in which two nets meet their own cases. Where one has a neuron beat another
// and the second has it lose, the sum of the two inequalities is added. All that the nets share cancels
// in that sum, so it leaves little to search.
func (p *Problem) Both(c, d Case) Case {
	same := func(a, b *string) bool { return a == b || a != nil && b != nil && *a == *b }
	var sums Case
	for _, i := range c.Inequalities {
		for _, j := range d.Inequalities {
			opposite := !i.hard && !j.hard && same(i.winner, j.loser) && same(i.loser, j.winner)
			if opposite || slices.Equal(i.plus, j.minus) && slices.Equal(i.minus, j.plus) {
				sum := p.inequality(slices.Concat(i.plus, j.plus), slices.Concat(j.minus, i.minus), i.strict || j.strict)
				sum.implied = true
				sums.Inequalities = append(sums.Inequalities, sum)
			}
		}
	}
	return sums.And(c).And(d)
}

// Identical reports whether two nets do the same operations to give the same answers.
func Identical(a, b *Model) bool {
	return a.valid == b.valid && slices.Equal(a.neurons, b.neurons) && slices.Equal(a.rules, b.rules) &&
		slices.Equal(a.Net.Classes(), b.Net.Classes()) && a.Net.OtherwiseClass() == b.Net.OtherwiseClass() &&
		slices.EqualFunc(a.Net.Neurons, b.Net.Neurons, func(m, n ir.Neuron) bool { return slices.Equal(m.Recall, n.Recall) }) &&
		slices.EqualFunc(a.Net.Rules, b.Net.Rules, func(r, s ir.Rule) bool { return r.Class == s.Class })
}
