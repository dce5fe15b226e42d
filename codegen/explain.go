package codegen

import (
	"reflect"
	"slices"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
)

// explain declares Explain, which runs on the tables even where the net is straight-line code.
func (t tableCode) explain() []jen.Code {
	public, class := t.names.public, t.names.public("Class")
	lines, names := make([]int32, len(t.program.Origins)), make([]string, len(t.program.Origins))
	for i, origin := range t.program.Origins {
		lines[i], names[i] = origin.Pos.Line, origin.Name
	}
	e := func(field string) *jen.Statement { return jen.Id("e").Dot(field) }
	found := func(field string) *jen.Statement { return jen.Id("v").Dot(field) }
	located := []jen.Code{
		e("Line").Op("=").Int().Call(table(t.generator, "lines", "holds the line of each rule and dendrite.", lines).Index(found("Origin"))),
	}
	if len(t.net.Rules) > 0 {
		located = append(located, e("ByRule").Op("=").Add(found("Origin")).Op("<").Lit(len(t.net.Rules)))
	}
	if slices.ContainsFunc(t.program.Origins, func(b *ir.Block) bool { return b.Name != "" }) {
		located = append(located, e("Dendrite").Op("=").Add(table(t.generator, "dendrites", "holds the name of each, if any.", names)).Index(found("Origin")))
	}
	// Pruning can change the scales that a net implies.
	infos := table(t.generator, "infos", "holds each input's name, scale and number of categories.", lower.InputInfos(t.written))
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
			t.borrow("scratch", t.program.ExplainScratch()),
			jen.Id("v").Op(":=").Add(t.call(jen.Id(t.pointee(reflect.ValueOf(&t.program.Net), "net", "is tables for the kernel.")), "Explain", jen.Op("&").Add(t.model()), whole("x"), infos, jen.Id("scratch"), e("Inputs").Index(jen.Op(":")))),
			jen.List(e("Class"), e("RunnerUp"), e("Margin"), e("Radius")).Op("=").
				List(jen.Add(class).Call(found("Class")), jen.Add(class).Call(found("RunnerUp")), found("Margin"), found("Radius")),
			jen.If(found("Origin").Op(">=").Lit(0)).Block(located...),
			jen.Return(jen.Id("e")),
		),
	}
}
