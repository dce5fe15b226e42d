package codegen

import (
	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/ir"
)

// value writes what a block is worth.
func (b *body) value(block *ir.Block) *jen.Statement {
	if block.Join == ir.Sum {
		return b.sum(block)
	}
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

// sum adds up the whole numbers, with no branch, and then the other dendrites in order.
func (b *body) sum(block *ir.Block) *jen.Statement {
	points := []jen.Code{jen.Lit(int(block.Weight))}
	var others []jen.Code
	for i := range block.Blocks {
		if dendrite := &block.Blocks[i]; dendrite.Adds {
			points = append(points, jen.Lit(int(dendrite.Weight)).Op("*").Int64().Call(b.fires(dendrite, false).code))
		} else {
			others = append(others, jen.Parens(b.value(dendrite)))
		}
	}
	value := joined(append([]jen.Code{jen.Float64().Call(joined(points, "+", true))}, others...), "+", true)
	if block.Inhibitory {
		return jen.Op("-").Parens(value)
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
