package dsl

import "github.com/lsnnc/lsnnc/ir"

func (p *printer) header(b *ir.Block, title string, indent int) {
	p.line(indent)
	if b.Inhibitory {
		p.write("inhibitory ")
	}
	p.write(title)
	if b.IsMax() {
		p.write(" any")
	}
	p.write(" {")
}

func (p *printer) neuron(n *ir.Neuron) {
	p.header(&n.Block, "neuron "+quote(n.Name), 0)
	for i := range n.Blocks {
		title := "dendrite"
		if name := n.Blocks[i].Name; name != "" {
			title += " " + quote(name)
		}
		p.block(&n.Blocks[i], title, indentStep)
	}
	if len(n.Recall) > 0 {
		p.line(indentStep, "recall (")
		p.fill(len(n.Recall), func(i int) { p.number(n.Recall[i]) })
		p.write(")")
	}
	p.line(0, "}")
}

func (p *printer) rule(r *ir.Rule, classes []string) {
	title := "rule " + quote(classes[r.Class])
	if !isFence(p.net, r) {
		p.block(&r.Block, title, 0)
		return
	}
	p.header(&r.Block, title, 0)
	p.write("  ", fenceComment)
	p.members(&r.Block, 0)
}

// block writes a dendrite, a branch or a rule. A few synapses that fit share its line.
func (p *printer) block(b *ir.Block, title string, indent int) {
	const few = 3
	p.header(b, title, indent)
	if len(b.Blocks) == 0 && len(b.Synapses) <= few && p.oneLine(func() {
		for i := range b.Synapses {
			if i > 0 {
				p.write(";")
			}
			p.write(" ")
			p.synapse(&b.Synapses[i])
		}
		p.write(" }")
	}) {
		return
	}
	p.members(b, indent)
}

func (p *printer) members(b *ir.Block, indent int) {
	for i := range b.Synapses {
		p.line(indent + indentStep)
		p.synapse(&b.Synapses[i])
	}
	for i := range b.Blocks {
		p.block(&b.Blocks[i], "branch", indent+indentStep)
	}
	p.line(indent, "}")
}

func (p *printer) synapse(s *ir.Synapse) {
	p.operand(s.Source)
	p.bounds(s)
}

// bounds writes what follows a synapse's source.
func (p *printer) bounds(s *ir.Synapse) {
	lo, hi := s.Slopes()
	switch {
	case !s.HasHi():
		p.write(" >= ")
		p.number(s.Lo)
		hi = lo
	case !s.HasLo():
		p.write(" <= ")
		p.number(s.Hi)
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
