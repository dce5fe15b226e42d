package plot

import (
	"fmt"
	"math"
	"strings"

	"github.com/lsnnc/lsnnc/ir"
)

// formulas describes sources briefly: to a few digits, a few terms and two levels.
type formulas struct{ net *ir.Net }

const fewTerms = 6

// name is a short name for a source, or empty if it has none.
func (f formulas) name(r ir.Ref) string {
	def := f.net.Defs[r]
	if def.Name != "" {
		return shown(def.Name)
	}
	switch e := def.Expr.(type) {
	case ir.Read:
		return shown(f.net.Inputs[e].Name)
	case ir.Indicator:
		return fmt.Sprintf("%s[%s]", f.name(ir.Ref(e.Input)), valueName(f.net.Inputs[e.Input], float64(e.Code)))
	case ir.Entry:
		return ir.ElementName(f.name(e.Vector), e.Index)
	case ir.Signed:
		if e.Vector == ir.AllInputs {
			return fmt.Sprint("E", e.Index)
		}
	}
	return ""
}

func (f formulas) operand(r ir.Ref, levels int) string {
	if name := f.name(r); name != "" {
		return name
	}
	if levels == 0 {
		return "…"
	}
	return f.formula(r, levels-1)
}

// formula says how a source is computed. It is empty for one that its name explains.
func (f formulas) formula(r ir.Ref, levels int) string {
	switch e := f.net.Defs[r].Expr.(type) {
	case ir.Linear:
		return f.sum(e, levels)
	case ir.Signed:
		return f.sum(signedSum(f.net, e), levels)
	case ir.Metric:
		return fmt.Sprintf("%s(%s, %s)", normName(e.Norm), f.operand(e.Vector, levels), pointName(e.Point))
	case ir.Curve:
		return "curve(" + f.operand(e.Source, levels) + ")"
	case ir.Vector:
		entries := "(" + listed(len(e.Entries), fewTerms, func(i int) string { return f.operand(e.Entries[i], levels) }) + ")"
		if e.Bytes {
			return "bytes" + entries
		}
		return entries
	}
	return ""
}

// test words a test of categories or of a gap, or its negation.
func (f formulas) test(r ir.Ref, holds bool) string {
	text := "missing"
	if e, ok := f.net.Defs[r].Expr.(ir.Member); ok {
		text = listed(len(e.Codes), fewTerms, func(i int) string { return shown(f.net.Inputs[e.Input].Category(e.Codes[i])) })
	}
	if holds {
		return text
	}
	return "not " + text
}

func (f formulas) sum(e ir.Linear, levels int) string {
	var text strings.Builder
	operator := func(x float64) {
		if math.Signbit(x) {
			text.WriteString(" − ")
		} else {
			text.WriteString(" + ")
		}
	}
	for _, term := range e.Terms[:min(len(e.Terms), fewTerms)] {
		operator(term.Coefficient)
		if size := math.Abs(term.Coefficient); size != 1 {
			text.WriteString(number(size) + "·")
		}
		text.WriteString(f.operand(term.Source, levels))
	}
	if len(e.Terms) > fewTerms {
		text.WriteString(" …")
	} else if e.Constant != 0 {
		operator(e.Constant)
		text.WriteString(number(math.Abs(e.Constant)))
	}
	if rest, negative := strings.CutPrefix(text.String(), " − "); negative {
		return "−" + rest
	}
	return strings.TrimPrefix(text.String(), " + ")
}

// signedSum writes an E neuron out.
func signedSum(net *ir.Net, e ir.Signed) (sum ir.Linear) {
	entries := net.Entries(e.Vector)
	for j, entry := range entries {
		sum.Terms = append(sum.Terms, ir.Term{Coefficient: 1, Source: entry})
		if e.Negates(j, len(entries)) {
			sum.Terms[j].Coefficient = -1
		}
	}
	return sum
}

func normName(norm ir.Norm) string {
	if norm == ir.D1 {
		return "d1"
	}
	return "d∞"
}

func pointName(point []ir.Interval) string {
	return "(" + listed(len(point), 4, func(i int) string {
		if point[i].Lo == point[i].Hi {
			return number(point[i].Lo)
		}
		return "[" + number(point[i].Lo) + ", " + number(point[i].Hi) + "]"
	}) + ")"
}

// inputsOf lists the inputs on which a definition depends.
func (f formulas) inputsOf(r ir.Ref) string {
	used := make([]bool, r+1)
	used[r] = true
	var names []string
	for d := r; d >= 0; d-- {
		if !used[d] {
			continue
		}
		switch e := f.net.Defs[d].Expr.(type) {
		case ir.Indicator:
			used[e.Input] = true
		case ir.Signed:
			for _, entry := range f.net.Entries(e.Vector) {
				used[entry] = true
			}
		default:
			e.Operands(func(operand ir.Ref) { used[operand] = true })
		}
	}
	for i, in := range f.net.Inputs[:min(len(used), len(f.net.Inputs))] {
		if used[i] {
			names = append(names, shown(in.Name))
		}
	}
	return listed(len(names), fewTerms, func(i int) string { return names[i] })
}
