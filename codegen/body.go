package codegen

import (
	"fmt"
	"go/token"
	"go/types"
	"math"
	"slices"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/goname"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
)

// A body is a function of straight-line code, in which each source is a local variable.
type body struct {
	*generator
	code    []jen.Code
	reads   [][]jen.Code // for each input, the statements that read it
	locals  goname.Scope
	sources map[ir.Ref]string
	gaps    map[int]string      // for an input, whether it is missing
	rounded map[ir.Entry]string // the entries of vectors of bytes
}

// newBody runs whenInvalid for an invalid row, and computes the sources of some blocks.
func (g *generator) newBody(roots []*ir.Block, whenInvalid ...jen.Code) *body {
	b := &body{generator: g, sources: map[ir.Ref]string{}, gaps: map[int]string{}, rounded: map[ir.Entry]string{}}
	b.locals = goname.NewScope(append(types.Universe.Names(), "x", "math", "slices", "class", "best", "score", "scores", "fires")...)
	for name := range g.names.declared {
		b.locals.Unique(g.Prefix + name)
	}
	b.reads = make([][]jen.Code, len(g.net.Inputs))
	for _, root := range roots {
		root.Walk(func(block *ir.Block) {
			for _, s := range block.Synapses {
				b.source(s.Source)
			}
		})
	}
	b.code = slices.Concat([]jen.Code{jen.If(g.isInvalid()).Block(whenInvalid...)}, slices.Concat(b.reads...), b.code)
	return b
}

func (b *body) add(statement jen.Code) { b.code = append(b.code, statement) }

// local declares a variable, named after any text, at the end of some code.
func (b *body) local(code *[]jen.Code, text string, value jen.Code) string {
	name := goname.Unexported(goname.Exported(text))
	if token.IsKeyword(name) || token.IsExported(name) {
		name = "v" + goname.Exported(text)
	}
	name = b.locals.Unique(name)
	*code = append(*code, jen.Id(name).Op(":=").Add(value))
	return name
}

// source returns the variable that holds a source, which it declares when first asked.
func (b *body) source(r ir.Ref) *jen.Statement {
	if name, ok := b.sources[r]; ok {
		return jen.Id(name)
	}
	def := b.net.Defs[r]
	var name string
	var value *jen.Statement
	switch e := def.Expr.(type) {
	case ir.Read:
		b.sources[r] = b.read(int(e))
		return jen.Id(b.sources[r])
	case ir.Member, ir.Missing:
		return b.asNumber(b.predicate(r, true))
	case ir.Entry:
		return b.entry(e)
	case ir.Indicator:
		in := b.net.Inputs[e.Input]
		name = "is " + in.Name + " " + in.Category(e.Code)
		value = b.asNumber(b.among(e.Input, []int{e.Code}, true))
	case ir.Linear:
		name = "sum"
		for _, term := range e.Terms {
			value = addTerm(value, term.Coefficient, b.source(term.Source))
		}
		value = plus(value, e.Constant)
	case ir.Signed:
		name = fmt.Sprint("e", e.Index)
		n := len(b.net.Entries(e.Vector))
		for j := range n {
			value = addTerm(value, e.Sign(j, n), b.entry(ir.Entry{Vector: e.Vector, Index: j}))
		}
	case ir.Metric:
		name, value = "distance", b.metric(e)
	case ir.Curve:
		knots := table(b.generator, fmt.Sprint("curve", r), "is a curve's least input, then each knot's x, y and slope.", lower.CurveTable(&e, len(e.Knots)))
		name, value = "curved", b.kernel.id("CurveAt").Call(knots, b.source(e.Source))
	default:
		panic(fmt.Sprintf("codegen: unknown source %T", e))
	}
	if def.Name != "" {
		name = def.Name
	}
	b.sources[r] = b.local(&b.code, name, value)
	return jen.Id(b.sources[r])
}

func (b *body) entry(e ir.Entry) *jen.Statement {
	source := b.source(b.net.Entries(e.Vector)[e.Index])
	if e.Vector == ir.AllInputs || !b.net.Defs[e.Vector].Expr.(ir.Vector).Bytes {
		return source
	}
	if b.rounded[e] == "" {
		rounded := jen.Qual("math", "RoundToEven").Call(jen.Min(jen.Max(source, jen.Lit(0)), jen.Lit(255)))
		if !b.Minimal {
			rounded = b.kernel.id("RoundToByte").Call(source)
		}
		b.rounded[e] = b.local(&b.code, fmt.Sprint(b.net.Defs[e.Vector].Name, " byte ", e.Index), rounded)
	}
	return jen.Id(b.rounded[e])
}

// addTerm writes sum + coefficient·source. The conversion stops the compiler fusing the two.
func addTerm(sum *jen.Statement, coefficient float64, source *jen.Statement) *jen.Statement {
	if size := math.Abs(coefficient); size != 1 {
		source = jen.Float64().Call(jen.Op(number(size)).Op("*").Add(source))
	}
	switch {
	case sum == nil && coefficient < 0:
		return jen.Op("-").Add(source)
	case sum == nil:
		return source
	case coefficient < 0:
		return sum.Op("-").Add(source)
	}
	return sum.Op("+").Add(source)
}

func (b *body) metric(e ir.Metric) *jen.Statement {
	gaps := make([]jen.Code, len(e.Point))
	for j, ends := range e.Point {
		v := func() *jen.Statement { return b.entry(ir.Entry{Vector: e.Vector, Index: j}) }
		below, above := jen.Lit(0), jen.Lit(0)
		if ends.HasLo() {
			below = jen.Op(number(ends.Lo)).Op("-").Add(v())
		}
		if ends.HasHi() {
			above = plus(v(), -ends.Hi)
		}
		switch {
		case ends.Lo == ends.Hi:
			gaps[j] = jen.Qual("math", "Abs").Call(above)
		case b.Minimal:
			gaps[j] = jen.Max(jen.Lit(0.0), below, above)
		default:
			gaps[j] = b.kernel.id("Gap").Call(below, above)
		}
	}
	if e.Norm == ir.DInf {
		return jen.Max(gaps...)
	}
	return joined(gaps, "+", len(gaps) > 3)
}
