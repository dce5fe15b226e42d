package codegen

import (
	"reflect"

	"github.com/dave/jennifer/jen"
)

// maxStackFloats keeps an array within the 128 KB that Go leaves on the stack.
const maxStackFloats = 16000

// tableCode runs a net by passing its tables to the kernels.
type tableCode struct{ *generator }

func (t tableCode) model() *jen.Statement {
	return jen.Id(t.pointee(reflect.ValueOf(t.program.Model()), "model", "is the whole net."))
}

func (t tableCode) call(receiver *jen.Statement, method string, arguments ...jen.Code) *jen.Statement {
	return jen.Add(receiver, t.kernel.method(method)).Call(arguments...)
}

// slots declares the variable of that name, which can be sliced whole.
func (t tableCode) slots() jen.Code {
	if t.program.Slots <= maxStackFloats {
		return jen.Var().Id("slots").Index(jen.Lit(t.program.Slots)).Float64()
	}
	return t.borrow("slots", t.program.Slots)
}

// borrow declares a slice of so many floats from a pool.
func (t tableCode) borrow(name string, floats int) jen.Code {
	pool := jen.Id(t.declare(name+"Pool", "lends memory that cannot be on the stack.", t.kernel.id("Scratch").Values()))
	return jen.Id("borrowed").Op(":=").Add(t.call(pool, "Borrow", jen.Lit(floats))).Line().
		Defer().Add(t.call(pool, "Return", jen.Id("borrowed"))).Line().
		Id(name).Op(":=").Op("*").Id("borrowed")
}

func (t tableCode) classify() []jen.Code {
	class := t.names.public("Class")
	var body []jen.Code
	if t.program.Direct {
		body = append(body, jen.If(jen.Id("class").Op(":=").Add(t.call(t.model(), "ClassifyDirect", whole("x"))), jen.Id("class").Op(">=").Lit(0)).
			Block(jen.Return(jen.Add(class).Call(jen.Id("class")))))
	}
	if t.program.OnlyDirect() {
		return append(body, jen.Return(t.names.public("Invalid")))
	}
	return append(body, t.slots(), jen.Return(jen.Add(class).Call(t.call(t.model(), "Classify", whole("x"), whole("slots")))))
}

// directBatch has rows and out, of one length that is not 0.
func (t tableCode) directBatch() []jen.Code {
	first := func(slice string) *jen.Statement { return jen.Op("&").Id(slice).Index(jen.Lit(0)) }
	return []jen.Code{
		jen.Id("values").Op(":=").Qual("unsafe", "Slice").Call(first("rows").Index(jen.Lit(0)), jen.Len(jen.Id("rows")).Op("*").Add(t.names.public("NumInputs"))),
		jen.Id("classes").Op(":=").Qual("unsafe", "Slice").Call(jen.Parens(jen.Op("*").Int()).Call(first("out")), jen.Len(jen.Id("out"))),
		t.call(t.model(), "ClassifyBatch", jen.Id("values"), jen.Id("classes"),
			jen.Func().Params(jen.Id("i").Int()).Int().Block(jen.Return(jen.Int().Call(t.classifyRowI())))),
	}
}

func (t tableCode) scores() []jen.Code {
	var body []jen.Code
	done := jen.Return(jen.Id("scores"))
	if t.program.Direct {
		body = append(body, jen.If(t.call(t.model(), "ScoresDirect", whole("x"), whole("scores"))).Block(done))
	}
	return append(body, t.slots(), t.call(t.model(), "Scores", whole("x"), whole("slots"), whole("scores")), done)
}
