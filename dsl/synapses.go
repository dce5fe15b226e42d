package dsl

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// addSynapse adds a synapse to a block or, after "or missing", a branch that holds it.
func (c *checker) addSynapse(block *ir.Block, n *syntax.Synapse) {
	pos := c.Pos(n.At.Start)
	s := c.synapse(n)
	s.Pos = pos
	c.slopes(&s, n)
	if n.OrMissing == nil {
		block.Synapses = append(doubled(block.Synapses), s)
		return
	}
	gap := broken
	if n.Test != nil && n.Test.Is {
		c.Errorf(n.OrMissing.At, `"or missing" follows a test of the input's value`)
	} else {
		gap = c.gap(s.Source, n.OrMissing.At)
	}
	branch := ir.OrMissing(s, gap)
	branch.Pos, branch.Synapses[1].Pos = pos, c.Pos(n.OrMissing.At.Start)
	block.Blocks = append(doubled(block.Blocks), branch)
}

func (c *checker) synapse(n *syntax.Synapse) ir.Synapse {
	if w := n.Weighed; w != nil {
		if w.Excites {
			return ir.AtLeast(c.source(&w.Source), 0-w.Weight.Value)
		}
		return ir.AtMost(c.source(&w.Source), 0-w.Weight.Value)
	}
	switch test := n.Test; {
	case test.In != nil:
		return truth(c.member(n.Source, test.In), !test.NotIn)
	case test.Is:
		return truth(c.gap(c.tested(n.Source), test.At), !test.IsNot)
	case test.Within != nil:
		s := ir.Synapse{Source: c.source(n.Source), Interval: c.interval(test.Within)}
		if !s.HasLo() && !s.HasHi() {
			c.Errorf(test.Within.Ends(), "a synapse needs a finite end")
		}
		return s
	default:
		return c.comparison(c.source(n.Source), test)
	}
}

func truth(test ir.Ref, holds bool) ir.Synapse {
	if holds {
		return ir.IsTrue(test)
	}
	return ir.IsFalse(test)
}

func (c *checker) comparison(s ir.Ref, test *syntax.Test) ir.Synapse {
	bound := test.Bound.Value
	switch test.Operator {
	case ">":
		bound = ir.Above(bound)
	case "<":
		bound = ir.Below(bound)
	}
	if math.IsInf(bound, 0) {
		c.Errorf(test.Bound.At, "no float64 lies beyond this number")
	}
	if test.Operator[0] == '>' {
		return ir.AtLeast(s, bound)
	}
	return ir.AtMost(s, bound)
}

// slopes gives each finite end its slope. One slope serves both ends.
func (c *checker) slopes(s *ir.Synapse, n *syntax.Synapse) {
	if n.Slope == nil {
		return
	}
	lo := c.positive(n.Slope, "a slope")
	hi := lo
	if n.HiSlope != nil {
		if hi = c.positive(n.HiSlope, "a slope"); n.Test == nil || n.Test.Within == nil {
			c.Errorf(n.HiSlope.At, "a synapse with one bound has one slope")
		}
	}
	if s.HasLo() && lo != 1 {
		s.LoSlope = lo
	}
	if s.HasHi() && hi != 1 {
		s.HiSlope = hi
	}
}

// categorical returns the categorical input that an expression names, or nil.
func (c *checker) categorical(e *syntax.Expression) *symbol {
	if r := e.Bare(); r != nil && r.Index == nil && r.Category == nil {
		if s := c.symbols[r.Name.Text]; s != nil && s.codes != nil {
			return s
		}
	}
	return nil
}

// tested is a source, or a categorical input.
func (c *checker) tested(e *syntax.Expression) ir.Ref {
	if s := c.categorical(e); s != nil {
		return s.ref
	}
	return c.source(e)
}

// member defines the test "in (A, B)".
func (c *checker) member(e *syntax.Expression, list *syntax.List[syntax.Value]) ir.Ref {
	s := c.categorical(e)
	if s == nil && c.source(e) != broken {
		c.Errorf(list.At, "only a categorical input is tested against a list; an interval is closed, and is written [lo, hi]")
	}
	if list.Empty() {
		c.Errorf(list.At, "list at least one category")
	}
	var codes []int
	for item := range list.All() {
		switch {
		case s == nil || s.ref == broken:
		case item.Number != nil:
			c.numberAsCategory(item.At, s)
		default:
			if code, ok := c.category(item.Name, s); ok {
				codes = append(codes, code)
			}
		}
	}
	if codes == nil {
		return broken
	}
	slices.Sort(codes)
	return c.share(value{expr: ir.Member{Input: int(s.ref), Codes: slices.Compact(codes)}}, e.At)
}

// gap defines the test for a missing value of the input that a source reads.
func (c *checker) gap(tested ir.Ref, at source.Span) ir.Ref {
	if tested == broken {
		return broken
	}
	input := int(c.net.Tested(tested))
	if input >= len(c.net.Inputs) {
		c.Errorf(at, "only an input can be missing, so test each input by itself")
		return broken
	}
	if twin, ok := c.gapOf[input]; ok {
		input = twin
	}
	if in := &c.net.Inputs[input]; in.StandIn == nil {
		example := "missing 0"
		if in.Categorical() {
			example = "in (…) missing " + spell(in.Category(0))
		}
		c.Errorf(at, "%s has no stand-in, so a row that lacks it gets no answer; give it one, as in input %s %s",
			source.Cite(in.Name), spell(in.Name), example).
			Note(c.declaredAt(in.Name), "it is declared here")
		return broken
	}
	return c.share(value{expr: ir.Missing{Input: input}}, at)
}

func (c *checker) declaredAt(name string) (at source.Span) {
	if s := c.symbols[name]; s != nil {
		at = s.at
	}
	return at
}
