package plot

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/lsnnc/lsnnc/ir"
)

// An affine function of up to three inputs is normal·x + offset. It is NaN for any other function.
type affine struct {
	normal r3.Vec
	offset float64
}

func (a affine) plus(factor float64, b affine) affine {
	return affine{r3.Add(a.normal, r3.Scale(factor, b.normal)), a.offset + factor*b.offset}
}

// affineSources writes each definition as a function of these inputs, with the rest held.
func affineSources(net *ir.Net, held []float64, inputs [3]int) []affine {
	values, valid := net.Sources(held)
	if !valid {
		return nil
	}
	units := [3]r3.Vec{{X: 1}, {Y: 1}, {Z: 1}}
	forms := make([]affine, len(net.Defs))
	for r, def := range net.Defs {
		forms[r].offset = values[r]
		switch e := def.Expr.(type) {
		case ir.Read:
			if k := slices.Index(inputs[:], r); k >= 0 && !net.Inputs[r].Categorical() {
				forms[r] = affine{normal: units[k]}
			}
		case ir.Linear, ir.Signed:
			terms, constant := termsOf(net, ir.Ref(r))
			forms[r].offset = constant
			for _, term := range terms {
				forms[r] = forms[r].plus(term.Coefficient, forms[term.Source])
			}
		case ir.Entry:
			forms[r] = forms[net.Entries(e.Vector)[e.Index]]
		default:
			e.Operands(func(operand ir.Ref) {
				if forms[operand].normal != (r3.Vec{}) || math.IsNaN(forms[operand].offset) {
					forms[r].offset = math.NaN()
				}
			})
		}
	}
	return forms
}

// faces returns the planes on which a synapse is worth 0, and those through the point of a distance:
// a region without area lies on them. It returns none if there are more than limit.
func faces(net *ir.Net, held []float64, inputs [3]int, limit int) (planes []affine) {
	forms := affineSources(net, held, inputs)
	if forms == nil {
		return nil
	}
	add := func(source ir.Ref, bounds ir.Interval) {
		for _, bound := range []float64{bounds.Lo, bounds.Hi} {
			plane := affine{forms[source].normal, forms[source].offset - bound}
			if len(planes) <= limit && plane.normal != (r3.Vec{}) && math.Abs(plane.offset) <= math.MaxFloat64 && !slices.Contains(planes, plane) {
				planes = append(planes, plane)
			}
		}
	}
	net.EachSynapse(func(s *ir.Synapse) {
		add(s.Source, s.Interval)
		if metric, ok := net.Defs[s.Source].Expr.(ir.Metric); ok && len(planes) <= limit {
			for j, entry := range net.Entries(metric.Vector) {
				add(entry, metric.Point[j])
			}
		}
	})
	if len(planes) > limit {
		return nil
	}
	return planes
}

// vertex is where three planes meet, by Cramer's rule. It is not finite if they do not.
func vertex(a, b, c affine) r3.Vec {
	bc, ca, ab := r3.Cross(b.normal, c.normal), r3.Cross(c.normal, a.normal), r3.Cross(a.normal, b.normal)
	v, det := r3.Add(r3.Scale(a.offset, bc), r3.Add(r3.Scale(b.offset, ca), r3.Scale(c.offset, ab))), -r3.Dot(a.normal, bc)
	return r3.Vec{X: v.X / det, Y: v.Y / det, Z: v.Z / det}
}
