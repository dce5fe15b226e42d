package codegen

import (
	"maps"
	"reflect"
	"slices"

	"github.com/dave/jennifer/jen"
)

// jsonMethods returns the methods by which Input, Class and the categories go to and from JSON.
func (g *generator) jsonMethods() []jen.Code {
	marshal := func(receiver string, of jen.Code, name, doc string) *jen.Statement {
		return methodOf(receiver, of, name, doc).Params().Params(jen.Index().Byte(), jen.Error())
	}
	unmarshal := func(receiver string, of jen.Code, name, doc string) *jen.Statement {
		return methodOf(receiver, jen.Op("*").Add(of), name, doc).Params(jen.Id("data").Index().Byte()).Error()
	}
	input, class, c, data := g.names.public("Input"), g.names.public("Class"), jen.Id("c"), jen.Id("data")
	schema := g.pointee(reflect.ValueOf(g.schema), "schema", "names the inputs, and says how their values are read.")
	decode := slices.Concat([]jen.Code{
		jen.Var().Id("x").Add(g.rowType()),
		jen.Err().Op(":=").Id(schema).Add(g.kernel.method("Decode")).Call(data, whole("x")),
	}, g.copyFields(false), []jen.Code{jen.Return(jen.Err())})
	methods := []jen.Code{
		unmarshal("in", input, "UnmarshalJSON", "reads an object whose keys are the names of the columns or of the fields.\n"+
			"An input that is absent or null is missing, and other keys are ignored.").Block(decode...),
		marshal("in", input, "MarshalJSON", "writes an object by the names of the columns, with null for a missing value.").Block(
			jen.Id("x").Op(":=").Id("in").Dot("Row").Call(),
			jen.Return(jen.Id(schema).Add(g.kernel.method("Encode")).Call(whole("x"))),
		),
		marshal("c", class, "MarshalText", "returns the label.").Block(jen.Return(g.kernel.id("EncodeClass").Call(g.labels(), jen.Int().Call(c)))),
		unmarshal("c", class, "UnmarshalText", "reads a label.").Block(jen.Return(g.kernel.id("DecodeClass").Call(g.labels(), data, c))),
	}
	for _, input := range slices.Sorted(maps.Keys(g.names.enums)) {
		e := g.names.enums[input]
		category, text := jen.Id(e.Type), jen.Id("c").Dot("String").Call()
		methods = append(methods,
			marshal("c", category, "MarshalText", "returns the category as in the data.").Block(jen.Return(jen.Index().Byte().Call(text), jen.Nil())),
			unmarshal("c", category, "UnmarshalText", "is "+e.Parser+".").Block(
				jen.Op("*").Add(c).Op("=").Id(e.Parser).Call(jen.String().Call(data)), jen.Return(jen.Nil())),
			marshal("c", category, "MarshalJSON", "writes the category's text, or null if it is missing.").Block(
				jen.Return(g.kernel.id("EncodeCategory").Call(jen.Int().Call(c), text))),
			unmarshal("c", category, "UnmarshalJSON", "reads a string, a number, true or false as text, and null as missing.").Block(
				jen.Return(g.kernel.id("DecodeCategory").Call(jen.Op("&").Add(g.categories(e)), data, c))),
		)
	}
	return methods
}
