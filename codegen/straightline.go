package codegen

import (
	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/ir"
)

// maxStraightLine is about as many operations as run faster written out than through tables.
const maxStraightLine = 160

func (g *generator) isSmall() bool {
	operations := len(g.net.Defs)
	for _, def := range g.net.Defs {
		switch e := def.Expr.(type) {
		case ir.Linear:
			operations += len(e.Terms)
		case ir.Signed:
			operations += len(g.net.Entries(e.Vector))
		case ir.Metric:
			operations += 2 * len(e.Point)
		case ir.Vector:
			operations += len(e.Entries)
		}
	}
	g.net.EachSynapse(func(*ir.Synapse) { operations += 2 })
	return operations <= maxStraightLine && g.program.Bytes == nil
}

// straightLine writes a net out as expressions. It avoids branches on the data, since one that is
// mispredicted costs more than the whole net.
type straightLine struct{ *generator }

func (s straightLine) classifyBatch() []jen.Code { return s.rowByRow() }

func (s straightLine) classify() []jen.Code {
	net := s.net
	roots := net.Roots()
	alone := len(net.Neurons) == 1
	if alone && net.Otherwise == nil {
		roots = roots[:len(net.Rules)]
	}
	b := s.newBody("Classify", roots, jen.Return(s.names.public("Invalid")))
	class := func(i int) *jen.Statement { return jen.Id(s.names.classes[i]) }
	for _, rule := range net.Rules {
		b.add(jen.If(b.fires(&rule.Block, false).Op("==").Lit(1)).Block(jen.Return(class(rule.Class))))
	}
	switch {
	case alone && net.Otherwise == nil:
		b.add(jen.Return(class(0)))
	case alone:
		b.add(jen.Id("fires").Op(":=").Add(b.fires(&net.Neurons[0].Block, false)))
		b.add(jen.Return(class(1).Op("-").Add(s.names.public("Class")).Call(jen.Id("fires"))).Comment(s.names.classes[0] + " if it fires"))
	default:
		b.add(jen.List(jen.Id("class"), jen.Id("best")).Op(":=").List(class(0), b.value(&net.Neurons[0].Block)))
		for j := 1; j < len(net.Neurons); j++ {
			assign := "="
			if j == 1 {
				assign = ":="
			}
			b.add(jen.Id("score").Op(assign).Add(b.value(&net.Neurons[j].Block)))
			b.add(jen.If(jen.Id("score").Op(">").Id("best")).Block(jen.Id("class").Op("=").Add(class(j))))
			if j < len(net.Neurons)-1 || net.Otherwise != nil {
				b.add(jen.Id("best").Op("=").Max(jen.Id("best"), jen.Id("score")))
			}
		}
		if net.Otherwise != nil {
			b.add(jen.If(jen.Id("best").Op("<").Lit(0)).Block(jen.Id("class").Op("=").Add(class(len(net.Neurons)))))
		}
		b.add(jen.Return(jen.Id("class")))
	}
	return b.code
}

func (s straightLine) scores() []jen.Code {
	done := jen.Return(jen.Id("scores"))
	b := s.newBody("Scores", s.net.Roots()[len(s.net.Rules):], s.kernel.id("setNaN").Call(whole("scores")), done)
	for j := range s.net.Neurons {
		b.add(jen.Id("scores").Index(jen.Id(s.names.classes[j])).Op("=").Add(b.value(&s.net.Neurons[j].Block)))
	}
	return append(b.code, done)
}

// value writes what a block is worth.
func (b *body) value(block *ir.Block) *jen.Statement {
	var members []jen.Code
	for _, s := range block.Synapses {
		ends := b.endValues(&s)
		if block.IsMax() && len(ends) > 1 {
			ends = []jen.Code{jen.Min(ends...)}
		}
		members = append(members, ends...)
	}
	for i := range block.Blocks {
		members = append(members, b.value(&block.Blocks[i]))
	}
	value := jen.Add(members[0])
	if len(members) > 1 {
		join := "min"
		if block.IsMax() {
			join = "max"
		}
		value = jen.Id(join).Custom(jen.Options{Open: "(", Close: ")", Separator: ",", Multi: len(block.Blocks) > 0 || len(members) > 6}, members...)
	} else if block.Inhibitory {
		value = jen.Parens(value)
	}
	if block.Inhibitory {
		return jen.Op("-").Add(value)
	}
	return value
}

// endValues writes what each finite end of a synapse is worth.
func (b *body) endValues(s *ir.Synapse) []jen.Code {
	var ends []jen.Code
	lo, hi := s.Slopes()
	add := func(slope float64, value *jen.Statement) {
		if slope != 1 {
			value = jen.Float64().Call(jen.Op(number(slope)).Op("*").Parens(value))
		}
		ends = append(ends, value)
	}
	if s.HasLo() {
		add(lo, plus(b.source(s.Source), -s.Lo))
	}
	if s.HasHi() {
		add(hi, jen.Op(number(s.Hi)).Op("-").Add(b.source(s.Source)))
	}
	return ends
}

// fires writes an int that is 1 if a block is worth at least 0, or with strictly more than 0. A
// difference of floats is 0 only where they are equal, so plain synapses need only a comparison.
func (b *body) fires(block *ir.Block, strictly bool) *jen.Statement {
	strictly = strictly != block.Inhibitory // -v ≥ 0 unless v > 0
	above, below := ">=", "<="
	if strictly {
		above, below = ">", "<"
	}
	var members []jen.Code
	for _, s := range block.Synapses {
		var tests []jen.Code
		test := func(left jen.Code, op string, right float64) {
			tests = append(tests, b.kernel.id("bit").Call(jen.Add(left).Op(op).Op(number(right))))
		}
		if s.LoSlope != 0 || s.HiSlope != 0 {
			for _, end := range b.endValues(&s) {
				test(end, above, 0)
			}
		} else {
			if s.HasLo() {
				test(b.source(s.Source), above, s.Lo)
			}
			if s.HasHi() {
				test(b.source(s.Source), below, s.Hi)
			}
		}
		members = append(members, joined(tests, "&", false))
	}
	for i := range block.Blocks {
		member := b.fires(&block.Blocks[i], strictly)
		if len(block.Blocks)+len(block.Synapses) > 1 {
			member = jen.Parens(member)
		}
		members = append(members, member)
	}
	join := "&"
	if block.IsMax() {
		join = "|"
	}
	all := joined(members, join, true)
	if block.Inhibitory {
		return jen.Lit(1).Op("^").Parens(all)
	}
	return all
}

func joined(items []jen.Code, op string, multiline bool) *jen.Statement {
	code := jen.Add(items[0])
	for _, item := range items[1:] {
		if code.Op(op); multiline {
			code.Line()
		}
		code.Add(item)
	}
	return code
}

// plus writes value + c.
func plus(value *jen.Statement, c float64) *jen.Statement {
	switch {
	case c < 0:
		return value.Op("-").Op(number(-c))
	case c > 0:
		return value.Op("+").Op(number(c))
	}
	return value
}
