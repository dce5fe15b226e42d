package dsl

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

func (p *printer) lets() {
	for r := len(p.net.Inputs); r < len(p.net.Defs); r++ {
		if p.spelled[r] != "" {
			p.let(ir.Ref(r))
		}
	}
}

func (p *printer) let(r ir.Ref) {
	p.line(0, "let ", p.spelled[r], " = ")
	switch e := p.net.Defs[r].Expr.(type) {
	case ir.Linear:
		if isBare(e) && p.spelled[e.Terms[0].Source] != "" {
			p.operand(e.Terms[0].Source)
		} else {
			p.sum(e)
		}
	case ir.Vector:
		p.vector(e, true)
	default:
		p.expression(e)
	}
}

// isBare reports whether a sum is just one source.
func isBare(e ir.Linear) bool {
	return len(e.Terms) == 1 && e.Terms[0].Coefficient == 1 && e.Constant == 0
}

// operand writes a definition's name, or else its expression.
func (p *printer) operand(r ir.Ref) {
	if name := p.spelled[r]; name != "" {
		p.write(name)
	} else {
		p.expression(p.net.Defs[r].Expr)
	}
}

func (p *printer) expression(expr ir.Expr) {
	switch e := expr.(type) {
	case ir.Indicator:
		p.write(p.spelled[e.Input], "[", syntax.Quote(p.net.Inputs[e.Input].Category(e.Code)), "]")
	case ir.Entry:
		p.write(p.spelled[e.Vector], "[")
		p.integer(e.Index)
		p.write("]")
	case ir.Linear:
		if isBare(e) {
			p.write("1*")
		}
		p.sum(e)
	case ir.Signed:
		p.text = strconv.AppendUint(append(p.text, 'E'), e.Index, 10)
		if e.Vector != ir.AllInputs {
			p.open("", e.Vector)
			p.write(")")
		}
	case ir.Metric:
		p.metric(e)
	case ir.Curve:
		p.curve(e)
	case ir.Vector:
		p.vector(e, false)
	default:
		panic(fmt.Sprintf("dsl: %T is not written as a source", e))
	}
}

func (p *printer) sum(e ir.Linear) {
	indent := p.indent + indentStep
	operator := func(x float64) (space int) {
		if math.Signbit(x) {
			p.write(" - ")
		} else {
			p.write(" + ")
		}
		return len(p.text) - 1
	}
	for i, term := range e.Terms {
		if p.abandoned() {
			return
		}
		if i == 0 {
			if math.Signbit(term.Coefficient) {
				p.write("-")
			}
			p.term(term)
			continue
		}
		space := operator(term.Coefficient)
		p.term(term)
		p.wrap(space, indent)
	}
	if e.Constant != 0 {
		space := operator(e.Constant)
		p.number(math.Abs(e.Constant))
		p.wrap(space, indent)
	}
}

// term writes a term without its sign.
func (p *printer) term(term ir.Term) {
	if size := math.Abs(term.Coefficient); size != 1 {
		p.number(size)
		p.write("*")
	}
	p.operand(term.Source)
}

// open writes a function up to its first argument, and returns the indentation of further lines.
func (p *printer) open(function string, first ir.Ref) (indent int) {
	p.write(function, "(")
	indent = p.indent + indentStep
	if !p.oneLine(func() { p.operand(first) }) {
		p.line(indent)
		p.operand(first)
	}
	return indent
}

func (p *printer) curve(e ir.Curve) {
	indent := p.open("curve", e.Source)
	for k := 0; k < len(e.Knots) && !p.abandoned(); k++ {
		space := len(p.text) + 1
		p.write(", (")
		p.number(e.Knots[k].X)
		p.write(", ")
		p.number(e.Knots[k].Y)
		p.write(")")
		p.wrap(space, indent)
	}
	p.write(")")
}

func (p *printer) metric(e ir.Metric) {
	p.open(e.Norm.String(), e.Vector)
	p.write(", (")
	p.fill(len(e.Point), func(i int) {
		if entry := e.Point[i]; entry.Lo == entry.Hi {
			p.number(entry.Lo)
		} else {
			p.interval(entry)
		}
	})
	p.write("))")
}

// vector packs plain names together, and gives a line to each entry of any other long vector.
func (p *printer) vector(e ir.Vector, named bool) {
	array, isArray := p.arrayOf(e.Entries)
	if isArray && (named || e.Bytes) {
		p.spliced += len(e.Entries)
		isArray = p.spliced <= maxSpliced
	}
	if isArray && !e.Bytes {
		p.write(array)
		return
	}
	if e.Bytes {
		p.write("bytes")
	}
	p.write("(")
	entries := func() { p.fill(len(e.Entries), func(i int) { p.operand(e.Entries[i]) }) }
	switch indent := p.indent; {
	case isArray:
		p.write(array)
	case !slices.ContainsFunc(e.Entries, p.isCompound):
		entries()
	case !p.oneLine(entries):
		for _, entry := range e.Entries {
			p.line(indent + indentStep)
			p.operand(entry)
			p.write(",")
		}
		p.line(indent)
	}
	p.write(")")
}

// isCompound reports whether a source is written as more than a name and its index.
func (p *printer) isCompound(r ir.Ref) bool {
	switch p.net.Defs[r].Expr.(type) {
	case ir.Indicator, ir.Entry:
		return false
	}
	return p.spelled[r] == ""
}
