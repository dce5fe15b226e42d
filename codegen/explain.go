package codegen

import (
	"reflect"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/reason"
	"github.com/lsnnc/lsnnc/ir"
)

func (t tableCode) explanationType() jen.Code {
	public, class := t.names.public, t.names.public("Class")
	reasons := jen.Index(jen.Lit(reason.MaxReasons)).Add(t.kernel.id("Reason"))
	return t.doc("Explanation", "says why the net answers a row as it does.").Type().Add(public("Explanation")).Struct(
		jen.Id("Class").Add(class),
		jen.Id("RunnerUp").Add(class).Comment("the best other class, or "+t.Prefix+"Invalid if there is none"),
		jen.Id("Margin").Float64().Comment("the answer's lead in score, or the deciding rule's value"),
		jen.Id("ByRule").Bool().Comment("whether a rule decides, rather than a dendrite"),
		jen.Id("Rule").String().Comment("the deciding rule's name, if it has one"),
		jen.Id("Dendrite").String().Comment("the deciding dendrite's name, if it has one"),
		jen.Id("Line").Int().Comment("the line of that rule, dendrite or sum in the .lnn file"),
		jen.Id("Radius").Float64().Comment("moving every numeric input by less cannot change the answer"),
		jen.Id("For").Add(reasons).Comment("the main reasons for the answer, the weightiest first; spare ones have no Text"),
		jen.Id("Against").Add(reasons).Comment("and those against it"),
		jen.Id("Inputs").Index(public("NumInputs")).Add(t.kernel.id("Influence")).Comment("the weightiest first"),
	)
}

func explained(field string) *jen.Statement { return jen.Id("e").Dot(field) }
func found(field string) *jen.Statement     { return jen.Id("found").Dot(field) }

// explain declares Explain, which runs on the tables even where the net is straight-line code.
func (t tableCode) explain() []jen.Code {
	p, class, all := t.program, t.names.public("Class"), jen.Op(":")
	phrasebook := reason.PhrasebookOf(t.written, t.net, p)
	book := jen.Id(t.pointee(reflect.ValueOf(phrasebook), "phrasebook", "holds each reason that the net can give."))
	net, model := jen.Id(t.pointee(reflect.ValueOf(&p.Net), "net", "is tables for the kernel.")), jen.Op("&").Add(t.model())
	// Pruning can change the scales that a net implies.
	inputs := lower.InputInfos(t.written)
	infos := table(t.generator, "infos", "holds each input's name, scale and number of categories.", inputs)
	method, wide := "Explain", kernel.IsWide(inputs)
	if wide {
		method = "ExplainWide"
	}
	body := []jen.Code{
		t.borrow("scratch", max(p.ExplainScratch(p.Model(), inputs, wide), phrasebook.TallyScratch(&p.Net))),
		jen.Id("found").Op(":=").Add(t.call(net, method, model, whole("x"), infos, jen.Id("scratch"), explained("Inputs").Index(all))),
		jen.List(explained("Class"), explained("RunnerUp"), explained("Margin"), explained("Radius")).Op("=").
			List(jen.Add(class).Call(found("Class")), jen.Add(class).Call(found("RunnerUp")), found("Margin"), found("Radius")),
		jen.If(found("Origin").Op(">=").Lit(0)).Block(t.locate()...),
		jen.Id("tally").Op(":=").Add(t.call(book, "Start", jen.Op("&").Add(net), jen.Id("found"), jen.Id("scratch"))),
	}
	if phrasebook.Sums {
		summands := table(t.generator, "summands", "says where each dendrite of a sum is in the tables.", p.Summands)
		body = append(body, t.call(t.model(), "EachSummand", whole("x"), jen.Id("tally").Dot("Slots"), summands, jen.Id("tally").Add(t.kernel.method("Add"))))
	}
	body = append(body,
		t.call(jen.Id("tally"), "Finish", model, whole("x"), infos, explained("Inputs").Index(all), jen.Op("&").Add(explained("For")), jen.Op("&").Add(explained("Against"))),
		jen.Return(jen.Id("e")),
	)
	return []jen.Code{
		t.explanationType(),
		t.rowFunc("Explain", "studies a row. It takes some thousand times as long as "+t.Prefix+"Classify.").
			Params(jen.Id("e").Add(t.names.public("Explanation"))).Block(body...),
	}
}

// locate sets the line and the name of the rule or dendrite that was found.
func (t tableCode) locate() []jen.Code {
	lines, names := make([]int32, len(t.program.Origins)), make([]string, len(t.program.Origins))
	for i, origin := range t.program.Origins {
		if lines[i] = origin.Pos.Line; origin.Join != ir.Sum && !origin.Adds {
			names[i] = origin.Name
		}
	}
	texts := reason.NewTexts(names)
	name := t.call(jen.Id(t.pointee(reflect.ValueOf(&texts), "names", "holds the name of each rule and dendrite.")), "At", found("Origin"))
	return []jen.Code{
		explained("Line").Op("=").Int().Call(table(t.generator, "lines", "holds the line of each rule and dendrite.", lines).Index(found("Origin"))),
		jen.If(explained("ByRule").Op("=").Add(found("Origin")).Op("<").Lit(len(t.net.Rules)), explained("ByRule")).
			Block(explained("Rule").Op("=").Add(name)).Else().Block(explained("Dendrite").Op("=").Add(name)),
	}
}
