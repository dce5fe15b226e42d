package codegen

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/schema"
)

// A backEnd writes the bodies of the functions that run the net. Each has x, a pointer to the row.
type backEnd interface {
	classify() []jen.Code
	scores() []jen.Code // has scores, its named result
}

// api returns the declarations that users call.
func (g *generator) api() []jen.Code {
	var code backEnd
	switch {
	case !g.straight:
		code = tableCode{g}
	case g.Minimal:
		code = plainCode{g}
	default:
		code = branchFreeCode{g}
	}
	public := g.names.public
	declarations := []jen.Code{
		g.doc("Fingerprint", "identifies the net that this code was compiled from.").
			Const().Add(public("Fingerprint")).Op("=").Lit(schema.Fingerprint(g.written)),
		g.doc("NumInputs", "is the length of a row. Its entries are the fields of "+g.Prefix+"Input, in order.").
			Const().Add(public("NumInputs")).Op("=").Lit(len(g.net.Inputs)),
		g.doc("NumNeurons", "is the number of scores.").
			Const().Add(public("NumNeurons")).Op("=").Lit(len(g.net.Neurons)),
	}
	declarations = append(declarations, g.classType()...)
	declarations = append(declarations,
		g.rowFunc("Classify", "returns the net's answer for a row.").Add(public("Class")).Block(code.classify()...),
		g.perNeuronFunc("Scores", "returns each neuron's value, which is at least 0 if it fires.").Block(code.scores()...),
	)
	if g.net.Memory != nil {
		declarations = append(declarations, g.recall()...)
	}
	if g.Minimal {
		return slices.Concat(declarations, g.inputType(), g.helpers)
	}
	return slices.Concat(declarations, []jen.Code{g.classifyBatch()}, g.readouts(), g.inputType(), g.jsonMethods(), tableCode{g}.explain(), g.helpers)
}

func (g *generator) classifyBatch() jen.Code {
	body := []jen.Code{
		jen.If(jen.Len(jen.Id("rows")).Op("==").Lit(0)).Block(jen.Return()),
		jen.Id("out").Op("=").Id("out").Index(jen.Empty(), jen.Len(jen.Id("rows")), jen.Len(jen.Id("out"))),
	}
	if !g.straight && g.program.Direct {
		body = append(body, tableCode{g}.directBatch()...)
	} else {
		body = append(body, jen.For(jen.Id("i").Op(":=").Range().Id("rows")).Block(jen.Id("out").Index(jen.Id("i")).Op("=").Add(g.classifyRowI())))
	}
	return g.doc("ClassifyBatch", "writes the answer for each row to out, which must be at least as long.").
		Func().Add(g.names.public("ClassifyBatch")).
		Params(jen.Id("rows").Index().Add(g.rowType()), jen.Id("out").Index().Add(g.names.public("Class"))).Block(body...)
}

func (g *generator) classifyRowI() *jen.Statement {
	return g.names.public("Classify").Call(jen.Op("&").Id("rows").Index(jen.Id("i")))
}

func (g *generator) doc(name, text string) *jen.Statement {
	return comment(g.Prefix + name + " " + text)
}

// comment writes lines of comment. Users' text in it must be quoted.
func comment(text string) *jen.Statement {
	code := jen.Null()
	for _, line := range strings.Split(text, "\n") {
		code.Comment(line).Line()
	}
	return code
}

func (g *generator) rowType() *jen.Statement { return jen.Index(g.names.public("NumInputs")).Float64() }

func (g *generator) rowFunc(name, doc string) *jen.Statement {
	return g.doc(name, doc).Func().Add(g.names.public(name)).Params(jen.Id("x").Op("*").Add(g.rowType()))
}

// perNeuronFunc starts a function whose result is named as the function is, in lower case.
func (g *generator) perNeuronFunc(name, doc string) *jen.Statement {
	return g.rowFunc(name, doc+"\nFor an invalid row, all are NaN.").
		Params(jen.Id(strings.ToLower(name)).Index(g.names.public("NumNeurons")).Float64())
}

// methodOf starts a method, given its receiver's name and type.
func methodOf(receiver string, of jen.Code, name, doc string) *jen.Statement {
	return comment(name + " " + doc).Func().Params(jen.Id(receiver).Add(of)).Id(name)
}

// whole slices an array.
func whole(name string) *jen.Statement { return jen.Id(name).Index(jen.Op(":")) }

// readouts returns the functions that only some nets have.
func (g *generator) readouts() []jen.Code {
	var declarations []jen.Code
	fromScores := func(name, doc, routine string, arguments ...jen.Code) {
		result := strings.ToLower(name)
		declarations = append(declarations, g.perNeuronFunc(name, doc).Block(
			jen.Id(result).Op("=").Add(g.names.public("Scores")).Call(jen.Id("x")),
			g.kernel.id(routine).Call(append([]jen.Code{whole(result)}, arguments...)...),
			jen.Return(jen.Id(result)),
		))
	}
	if softmax := g.net.Softmax; softmax != nil {
		offsets := jen.Nil()
		if len(softmax.Offsets) > 0 {
			offsets = table(g, "offsets", "adjusts each class's probability.", softmax.Offsets)
		}
		fromScores("Probabilities", "returns the probability of each neuron's class.", "Softmax", jen.Op(number(softmax.Scale)), offsets)
	}
	if m := g.net.Membership; m != nil {
		fromScores("Memberships", "returns how far the row belongs to each neuron's class, from 0 to 1.",
			"Memberships", jen.Op(number(m.Lo)), jen.Op(number(m.Hi)))
	}
	return declarations
}

func (g *generator) recall() []jen.Code {
	patterns := reflect.ValueOf(g.program.Patterns)
	if g.program.BytePatterns != nil {
		patterns = reflect.ValueOf(g.program.BytePatterns)
	}
	stored := g.declare("patterns", "holds what each neuron recalls.", g.literal(patterns))
	outputs, doc := g.names.public("NumOutputs"), "is the length of a recalled pattern."
	if im := g.net.Memory.ValueImage; im != nil {
		doc += fmt.Sprintf(" It is an image %d wide and %d high, row by row.", im.Width, im.Height)
	}
	return []jen.Code{
		g.doc("NumOutputs", doc).Const().Add(outputs).Op("=").Lit(len(g.net.Memory.Outputs)),
		g.rowFunc("Recall", "returns the pattern stored for the key x, and false if the key is unknown or invalid.").
			Params(jen.Id("pattern").Index(outputs).Float64(), jen.Id("ok").Bool()).Block(
			jen.Id("ok").Op("=").Add(g.kernel.id("Recall")).Call(jen.Id(stored), jen.Int().Call(g.names.public("Classify").Call(jen.Id("x"))), whole("pattern")),
			jen.Return(jen.Id("pattern"), jen.Id("ok")),
		),
	}
}
