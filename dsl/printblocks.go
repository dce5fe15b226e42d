package dsl

import (
	"fmt"

	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// header writes a block up to its "{".
func (p *printer) header(b *ir.Block, title string) {
	if b.Inhibitory {
		p.write("inhibitory ")
	}
	p.write(title)
	if b.Adds {
		p.write(" adds ")
		p.integer(int(b.Weight))
	}
	switch b.Join {
	case ir.Min:
	case ir.Max:
		p.write(" any")
	case ir.Sum:
		p.write(" sum")
	default:
		panic(fmt.Sprintf("dsl: unknown join %d", b.Join))
	}
	p.write(" {")
}

// titled is a keyword, with a name if there is one.
func titled(keyword, name string) string {
	if name == "" {
		return keyword
	}
	return keyword + " " + syntax.Quote(name)
}

func (p *printer) neuron(n *ir.Neuron) {
	p.line(0)
	p.header(&n.Block, "neuron "+syntax.Quote(n.Name))
	if len(n.Blocks)+len(n.Recall) == 0 {
		p.write(" base ")
		p.integer(int(n.Weight))
		p.write(" }")
		return
	}
	if n.Weight != 0 || len(n.Blocks) == 0 {
		p.line(indentStep, "base ")
		p.integer(int(n.Weight))
	}
	p.strict = n.Join == ir.Sum // elsewhere a bound is computed, and next to a short number by chance
	for i := range n.Blocks {
		p.line(indentStep)
		p.block(&n.Blocks[i], titled("dendrite", n.Blocks[i].Name))
	}
	if len(n.Recall) > 0 {
		p.line(indentStep, "recall (")
		p.fill(len(n.Recall), func(i int) { p.number(n.Recall[i]) })
		p.write(")")
	}
	p.line(0, "}")
}

func (p *printer) rule(r *ir.Rule, classes []string) {
	title := titled("rule "+syntax.Quote(classes[r.Class]), r.Name)
	p.line(0)
	if p.strict = !isTrainers(p.net, r); p.strict {
		p.block(&r.Block, title)
		return
	}
	p.header(&r.Block, title)
	p.write("  ", trainedComment)
	p.members(&r.Block, 0)
}

// block writes a dendrite, a branch or a rule. Its tests share its line if they fit, and if they
// are few or belong to a scorecard.
func (p *printer) block(b *ir.Block, title string) {
	const few = 3
	indent := p.indent
	p.header(b, title)
	short := (b.Adds || len(b.Synapses)+len(b.Blocks) <= few) && p.onlyTests(b)
	if !(short || p.flat) || !p.oneLine(func() { p.write(" "); p.row(b); p.write(" }") }) {
		p.members(b, indent)
	}
}

func (p *printer) onlyTests(b *ir.Block) bool {
	for i := range b.Blocks {
		if _, ok := p.net.AsOrMissing(&b.Blocks[i]); !ok {
			return false
		}
	}
	return true
}

// row writes a block's members on the current line.
func (p *printer) row(b *ir.Block) {
	separator := ""
	p.eachMember(b, func() { p.write(separator); separator = "; " })
}

func (p *printer) members(b *ir.Block, indent int) {
	p.eachMember(b, func() { p.line(indent + indentStep) })
	p.line(indent, "}")
}

// eachMember writes a block's members, and calls before ahead of each. A branch that is written
// "or missing" takes its place among the synapses in the order of their inputs.
func (p *printer) eachMember(b *ir.Block, before func()) {
	rest := b.Synapses
	for i := range b.Blocks {
		test, orMissing := p.net.AsOrMissing(&b.Blocks[i])
		for ; len(rest) > 0 && (!orMissing || p.net.Tested(rest[0].Source) <= p.net.Tested(test.Source)); rest = rest[1:] {
			before()
			p.synapse(&rest[0])
		}
		if before(); orMissing {
			p.synapse(&test)
			p.write(" or missing")
		} else {
			p.block(&b.Blocks[i], "branch")
		}
	}
	for i := range rest {
		before()
		p.synapse(&rest[i])
	}
}

func (p *printer) synapse(s *ir.Synapse) {
	not, slope := "", s.LoSlope
	if !s.HasLo() {
		not, slope = " not", s.HiSlope
	}
	switch e := p.net.Defs[s.Source].Expr.(type) {
	case ir.Member:
		p.write(p.spelled[e.Input], not, " in (")
		p.fill(len(e.Codes), func(i int) { p.write(syntax.Quote(p.net.Inputs[e.Input].Category(e.Codes[i]))) })
		p.write(")")
	case ir.Missing:
		p.write(p.spelled[e.Input], " is", not, " missing")
	default:
		p.operand(s.Source)
		p.bounds(s)
		return
	}
	if slope != 0 && slope != 1 {
		p.write(" slope ")
		p.number(slope)
	}
}

// bounds writes what follows a synapse's source.
func (p *printer) bounds(s *ir.Synapse) {
	lo, hi := s.Slopes()
	switch {
	case !s.HasHi():
		if below, shorter := s.OpenLo(); shorter && p.strict {
			p.write(" > ")
			p.number(below)
		} else {
			p.write(" >= ")
			p.number(s.Lo)
		}
		hi = lo
	case !s.HasLo():
		if above, shorter := s.OpenHi(); shorter && p.strict {
			p.write(" < ")
			p.number(above)
		} else {
			p.write(" <= ")
			p.number(s.Hi)
		}
		lo = hi
	default:
		p.write(" in ")
		p.interval(s.Interval)
	}
	if lo != 1 || hi != 1 {
		p.write(" slope ")
		p.number(lo)
	}
	if hi != lo {
		p.write(", ")
		p.number(hi)
	}
}

func (p *printer) interval(i ir.Interval) {
	p.write("[")
	p.number(i.Lo)
	p.write(", ")
	p.number(i.Hi)
	p.write("]")
}
