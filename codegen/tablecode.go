package codegen

import (
	"reflect"
	"slices"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/ir"
)

// maxStackFloats keeps an array within the 128 KB that Go leaves on the stack.
const maxStackFloats = 16000

// tableCode runs a net by passing its tables to the kernels.
type tableCode struct {
	*generator
	netVar, bytesVar *jen.Statement
	scratch          map[string]*jen.Statement
}

func (g *generator) newTableCode() *tableCode {
	t := &tableCode{generator: g, scratch: map[string]*jen.Statement{}}
	if g.program.Bytes != nil {
		t.bytesVar = g.declare("bytes", "holds the net's curves, sums and dendrites.", g.literal(reflect.ValueOf(g.program.Bytes).Elem(), nil))
	}
	t.netVar = g.declare("net", "is the whole net.", g.literal(reflect.ValueOf(g.program.Net), t.bytesVar))
	return t
}

func (t *tableCode) call(receiver *jen.Statement, method string, arguments ...jen.Code) *jen.Statement {
	return jen.Add(receiver, t.kernel.method(method)).Call(arguments...)
}

// room declares a variable with room for so many floats. It can be sliced whole.
func (t *tableCode) room(name string, floats int) jen.Code {
	if floats <= maxStackFloats {
		return jen.Var().Id(name).Index(jen.Lit(floats)).Float64()
	}
	if t.scratch[name] == nil {
		t.scratch[name] = t.declare(name, "lends room that is too much for the stack.", t.kernel.id("Scratch").Values())
	}
	return jen.Id("borrowed").Op(":=").Add(t.call(t.scratch[name], "Borrow", jen.Lit(floats))).Line().
		Defer().Add(t.call(t.scratch[name], "Return", jen.Id("borrowed"))).Line().
		Id(name).Op(":=").Op("*").Id("borrowed")
}

func (t *tableCode) classify() []jen.Code {
	class := t.names.public("Class")
	var body []jen.Code
	if t.program.Direct {
		body = append(body, jen.If(jen.Id("class").Op(":=").Add(t.call(t.bytesVar, "Classify", whole("x"))), jen.Id("class").Op(">=").Lit(0)).
			Block(jen.Return(jen.Add(class).Call(jen.Id("class")))))
	}
	if t.program.OnlyBytes() {
		return append(body, jen.Return(t.names.public("Invalid")))
	}
	return append(body, t.room("slots", t.program.Slots), jen.Return(jen.Add(class).Call(t.call(t.netVar, "Classify", whole("x"), whole("slots")))))
}

func (t *tableCode) classifyBatch() []jen.Code {
	if !t.program.Direct {
		return t.rowByRow()
	}
	first := func(slice string) *jen.Statement { return jen.Op("&").Id(slice).Index(jen.Lit(0)) }
	return []jen.Code{
		jen.Id("values").Op(":=").Qual("unsafe", "Slice").Call(first("rows").Index(jen.Lit(0)), jen.Len(jen.Id("rows")).Op("*").Add(t.names.public("NumInputs"))),
		jen.Id("classes").Op(":=").Qual("unsafe", "Slice").Call(jen.Parens(jen.Op("*").Int()).Call(first("out")), jen.Len(jen.Id("out"))),
		t.call(t.bytesVar, "ClassifyBatch", jen.Id("values"), jen.Id("classes"),
			jen.Func().Params(jen.Id("i").Int()).Int().Block(jen.Return(jen.Int().Call(t.classifyRowI())))),
	}
}

func (g *generator) classifyRowI() *jen.Statement {
	return g.names.public("Classify").Call(jen.Op("&").Id("rows").Index(jen.Id("i")))
}

func (g *generator) rowByRow() []jen.Code {
	return []jen.Code{jen.For(jen.Id("i").Op(":=").Range().Id("rows")).Block(jen.Id("out").Index(jen.Id("i")).Op("=").Add(g.classifyRowI()))}
}

func (t *tableCode) scores() []jen.Code {
	var body []jen.Code
	done := jen.Return(jen.Id("scores"))
	if t.program.Direct {
		body = append(body, jen.If(t.call(t.bytesVar, "Scores", whole("x"), whole("scores"))).Block(done))
	}
	return append(body, t.room("slots", t.program.Slots), t.call(t.netVar, "Scores", whole("x"), whole("slots"), whole("scores")), done)
}

func (t *tableCode) explain() []jen.Code {
	public, class := t.names.public, t.names.public("Class")
	lines, names := make([]int32, len(t.program.Origins)), make([]string, len(t.program.Origins))
	for i, origin := range t.program.Origins {
		lines[i], names[i] = origin.Pos.Line, origin.Name
	}
	e, verdict := func(field string) *jen.Statement { return jen.Id("e").Dot(field) }, func(field string) *jen.Statement { return jen.Id("v").Dot(field) }
	located := []jen.Code{
		e("Line").Op("=").Int().Call(table(t.generator, "lines", "holds the line of each rule and dendrite.", lines).Index(verdict("Origin"))),
	}
	if len(t.net.Rules) > 0 {
		located = append(located, e("ByRule").Op("=").Add(verdict("Origin")).Op("<").Lit(len(t.net.Rules)))
	}
	if slices.ContainsFunc(t.program.Origins, func(b *ir.Block) bool { return b.Name != "" }) {
		located = append(located, e("Dendrite").Op("=").Add(table(t.generator, "dendrites", "holds the name of each, if any.", names)).Index(verdict("Origin")))
	}
	legends := table(t.generator, "legends", "holds each input's name, scale and number of categories.", t.legends)
	return []jen.Code{
		t.doc("Explanation", "says why the net answers a row as it does.").Type().Add(public("Explanation")).Struct(
			jen.Id("Class").Add(class),
			jen.Id("RunnerUp").Add(class).Comment("the best other class, or "+t.Prefix+"Invalid if there is none"),
			jen.Id("Margin").Float64().Comment("the answer's lead in score, or the deciding rule's value"),
			jen.Id("ByRule").Bool().Comment("whether a rule decides, rather than a dendrite"),
			jen.Id("Dendrite").String().Comment("the deciding dendrite's name, if it has one"),
			jen.Id("Line").Int().Comment("the line of that rule or dendrite in the .lnn file"),
			jen.Id("Radius").Float64().Comment("moving every numeric input by less cannot change the answer"),
			jen.Id("Inputs").Index(public("NumInputs")).Add(t.kernel.id("Influence")).Comment("the weightiest first"),
		),
		t.rowFunc("Explain", "studies a row. It takes some thousand times as long as "+t.Prefix+"Classify.").Params(jen.Id("e").Add(public("Explanation"))).Block(
			t.room("room", t.program.ExplainRoom()),
			jen.Id("v").Op(":=").Add(t.call(t.netVar, "Explain", whole("x"), legends, whole("room"), e("Inputs").Index(jen.Op(":")))),
			jen.List(e("Class"), e("RunnerUp"), e("Margin"), e("Radius")).Op("=").
				List(jen.Add(class).Call(verdict("Class")), jen.Add(class).Call(verdict("RunnerUp")), verdict("Margin"), verdict("Radius")),
			jen.If(verdict("Origin").Op(">=").Lit(0)).Block(located...),
			jen.Return(jen.Id("e")),
		),
	}
}
