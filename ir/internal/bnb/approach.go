package bnb

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// approach moves a row as near to the start as it can, one input at a time, while accept takes it.
// It leaves short numbers.
func (s *searcher) approach(row []float64, b box, accept func() bool) {
	for range 2 { // one input's move may make room for another's
		for i, target := range s.Start {
			with := func(x float64) bool {
				was := row[i]
				if row[i] = x; s.ctx.Err() == nil && b.holds(i, x) && accept() {
					return true
				}
				row[i] = was
				return false
			}
			if row[i] != target && !with(target) {
				s.approachInput(i, b, &row[i], with)
			}
		}
	}
}

// approachInput is given the input's value, and a function that sets it if the row stays acceptable.
func (s *searcher) approachInput(input int, b box, now *float64, with func(float64) bool) {
	v, target := &s.variables[input], s.Start[input]
	if v.cellOf != nil {
		for cell := 0; cell < v.gap && !(*now > 0); cell++ { // a listed category is plainer than a gap or "other"
			with(v.samples[cell])
		}
		return
	}
	if math.IsNaN(target) {
		target = v.samples[v.gap/2]
	}
	var nearer []float64
	for cell := range b.cells(input).All {
		if cell != v.gap {
			nearer = append(nearer, clamp(target, intersection(v.span(cell), b.spans[input])))
		}
	}
	distance := func(x float64) float64 { return math.Abs(x - target) }
	slices.SortStableFunc(nearer, func(x, y float64) int { return cmp.Compare(distance(x), distance(y)) })
	if further := slices.IndexFunc(nearer, func(x float64) bool { return distance(x) >= distance(*now) }); further >= 0 {
		nearer = nearer[:further]
	}
	takeEarly(nearer, with)
	if math.IsNaN(*now) {
		return
	}
	bad := target
	for steps := 0; v.graded && steps < 64 && math.Abs(*now-bad) > distance(*now)/1000; steps++ {
		if middle := midpoint(between(bad, *now), v.scale); !with(middle) {
			bad = middle
		}
	}

	// Rounding may take it a little further away.
	edge, direction := *now, math.Copysign(1, *now-target)
	reach := max(distance(edge)/100, v.scale/1000)
	if target == math.Trunc(target) && v.countsInWholes() {
		if whole := direction * math.Ceil(direction*edge); with(whole + 0) {
			return
		}
	}
	if !v.graded && isShort(edge) {
		return
	}
	if !v.graded {
		bad = edge
	}
	shortest(edge, between(bad, edge+direction*reach), with)
}

// takeEarly offers values in their order until one is taken. Each costs a run of the net, and a large net
// has as many cells as synapses, so past the first hundred it takes growing strides, and bisects the last.
func takeEarly(values []float64, take func(float64) bool) {
	refused, i := -1, 0
	for i < len(values) && !take(values[i]) {
		refused, i = i, i+1+i/100
	}
	for i = min(i, len(values)); i-refused > 1; {
		if middle := (refused + i) / 2; take(values[middle]) {
			i = middle
		} else {
			refused = middle
		}
	}
}

func between(x, y float64) ir.Interval { return ir.Interval{Lo: min(x, y), Hi: max(x, y)} }

// isShort reports whether a number looks written rather than computed.
func isShort(x float64) bool {
	return x == 0 || shortest(x, ir.Interval{Lo: x - math.Abs(x)*1e-10, Hi: x + math.Abs(x)*1e-10}, nil) == x && math.Abs(x) > 0x1p-1000
}

// countsInWholes reports whether an input's thresholds are all whole numbers or halves, as those of a count are.
func (v *variable) countsInWholes() bool {
	return !v.graded && !slices.ContainsFunc(v.starts, func(x float64) bool { return math.Abs(2*x-math.Round(2*x)) > 1e-6 })
}
