package codegen

import (
	"math"
	"strconv"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/ir"
)

// plainCode writes a net to be read: rules and the dendrites of sums are if statements.
type plainCode struct{ *generator }

func (c plainCode) classify() []jen.Code {
	net, class, otherwise := c.net, c.names.class, c.net.OtherwiseClass()
	b := c.newBody(net.Roots()[:len(net.Rules)], jen.Return(c.names.public("Invalid")))
	b.addRules()
	scores := c.names.public("Scores").Call(jen.Id("x"))
	switch {
	case len(net.Neurons) == 0 || len(net.Neurons) == 1 && otherwise != 1:
		return append(b.code, jen.Return(class(0)))
	case len(net.Neurons) == 1:
		return append(b.code, jen.If(scores.Index(class(0)).Op(">=").Lit(0)).Block(jen.Return(class(0))), jen.Return(class(1)))
	}
	best := jen.Id("scores").Index(jen.Id("best"))
	b.add(jen.List(jen.Id("scores"), jen.Id("best")).Op(":=").List(scores, class(0)))
	b.add(jen.For(jen.List(jen.Id("class"), jen.Id("score")).Op(":=").Range().Id("scores")).Block(
		jen.If(jen.Id("score").Op(">").Add(best)).Block(jen.Id("best").Op("=").Add(c.names.public("Class")).Call(jen.Id("class"))),
	))
	if otherwise >= 0 {
		b.add(jen.If(jen.Add(best).Op("<").Lit(0)).Block(jen.Return(class(otherwise))))
	}
	return append(b.code, jen.Return(jen.Id("best")))
}

func (c plainCode) scores() []jen.Code {
	done := jen.Return(jen.Id("scores"))
	if len(c.net.Neurons) == 0 {
		return []jen.Code{done}
	}
	b := c.newBody(c.net.Roots()[len(c.net.Rules):],
		jen.For(jen.Id("class").Op(":=").Range().Id("scores")).Block(jen.Id("scores").Index(jen.Id("class")).Op("=").Qual("math", "NaN").Call()), done)
	for j := range c.net.Neurons {
		neuron, score := &c.net.Neurons[j].Block, jen.Id("scores").Index(c.names.class(j))
		if neuron.Join == ir.Sum {
			b.addSum(score, neuron)
		} else {
			b.add(jen.Line().Add(score).Op("=").Add(b.value(neuron)))
		}
	}
	return append(b.code, done)
}

// addSum adds the whole numbers, which floats hold exactly, and then the other dendrites in order.
func (b *body) addSum(score jen.Code, sum *ir.Block) {
	b.add(jen.Line().Add(score).Op("=").Lit(int(sum.Weight)))
	for i := range sum.Blocks {
		if dendrite := &sum.Blocks[i]; dendrite.Adds {
			op := "+="
			if dendrite.Weight < 0 {
				op = "-="
			}
			points := jen.Add(score).Op(op).Op(number(math.Abs(float64(dendrite.Weight))))
			b.add(jen.If(b.fires(dendrite, false).code).Block(named(points, dendrite)))
		}
	}
	for i := range sum.Blocks {
		if dendrite := &sum.Blocks[i]; !dendrite.Adds {
			b.add(named(jen.Add(score).Op("+=").Add(b.value(dendrite)), dendrite))
		}
	}
	if sum.Inhibitory {
		b.add(jen.Add(score).Op("*=").Lit(-1))
	}
}

// named ends a statement with the name of its rule or dendrite, if that has one.
func named(statement *jen.Statement, block *ir.Block) *jen.Statement {
	if block.Name == "" {
		return statement
	}
	return statement.Comment(strconv.Quote(block.Name))
}
