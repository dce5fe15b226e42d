package codegen

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/goname"
)

func (g *generator) labels() *jen.Statement {
	return table(g, "labels", "holds each class's label.", g.net.Classes())
}

func (g *generator) classType() []jen.Code {
	class, labels, c := g.names.public("Class"), g.net.Classes(), jen.Id("c")
	constants := []jen.Code{
		comment(g.Prefix+"Invalid is the answer for a row with an input beyond ±1e100, or with gaps that the net cannot fill.").
			Add(g.names.public("Invalid"), class).Op("=").Lit(-1).Line(),
	}
	for i, name := range g.names.classes {
		constants = append(constants, jen.Id(name).Add(class).Op("=").Lit(i).Comment(strconv.Quote(labels[i])))
	}
	return []jen.Code{
		g.doc("Class", "is an answer. The neurons come first, in declared order.").Type().Add(class).Int(),
		jen.Const().Defs(constants...),
		methodOf("c", class, "String", "returns the label, exactly as in the data.").Params().String().Block(
			jen.If(jen.Uint().Call(c).Op("<").Uint().Call(jen.Len(g.labels()))).Block(jen.Return(g.labels().Index(c))),
			jen.Return(jen.Lit("Invalid")),
		),
	}
}

// categories returns the variable that reads an input's categories.
func (g *generator) categories(e *goname.Enum) *jen.Statement {
	return jen.Id(g.pointee(reflect.ValueOf(g.schema.Categories[e.Field]), fmt.Sprint("categories", e.Field), "holds the text of each "+e.Type+", from 1."))
}

func (g *generator) categoryType(input int) []jen.Code {
	in, e := g.net.Inputs[input], g.names.enums[input]
	whenMissing := "makes the row invalid"
	if in.StandIn != nil {
		whenMissing = "stands for " + e.Constants[int(*in.StandIn)]
	}
	constant := func(name string, code int, note string) jen.Code {
		return jen.Id(name).Id(e.Type).Op("=").Lit(code).Comment(note)
	}
	constants := []jen.Code{constant(e.Missing, -1, whenMissing), constant(e.Constants[0], 0, "rare in training, or never seen")}
	for i, category := range in.Categories {
		constants = append(constants, constant(e.Constants[i+1], i+1, strconv.Quote(category)))
	}
	return []jen.Code{
		comment(fmt.Sprintf("%s is a category of the input %q.", e.Type, in.Name)).Type().Id(e.Type).Int(),
		jen.Const().Defs(constants...),
		comment(e.Parser + " reads a category as lsnnc predict reads a cell. It never fails.").
			Func().Id(e.Parser).Params(jen.Id("text").String()).Id(e.Type).Block(
			jen.Return(jen.Id(e.Type).Call(g.categories(e).Add(g.kernel.method("Code")).Call(jen.Id("text")))),
		),
		methodOf("c", jen.Id(e.Type), "String", "returns the category as in the data.").Params().String().Block(
			jen.Return(g.kernel.id("CategoryText").Call(jen.Op("&").Add(g.categories(e)), jen.Lit(g.schema.Others[e.Field]), jen.Int().Call(jen.Id("c")))),
		),
	}
}
