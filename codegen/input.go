package codegen

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"
)

// inputType returns the Input struct, its methods, and a type for each categorical input.
func (g *generator) inputType() []jen.Code {
	var fields, categories []jen.Code
	for field, name := range g.schema.Names {
		first, end := int(g.schema.Starts[field]), int(g.schema.Starts[field+1])
		fieldType, note := jen.Float64(), strconv.Quote(g.schema.Columns[field])
		if e := g.names.enums[first]; e != nil {
			fieldType, categories = jen.Id(e.Type), append(categories, g.categoryType(first)...)
		} else if standIn := g.net.Inputs[first].StandIn; standIn != nil {
			note += "; NaN stands for " + number(*standIn)
		}
		if g.isArray(field) {
			fieldType = jen.Index(jen.Lit(end - first)).Float64()
		}
		fields = append(fields, jen.Id(name).Add(fieldType).Comment(note))
	}
	input := g.names.public("Input")
	return append([]jen.Code{
		g.doc("Input", "is a row with its entries named.").Type().Add(input).Struct(fields...),
		methodOf("in", input, "Row", "returns the entries in order.").Params().
			Params(jen.Id("x").Add(g.rowType())).Block(append(g.copyFields(true), jen.Return(jen.Id("x")))...),
		g.classifyMethod(),
	}, categories...)
}

func (g *generator) isArray(field int) bool {
	_, found := slices.BinarySearch(g.schema.Arrays, int32(field))
	return found
}

// maxAssigned is the longest run of numeric fields that are copied one by one. The compiler's time
// grows faster than a function's length, so a longer run is copied as the array that it is in memory.
const maxAssigned = 256

// copyFields copies the fields of in to the row x, or back.
func (g *generator) copyFields(toRow bool) (copies []jen.Code) {
	s := g.schema
	for field := 0; field < len(s.Names); field++ {
		first, end := int(s.Starts[field]), field
		for end < len(s.Names) && g.names.enums[int(s.Starts[end])] == nil {
			end++
		}
		from, to, e := jen.Id("in").Dot(s.Names[field]), entry(first), g.names.enums[first]
		inBulk := end-field > maxAssigned || g.isArray(field)
		switch {
		case end-field > maxAssigned:
			from = jen.Qual("unsafe", "Slice").Call(jen.Parens(jen.Op("*").Float64()).Call(jen.Qual("unsafe", "Pointer").Call(jen.Op("&").Add(from))), jen.Lit(int(s.Starts[end])-first))
			field = end - 1
		case inBulk:
			from.Index(jen.Op(":"))
		case e != nil && toRow:
			from = g.kernel.id("CategoryValue").Call(jen.Int().Call(from))
		case e != nil:
			to = jen.Id(e.Type).Call(g.kernel.id("CategoryCode").Call(to))
		}
		if inBulk {
			to = jen.Id("x").Index(jen.Lit(first), jen.Empty())
		}
		if !toRow {
			from, to = to, from
		}
		if inBulk {
			copies = append(copies, jen.Copy(to, from))
		} else {
			copies = append(copies, to.Op("=").Add(from))
		}
	}
	return copies
}

// classifyMethod makes no copy of a large row of numbers, which Go would move to the heap. Inlining makes one.
func (g *generator) classifyMethod() jen.Code {
	doc, classify := "returns the net's answer.", g.names.public("Classify")
	body := []jen.Code{jen.Id("x").Op(":=").Id("in").Dot("Row").Call(), jen.Return(jen.Add(classify).Call(jen.Op("&").Id("x")))}
	if len(g.names.enums) == 0 && len(g.net.Inputs) > maxStackFloats {
		doc += "\n//\n//go:noinline"
		body = []jen.Code{jen.Return(jen.Add(classify).Call(jen.Parens(jen.Op("*").Add(g.rowType())).Call(jen.Qual("unsafe", "Pointer").Call(jen.Op("&").Id("in")))))}
	}
	return methodOf("in", g.names.public("Input"), "Classify", doc).Params().Add(g.names.public("Class")).Block(body...)
}
