package codegen

import (
	"slices"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/ir"
)

func entry(input int) *jen.Statement { return jen.Id("x").Index(jen.Lit(input)) }

func hasStandIn(in ir.Input) bool { return in.StandIn != nil }

// inputName is that of the input's field, which has no unit, unless it is in an array.
func (g *generator) inputName(input int) string {
	if field, found := slices.BinarySearch(g.schema.Starts, int32(input)); found && !g.isArray(field) {
		return g.schema.Names[field]
	}
	return g.net.Inputs[input].Name
}

// read declares the variable for an input, which holds its stand-in if it is missing.
func (b *body) read(input int) string {
	in, e, value := b.net.Inputs[input], b.names.enums[input], entry(input)
	if e != nil {
		value = jen.Id(e.Type).Call(b.kernel.id("categoryCode").Call(value, jen.Lit(len(in.Categories))))
	}
	name := b.local(&b.reads[input], b.inputName(input), value)
	if in.StandIn == nil {
		return name
	}
	standIn := number(*in.StandIn)
	if e != nil {
		standIn = e.Constants[int(*in.StandIn)]
	}
	if e == nil || *in.StandIn != 0 { // which is the code of NaN already
		b.reads[input] = append(b.reads[input], jen.If(b.gapTest(input)).Block(jen.Id(name).Op("=").Op(standIn)))
	}
	return name
}

// isMissing returns the variable that says so of an input, which it declares when first asked.
func (b *body) isMissing(input int) string {
	if b.gaps[input] == "" {
		b.gaps[input] = b.local(&b.reads[input], b.inputName(input)+" is missing", b.gapTest(input))
	}
	return b.gaps[input]
}

func (g *generator) gapTest(input int) *jen.Statement {
	test := jen.Qual("math", "IsNaN").Call(entry(input))
	if !g.net.Inputs[input].Categorical() && len(g.net.Sentinels) > 0 {
		test.Op("||").Add(g.isSentinel(entry(input)))
	}
	return test
}

func (g *generator) isSentinel(v jen.Code) *jen.Statement {
	if len(g.net.Sentinels) == 1 {
		return jen.Add(v).Op("==").Op(number(g.net.Sentinels[0]))
	}
	return jen.Qual("slices", "Contains").Call(table(g, "sentinels", "holds the numbers that mean a missing value.", g.net.Sentinels), v)
}

// isInvalid tests the row x. Branch-free code first tries what is enough for a row without gaps.
func (g *generator) isInvalid() *jen.Statement {
	if g.Minimal || len(g.net.Sentinels) > 0 {
		return jen.Op("!").Add(g.validFunc()).Call(jen.Id("x"))
	}
	beyond := make([]jen.Code, len(g.net.Inputs))
	for i := range beyond {
		beyond[i] = jen.Op("!").Add(g.kernel.id("InRange")).Call(entry(i))
	}
	unusual := joined(beyond, "||", len(beyond) > 3)
	if !slices.ContainsFunc(g.net.Inputs, hasStandIn) {
		return unusual
	}
	return jen.Parens(unusual).Op("&&").Op("!").Add(g.validFunc()).Call(jen.Id("x"))
}

// validFunc returns the function that checks a row, which it declares when first asked.
func (g *generator) validFunc() *jen.Statement {
	if g.variables["valid"] == "" {
		name := g.names.private(g.privateNames.Unique("valid"))
		g.variables["valid"] = name
		g.helpers = append(g.helpers, comment(name+" reports whether the net can answer a row.").
			Func().Id(name).Params(jen.Id("x").Op("*").Add(g.rowType())).Bool().Block(g.validBody()...))
	}
	return jen.Id(g.variables["valid"])
}

func (g *generator) validBody() []jen.Code {
	net, v, index := g.net, jen.Id("v"), jen.Id("_")
	// listed tests whether the input is one of those that have a property.
	listed := func(name, comment string, has func(ir.Input) bool) *jen.Statement {
		var inputs []int
		for i, in := range net.Inputs {
			if has(in) {
				inputs = append(inputs, i)
			}
		}
		index = jen.Id("i")
		return jen.Qual("slices", "Contains").Call(table(g, name, comment, inputs), index)
	}
	isGap := func() *jen.Statement {
		test := jen.Qual("math", "IsNaN").Call(v)
		if len(net.Sentinels) > 0 {
			test.Op("||").Add(g.isSentinel(v))
			if slices.ContainsFunc(net.Inputs, ir.Input.Categorical) {
				test.Op("&&").Op("!").Add(listed("categorical", "lists the inputs that hold a category's code.", ir.Input.Categorical))
			}
		}
		return test
	}
	refuse, isLarge := jen.Return(jen.False()), jen.Qual("math", "Abs").Call(v).Op(">").Op(number(ir.MaxMagnitude))
	var start, atGap []jen.Code
	loop, end := []jen.Code{jen.If(isLarge).Block(refuse)}, jen.Return(jen.True())
	if isRequired := func(in ir.Input) bool { return in.StandIn == nil }; !slices.ContainsFunc(net.Inputs, hasStandIn) {
		loop[0] = jen.If(isGap().Op("||").Add(isLarge)).Block(refuse)
	} else if slices.ContainsFunc(net.Inputs, isRequired) {
		atGap = append(atGap, jen.If(listed("required", "lists the inputs that may not be missing.", isRequired)).Block(refuse))
	}
	if net.MaxMissing != nil {
		start, end = []jen.Code{jen.Id("gaps").Op(":=").Lit(0)}, jen.Return(jen.Id("gaps").Op("<=").Lit(min(*net.MaxMissing, len(net.Inputs))))
		atGap = append(atGap, jen.Id("gaps").Op("++"))
	}
	if len(atGap) > 0 {
		loop = append(loop, jen.If(isGap()).Block(atGap...))
	}
	return append(start, jen.For(jen.List(index, v).Op(":=").Range().Id("x")).Block(loop...), end)
}
