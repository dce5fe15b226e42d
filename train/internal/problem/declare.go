package problem

import (
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
)

// Declare returns a net with the table's inputs and no neurons. Each input has a stand-in, which is
// the table's own if it gives one, and each numeric input its range and spread.
func Declare(table *dataset.Table) *ir.Net {
	inputs := slices.Clone(table.Inputs)
	for i, bounds := range ranges(table) {
		in, standIn := &inputs[i], 0.0 // for a category, "other"
		if !in.Categorical() {
			in.Range, in.Spread = nil, 0
			if bounds.Lo <= bounds.Hi {
				values := sample(table, i, bounds)
				standIn, in.Range, in.Spread = values[len(values)/2]+0, &bounds, spread(values)
			}
		}
		if in.StandIn == nil {
			in.StandIn = &standIn
		}
	}
	net := ir.New(inputs)
	net.Table = table.Layout
	return net
}

// ranges returns the least and greatest value of each input. Lo is above Hi where it has none.
func ranges(table *dataset.Table) []ir.Interval {
	all := slices.Repeat([]ir.Interval{{Lo: math.Inf(1), Hi: math.Inf(-1)}}, len(table.Inputs))
	for r := range table.Len() {
		for i, v := range table.Row(r) {
			if v < all[i].Lo {
				all[i].Lo = v + 0 // not -0
			}
			if v > all[i].Hi {
				all[i].Hi = v + 0
			}
		}
	}
	return all
}

// sample returns thousands of an input's values, sorted and without gaps, or all if those would
// be few or would miss that it varies.
func sample(table *dataset.Table, input int, bounds ir.Interval) []float64 {
	const size = 8192
	stride := 1 + table.Len()/size
	values := known(table, input, stride)
	if stride > 1 && (len(values) < size/16 || isConstant(values) && bounds.Lo < bounds.Hi) {
		return known(table, input, 1)
	}
	return values
}

// A Let names an expression in a net, with a suffix if the name is taken.
type Let = func(name string, expr ir.Expr) ir.Ref

// NewLet returns the [Let] through which all of a net's further names must come.
func NewLet(net *ir.Net) Let {
	taken := map[string]bool{}
	for _, in := range net.Inputs {
		taken[in.Name] = true
	}
	for _, array := range net.Arrays {
		taken[array.Name] = true
	}
	for _, def := range net.Defs {
		taken[def.Name] = true
	}
	return func(name string, expr ir.Expr) ir.Ref {
		free := name
		for k := 2; taken[free]; k++ {
			free = name + "_" + strconv.Itoa(k)
		}
		taken[free] = true
		return net.Define(free, expr)
	}
}
