package boost

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/ir"
)

// A writer turns tests of bins into tests of a net's sources.
type writer struct {
	net  *ir.Net
	let  func(name string, e ir.Expr) ir.Ref
	sums map[string]ir.Ref
}

func (w *writer) conditions(of []condition) (conditions []ir.Condition) {
	for _, c := range of {
		next := w.condition(c)
		if i := slices.IndexFunc(conditions, func(c ir.Condition) bool { return c.Source == next.Source }); i >= 0 {
			conditions[i] = conditions[i].And(next)
		} else {
			conditions = append(conditions, next)
		}
	}
	slices.SortFunc(conditions, func(a, b ir.Condition) int { return int(a.Source - b.Source) })
	return conditions
}

func (w *writer) condition(c condition) ir.Condition {
	result := ir.Condition{Source: w.source(c.feature), Interval: ir.Unbounded(), Missing: c.passes.has(gapBin)}
	if c.categorical() {
		var in, out []int
		for code, bin := range c.binOf {
			if c.passes.has(bin) {
				in = append(in, code)
			} else {
				out = append(out, code)
			}
		}
		if result.Codes = in; len(out) < len(in) {
			result.Codes, result.Except = out, true
		}
	} else {
		first, last := 1, c.bins-1
		for first <= last && !c.passes.has(uint8(first)) {
			first++
		}
		for first <= last && !c.passes.has(uint8(last)) {
			last--
		}
		if first > last {
			result.Interval = ir.Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}
			return result
		}
		if first > 1 {
			result.Lo = ir.Above(c.cuts[first-2])
		}
		if last < c.bins-1 {
			result.Hi = c.cuts[last-1]
		}
	}
	if !c.hasGaps && !c.isSum() { // nothing was learned about gaps, so they go with the stand-in
		in := w.net.Inputs[c.input()]
		result.Missing = in.StandIn != nil &&
			(c.categorical() && result.Admits(in.Code(*in.StandIn)) || !c.categorical() && result.Contains(*in.StandIn))
	}
	return result
}

// source defines a learned sum the first time that it is read, under a name such as end_minus_start.
func (w *writer) source(f *feature) ir.Ref {
	if !f.isSum() {
		return ir.Ref(f.input())
	}
	var name strings.Builder
	var linear ir.Linear
	for i, t := range f.terms {
		if t.factor < 0 {
			name.WriteString("_minus_")
		} else if i > 0 {
			name.WriteString("_plus_")
		}
		name.WriteString(w.net.Inputs[t.input].Name)
		linear.Terms = append(linear.Terms, ir.Term{Coefficient: t.factor, Source: ir.Ref(t.input)})
	}
	key := fmt.Sprint(f.terms)
	if _, known := w.sums[key]; !known {
		w.sums[key] = w.let(name.String(), linear)
	}
	return w.sums[key]
}
