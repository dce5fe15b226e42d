package bnb

import (
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
)

// chooseSamples gives each input a scale, and a value in each of its cells.
func (p *Problem) chooseSamples() {
	for _, m := range p.Models {
		for i, info := range lower.InputInfos(m.Net) {
			if v := &p.variables[m.columns[i].input]; v.scale == 0 {
				v.scale = info.Scale
			}
		}
	}
	for i := range p.Inputs {
		v := &p.variables[i]
		v.samples = make([]float64, v.size())
		for code, cell := range slices.Backward(v.cellOf) {
			if code > 0 || v.samples[cell] == 0 { // the first that is listed
				v.samples[cell] = float64(code)
			}
		}
		for cell := range v.starts {
			span := v.span(cell)
			if known := p.Inputs[i].Range; known != nil && width(intersection(span, *known)) >= 0 {
				span = intersection(span, *known)
			}
			near := clamp(0, span)
			if width(span) < ir.MaxMagnitude/2 {
				near = span.Lo/2 + span.Hi/2
			}
			v.samples[cell] = shortest(near, intersection(span, ir.Interval{Lo: near - v.scale, Hi: near + v.scale}), nil)
		}
		v.samples[v.gap] = math.NaN()
	}
}

// shortest returns the number with the fewest digits that lies in the span, and that accept takes if it is
// not nil. Of several, it is the nearest to x, which is also the last resort.
func shortest(x float64, span ir.Interval, accept func(float64) bool) float64 {
	if magnitude(span) == 0 {
		return 0
	}
	top := int(math.Log10(magnitude(span))) + 1
	for exponent := top; exponent > top-16; exponent-- {
		units := x / math.Pow10(exponent)
		nearest := math.Round(units)
		for _, digits := range [...]float64{nearest, nearest + math.Copysign(1, units-nearest)} {
			short, err := strconv.ParseFloat(strconv.FormatFloat(digits+0, 'f', 0, 64)+"e"+strconv.Itoa(exponent), 64)
			if err == nil && span.Contains(short) && (accept == nil || accept(short)) {
				return short
			}
		}
	}
	return x
}

// Scale is how much a numeric input typically varies.
func (p *Problem) Scale(input int) float64 { return p.variables[input].scale }

// Steps returns, for a numeric input that matters only by which thresholds it passes, a value between
// each two of those, in rising order. For any other input it returns nil.
func (p *Problem) Steps(input int) []float64 {
	if v := &p.variables[input]; !v.graded {
		return v.samples[:v.gap]
	}
	return nil
}

// Typical returns an ordinary row without gaps.
func (p *Problem) Typical() []float64 {
	row := make([]float64, len(p.Inputs))
	for i, in := range p.Inputs {
		v := &p.variables[i]
		switch row[i] = v.samples[v.gap/2]; {
		case in.Categorical():
			if row[i] = 1; in.StandIn != nil && in.Code(*in.StandIn) > 0 {
				row[i] = *in.StandIn
			}
		case in.StandIn != nil && (in.Range == nil || in.Range.Contains(*in.StandIn)):
			row[i] = *in.StandIn
		}
	}
	return row
}
