package codegen

import (
	"fmt"
	"go/token"
	"math"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/lower"
)

// tests returns a test of the answers on the test rows, an example and a benchmark.
func (g *generator) tests() []jen.Code {
	var text strings.Builder
	program := lower.Lower(g.net)
	slots := make([]float64, program.Slots)
	for _, row := range g.TestRows {
		text.WriteString("\n" + strconv.Itoa(program.Classify(row, slots)))
		for _, v := range row {
			text.WriteString(" " + number(v))
		}
	}
	suffix, example := g.Prefix, "Example"+g.Prefix+"Classify"
	if !token.IsExported(g.Prefix+"Classify") || strings.Contains(g.Prefix, "_") {
		// Vet would not find the function by this name, so the example is one of the package.
		suffix, example = "_"+g.Prefix, "Example_classify"+strings.ReplaceAll(g.Prefix, "_", "")
	}
	data, load := g.names.private("testData"), g.names.private("testRows")
	return []jen.Code{
		jen.Func().Id("Test" + suffix + "GeneratedAnswers").Params(jen.Id("t").Op("*").Qual("testing", "T")).Block(g.answersTest(load)...),
		jen.Func().Id(example).Params().Block(g.example()...),
		jen.Func().Id("Benchmark"+suffix+"GeneratedClassify").Params(jen.Id("b").Op("*").Qual("testing", "B")).Block(
			jen.List(jen.Id("rows"), jen.Id("classes")).Op(":=").Id(load).Call(jen.Id("b")),
			jen.Id("b").Dot("ReportAllocs").Call(),
			jen.Id("b").Dot("ResetTimer").Call(),
			jen.For(jen.Id("left").Op(":=").Id("b").Dot("N"), jen.Id("left").Op(">").Lit(0), jen.Id("left").Op("-=").Len(jen.Id("rows"))).Block(
				jen.For(jen.Id("i").Op(":=").Range().Id("rows").Index(jen.Empty(), jen.Min(jen.Id("left"), jen.Len(jen.Id("rows"))))).Block(
					jen.Id("classes").Index(jen.Id("i")).Op("=").Add(g.classifyRowI()),
				),
			),
		),
		g.testRowReader(load, data),
		comment(data + " has a line for each row: the net's answer, then the inputs.").Const().Id(data).Op("=").Op("`" + text.String() + "\n`"),
	}
}

func (g *generator) answersTest(load string) []jen.Code {
	nth := func(slice string) *jen.Statement { return jen.Id(slice).Index(jen.Id("i")) }
	check := func(got jen.Code, how string) jen.Code {
		return jen.For(jen.Id("i").Op(":=").Range().Id("rows")).Block(
			jen.If(jen.Id("got").Op(":=").Add(got), jen.Id("got").Op("!=").Add(nth("want"))).Block(
				jen.Id("t").Dot("Errorf").Call(jen.Lit("row %d"+how+": got %q, want %q"), jen.Id("i").Op("+").Lit(1), jen.Id("got"), nth("want")),
			),
		)
	}
	body := []jen.Code{jen.List(jen.Id("rows"), jen.Id("want")).Op(":=").Id(load).Call(jen.Id("t")), check(g.classifyRowI(), "")}
	if g.Minimal {
		return body
	}
	return append(body,
		jen.Id("batch").Op(":=").Make(jen.Index().Add(g.names.public("Class")), jen.Len(jen.Id("rows"))),
		g.names.public("ClassifyBatch").Call(jen.Id("rows"), jen.Id("batch")),
		check(nth("batch"), " in a batch"),
	)
}

// example classifies the first test row.
func (g *generator) example() []jen.Code {
	row, label := g.TestRows[0], "Invalid"
	if class, _ := g.net.Evaluate(row); class >= 0 {
		label = g.net.Classes()[class]
	}
	values := make([]jen.Code, len(row))
	for i, v := range row {
		switch {
		case math.IsNaN(v):
			values[i] = jen.Qual("math", "NaN").Call()
		case isInfinite(v):
			values[i] = jen.Qual("math", "Inf").Call(jen.Lit(int(math.Copysign(1, v))))
		default:
			values[i] = jen.Op(number(v))
		}
	}
	return []jen.Code{
		jen.Id("x").Op(":=").Add(g.rowType()).Values(values...),
		jen.Qual("fmt", "Printf").Call(jen.Lit("%q\n"), g.names.public("Classify").Call(jen.Op("&").Id("x"))),
		jen.Comment(fmt.Sprintf("Output: %q", label)),
	}
}

func (g *generator) testRowReader(name, data string) jen.Code {
	class := g.names.public("Class")
	return jen.Func().Id(name).Params(jen.Id("t").Qual("testing", "TB")).
		Params(jen.Id("rows").Index().Add(g.rowType()), jen.Id("classes").Index().Add(class)).Block(
		jen.Id("text").Op(":=").Qual("strings", "NewReader").Call(jen.Id(data)),
		jen.Id("rows").Op("=").Make(jen.Index().Add(g.rowType()), jen.Lit(len(g.TestRows))),
		jen.Id("classes").Op("=").Make(jen.Index().Add(class), jen.Len(jen.Id("rows"))),
		jen.For(jen.Id("i").Op(":=").Range().Id("rows")).Block(
			jen.List(jen.Id("_"), jen.Err()).Op(":=").Qual("fmt", "Fscan").Call(jen.Id("text"), jen.Op("&").Id("classes").Index(jen.Id("i"))),
			jen.For(jen.Id("j").Op(":=").Lit(0), jen.Id("j").Op("<").Add(g.names.public("NumInputs")).Op("&&").Err().Op("==").Nil(), jen.Id("j").Op("++")).Block(
				jen.List(jen.Id("_"), jen.Err()).Op("=").Qual("fmt", "Fscan").Call(jen.Id("text"), jen.Op("&").Id("rows").Index(jen.Id("i")).Index(jen.Id("j"))),
			),
			jen.If(jen.Err().Op("!=").Nil()).Block(jen.Id("t").Dot("Fatal").Call(jen.Err())),
		),
		jen.Return(jen.Id("rows"), jen.Id("classes")),
	)
}
