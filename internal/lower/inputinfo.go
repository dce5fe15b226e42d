package lower

import (
	"cmp"
	"math"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// InputInfos gives each numeric input a scale: its declared spread, else one that the net implies, else 1.
func InputInfos(net *ir.Net) []kernel.InputInfo {
	implied, read := impliedScales(net), readInputs(net)
	list := make([]kernel.InputInfo, len(net.Inputs))
	for i, in := range net.Inputs {
		list[i] = kernel.InputInfo{Name: in.Name, Categories: len(in.Categories), Unread: !read[i]}
		if !in.Categorical() {
			list[i].Scale = cmp.Or(in.Spread, min(implied[i], ir.MaxMagnitude), 1)
		}
	}
	return list
}

// readInputs marks, among the definitions, those on which some synapse depends.
func readInputs(net *ir.Net) []bool {
	read := make([]bool, len(net.Defs))
	mark := func(r ir.Ref) { read[net.Tested(r)] = true }
	net.EachSynapse(func(s *ir.Synapse) { mark(s.Source) })
	for r := len(net.Defs) - 1; r >= 0; r-- {
		if !read[r] {
			continue
		}
		net.Defs[r].Expr.Operands(mark)
		if e, ok := net.Defs[r].Expr.(ir.Signed); ok {
			for _, entry := range net.Entries(e.Vector) {
				mark(entry)
			}
		}
	}
	return read
}

// impliedScales gives a source half the distance between the furthest bounds set on it. One with no
// such distance gets the least move that takes some source built on it across that one's scale.
// It is 0 where neither applies.
func impliedScales(net *ir.Net) []float64 {
	extents := make([]ir.Interval, len(net.Defs))
	for r := range extents {
		extents[r] = ir.Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}
	}
	extend := func(r ir.Ref, bounds ir.Interval) {
		for _, v := range [2]float64{bounds.Lo, bounds.Hi} {
			if !math.IsInf(v, 0) {
				extents[r] = ir.Interval{Lo: min(extents[r].Lo, v), Hi: max(extents[r].Hi, v)}
			}
		}
	}
	net.EachSynapse(func(s *ir.Synapse) { extend(s.Source, s.Interval) })

	scales := make([]float64, len(net.Defs))
	offer := func(r ir.Ref, scale float64) {
		if scale > 0 && (scales[r] == 0 || scale < scales[r]) {
			scales[r] = scale
		}
	}
	for r := len(net.Defs) - 1; r >= 0; r-- {
		if extent := extents[r]; extent.Lo < extent.Hi {
			scales[r] = extent.Hi/2 - extent.Lo/2
		}
		switch e := net.Defs[r].Expr.(type) {
		case ir.Linear:
			for _, term := range e.Terms {
				offer(term.Source, scales[r]/math.Abs(term.Coefficient))
			}
		case ir.Signed:
			for _, entry := range net.Entries(e.Vector) {
				offer(entry, scales[r])
			}
		case ir.Metric:
			for j, entry := range net.Entries(e.Vector) {
				extend(entry, e.Point[j])
			}
		case ir.Curve:
			extend(e.Source, ir.Interval{Lo: e.Knots[0].X, Hi: e.Knots[len(e.Knots)-1].X})
		case ir.Entry:
			offer(net.Entries(e.Vector)[e.Index], scales[r])
		}
	}
	return scales
}
