package codegen

import (
	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/ir"
)

// About as many operations as run faster written out than through tables, and as a person would read.
const (
	maxBranchFree = 160
	maxPlain      = 800
)

func countOperations(net *ir.Net) int {
	operations := len(net.Defs) - len(net.Inputs) + len(net.Neurons)
	for _, def := range net.Defs {
		switch e := def.Expr.(type) {
		case ir.Linear:
			operations += len(e.Terms)
		case ir.Signed:
			operations += len(net.Entries(e.Vector))
		case ir.Metric:
			operations += 2 * len(e.Point)
		case ir.Vector:
			operations += len(e.Entries)
		}
	}
	net.EachSynapse(func(s *ir.Synapse) {
		operations += 2
		if member, ok := net.Defs[s.Source].Expr.(ir.Member); ok {
			operations += len(member.Codes) / 2
		}
	})
	return operations
}

// branchFreeCode writes a net out as expressions. It avoids branches on the data, since one that is
// mispredicted costs more than the whole net.
type branchFreeCode struct{ *generator }

func (c branchFreeCode) classify() []jen.Code {
	net, class, otherwise := c.net, c.names.class, c.net.OtherwiseClass()
	roots := net.Roots()
	// With one neuron and no otherwise class of its own, no score matters.
	settled := len(net.Neurons) == 0 || len(net.Neurons) == 1 && otherwise != 1
	if settled {
		roots = roots[:len(net.Rules)]
	}
	b := c.newBody(roots, jen.Return(c.names.public("Invalid")))
	b.addRules()
	switch {
	case settled:
		b.add(jen.Return(class(0)))
	case len(net.Neurons) == 1:
		b.add(jen.Id("fires").Op(":=").Add(b.fires(&net.Neurons[0].Block, false).code))
		b.add(jen.Return(class(1).Op("-").Add(c.names.public("Class")).Call(jen.Id("fires"))).Comment(c.names.classes[0] + " if it fires"))
	default:
		b.add(jen.List(jen.Id("class"), jen.Id("best")).Op(":=").List(class(0), b.value(&net.Neurons[0].Block)))
		for j := 1; j < len(net.Neurons); j++ {
			assign := "="
			if j == 1 {
				assign = ":="
			}
			b.add(jen.Id("score").Op(assign).Add(b.value(&net.Neurons[j].Block)))
			b.add(jen.If(jen.Id("score").Op(">").Id("best")).Block(jen.Id("class").Op("=").Add(class(j))))
			if j < len(net.Neurons)-1 || otherwise >= 0 {
				b.add(jen.Id("best").Op("=").Max(jen.Id("best"), jen.Id("score")))
			}
		}
		if otherwise >= 0 {
			b.add(jen.If(jen.Id("best").Op("<").Lit(0)).Block(jen.Id("class").Op("=").Add(class(otherwise))))
		}
		b.add(jen.Return(jen.Id("class")))
	}
	return b.code
}

func (c branchFreeCode) scores() []jen.Code {
	done := jen.Return(jen.Id("scores"))
	b := c.newBody(c.net.Roots()[len(c.net.Rules):], c.kernel.id("setNaN").Call(whole("scores")), done)
	for j := range c.net.Neurons {
		b.add(jen.Id("scores").Index(c.names.class(j)).Op("=").Add(b.value(&c.net.Neurons[j].Block)))
	}
	return append(b.code, done)
}

func (b *body) addRules() {
	for i := range b.net.Rules {
		rule := &b.net.Rules[i]
		holds := b.fires(&rule.Block, false).code
		if !b.Minimal {
			holds.Op("==").Lit(1)
		}
		b.add(jen.If(holds).Block(named(jen.Return(b.names.class(rule.Class)), &rule.Block)))
	}
}
