package bnb

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bitset"
)

// A box is a set of rows: some cells of each variable and, of the numbers in them, those in a span.
type box struct {
	variables []variable
	words     []uint64
	spans     []ir.Interval // by variable. Each starts and ends in one of its cells, or is empty.
}

// everything returns the box of all rows, valid or not, whose numbers are within the limit.
func (p *Problem) everything() box {
	b := box{p.variables, make([]uint64, p.words), make([]ir.Interval, len(p.variables))}
	for i := range p.variables {
		p.free(b, i)
	}
	return b
}

// free lets a variable of the box have any value.
func (p *Problem) free(b box, variable int) {
	v := &p.variables[variable]
	copy(b.cells(variable), bitset.Range(v.size(), 0, v.gap))
	if variable >= len(p.Inputs) {
		b.cells(variable).Remove(v.gap)
	}
	b.spans[variable] = ir.Unbounded()
	b.tighten(variable)
}

func (b box) clone() box { return box{b.variables, slices.Clone(b.words), slices.Clone(b.spans)} }

func (b box) cells(variable int) bitset.Set {
	v := &b.variables[variable]
	return b.words[v.offset:][:bitset.Words(v.size())]
}

// restrict keeps only these cells of a variable, and reports whether any is left.
func (b box) restrict(l literal) bool {
	cells := b.cells(l.variable)
	for i := range cells {
		cells[i] &= l.cells[i]
	}
	return b.tighten(l.variable)
}

// narrow keeps only these numbers of a variable, and not its gap. It reports whether any is left.
func (b box) narrow(variable int, to ir.Interval) bool {
	span := &b.spans[variable]
	*span = intersection(*span, to)
	return b.restrict(literal{variable, b.variables[variable].overlapping(*span)})
}

// tighten fits a variable's span to its cells, and reports whether it has any.
func (b box) tighten(variable int) bool {
	v, cells := &b.variables[variable], b.cells(variable)
	if last := cells.LastBelow(v.gap); last < 0 {
		b.spans[variable] = ir.Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}
		return cells.Has(v.gap)
	} else if v.cellOf == nil {
		b.spans[variable] = intersection(b.spans[variable], ir.Interval{Lo: v.starts[cells.First()], Hi: v.span(last).Hi})
	}
	return true
}

// bound applies the bounds to a box, and reports whether any row is left.
func (p *Problem) bound(b box, bounds []Bound) bool {
	for _, bound := range bounds {
		v := &p.variables[bound.Input]
		cells := bitset.Range(v.size(), 0, v.gap-1)
		if !(bound.Lo < bound.Hi) {
			cells = bitset.Range(v.size(), v.cell(bound.Lo), v.cell(bound.Lo))
		}
		for _, m := range p.Models {
			for _, sentinel := range m.Net.Sentinels {
				if v.cellOf == nil && bound.Lo < bound.Hi && v.span(v.cell(sentinel)) == point(sentinel) {
					cells.Remove(v.cell(sentinel))
				}
			}
		}
		isNumber := v.cellOf == nil && !math.IsNaN(bound.Lo)
		if !b.restrict(literal{bound.Input, cells}) || isNumber && !b.narrow(bound.Input, bound.Interval) {
			return false
		}
	}
	return true
}

// holds reports whether an input of the box may have this value.
func (b box) holds(input int, x float64) bool {
	v := &b.variables[input]
	return b.cells(input).Has(v.cell(x)) && (v.cellOf != nil || math.IsNaN(x) || b.spans[input].Contains(x))
}

// sample returns a value of an input in one of the box's cells.
func (b box) sample(input, cell int) float64 {
	v := &b.variables[input]
	if cell == v.gap || v.cellOf != nil {
		return v.samples[cell]
	}
	return clamp(v.samples[cell], b.spans[input])
}

// nearest returns x if an input of the box may have that value, and else a value near it.
func (b box) nearest(input int, x float64) float64 {
	if span := b.spans[input]; b.variables[input].cellOf == nil && span.Lo <= span.Hi && !math.IsNaN(x) {
		x = clamp(x, span)
	}
	if b.holds(input, x) {
		return x
	}
	return b.sample(input, b.cells(input).First())
}

func clamp(x float64, to ir.Interval) float64 { return min(max(x, to.Lo), to.Hi) }

func intersection(a, b ir.Interval) ir.Interval {
	return ir.Interval{Lo: max(a.Lo, b.Lo), Hi: min(a.Hi, b.Hi)}
}

func width(i ir.Interval) float64 { return i.Hi - i.Lo }

func magnitude(i ir.Interval) float64 { return max(-i.Lo, i.Hi) }

func point(x float64) ir.Interval { return ir.Interval{Lo: x, Hi: x} }
