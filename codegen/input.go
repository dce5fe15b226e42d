package codegen

import (
	"fmt"
	"strconv"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/ir"
)

// inputType returns the Input struct, its methods, and a type for each categorical input.
func (g *generator) inputType() []jen.Code {
	var fields, copies, categories []jen.Code
	missing := jen.Nil()
	for _, f := range g.names.fields {
		in, value := g.net.Inputs[f.input], jen.Id("in").Dot(f.name)
		fieldType, assign := jen.Float64(), jen.Id("x").Index(jen.Lit(f.input)).Op("=")
		switch {
		case f.count > 0:
			fieldType = jen.Index(jen.Lit(f.count)).Float64()
			assign = jen.Copy(jen.Id("x").Index(jen.Lit(f.input), jen.Empty()), value.Index(jen.Op(":")))
		case f.category != nil:
			if len(categories) == 0 && g.net.Table != nil && len(g.net.Table.Missing) > 0 {
				missing = table(g, "missing", "holds further words that meant a missing value in the training data.", g.net.Table.Missing)
			}
			categories = append(categories, g.categoryType(f, missing)...)
			fieldType = jen.Id(f.category.typeName)
			assign.Add(g.kernel.id("CategoryValue")).Call(jen.Int().Call(value))
		default:
			assign.Add(value)
		}
		note := strconv.Quote(f.label)
		if in.StandIn != nil && !in.Categorical() {
			note += "; NaN stands for " + number(*in.StandIn)
		}
		fields, copies = append(fields, jen.Id(f.name).Add(fieldType).Comment(note)), append(copies, assign)
	}
	input := g.names.public("Input")
	return append([]jen.Code{
		g.doc("Input", "is a row with its entries named.").Type().Add(input).Struct(fields...),
		comment("Row returns the entries in order.").Func().Params(jen.Id("in").Add(input)).Id("Row").Params().
			Params(jen.Id("x").Add(g.rowType())).Block(append(copies, jen.Return(jen.Id("x")))...),
		g.classifyMethod(),
	}, categories...)
}

// classifyMethod makes no copy of a large image, which Go would move to the heap. Inlining makes one.
func (g *generator) classifyMethod() jen.Code {
	doc, classify := "Classify returns the net's answer.", g.names.public("Classify")
	body := []jen.Code{jen.Id("x").Op(":=").Id("in").Dot("Row").Call(), jen.Return(jen.Add(classify).Call(jen.Op("&").Id("x")))}
	if fields := g.names.fields; len(fields) == 1 && fields[0].count > maxStackFloats {
		doc += "\n//\n//go:noinline"
		body = []jen.Code{jen.Return(jen.Add(classify).Call(jen.Op("&").Id("in").Dot(fields[0].name)))}
	}
	return comment(doc).Func().Params(jen.Id("in").Add(g.names.public("Input"))).Id("Classify").Params().Add(g.names.public("Class")).Block(body...)
}

func (g *generator) categoryType(f field, missingWords jen.Code) []jen.Code {
	in, c := g.net.Inputs[f.input], f.category
	whenMissing := "makes the row invalid"
	if in.StandIn != nil {
		whenMissing = "stands for " + c.constants[int(*in.StandIn)]
	}
	constant := func(name string, code int, note string) jen.Code {
		return jen.Id(name).Id(c.typeName).Op("=").Lit(code).Comment(note)
	}
	constants := []jen.Code{constant(c.missing, -1, whenMissing), constant(c.constants[0], 0, "rare in training, or never seen")}
	for i, category := range in.Categories {
		constants = append(constants, constant(c.constants[i+1], i+1, strconv.Quote(category)))
	}
	list := table(g, fmt.Sprint("categories", f.input), "holds the text of each "+c.typeName+", from 1.", in.Categories)
	return []jen.Code{
		comment(fmt.Sprintf("%s is a category of the input %q.", c.typeName, in.Name)).Type().Id(c.typeName).Int(),
		jen.Const().Defs(constants...),
		comment(c.parser + " reads a category as lsnnc predict reads a cell. It never fails.").
			Func().Id(c.parser).Params(jen.Id("text").String()).Id(c.typeName).Block(
			jen.Return(jen.Id(c.typeName).Call(g.kernel.id("ParseCategory").Call(list, missingWords, jen.Id("text")))),
		),
		comment("String returns the category as in the data.").Add(stringMethod(jen.Id(c.typeName), list, 1, "", ir.OtherCategory)),
	}
}
