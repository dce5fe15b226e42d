// Package problem is what every training method starts from: rows of plain numbers, and a net
// that already has its inputs.
package problem

import (
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
)

// A Problem is a table without gaps or categories. A method adds to Net one neuron for each class,
// in order, reading column j of the rows through Features[j].
type Problem struct {
	Net      *ir.Net
	Features []ir.Ref // a numeric input, or the indicator of one category, in the inputs' order
	Classes  []string // only those that have rows
	Values   []float64
	Labels   []int32

	Standardised bool // by [Problem.Standardise]

	names  map[string]bool
	vector ir.Ref // 0 until [Problem.Vector] defines it
}

// Declare returns a net with the table's inputs and no neurons. An input with gaps gets a stand-in,
// as does every input with standInAll.
func Declare(table *dataset.Table, standInAll bool) *ir.Net {
	inputs := slices.Clone(table.Inputs)
	for i, hasGaps := range gaps(table) {
		if hasGaps || standInAll {
			inputs[i].StandIn = new(standIn(table, i))
		}
		if !inputs[i].Categorical() {
			inputs[i].Spread = spread(table, i)
		}
	}
	net := ir.New(inputs)
	net.Table = table.Layout
	return net
}

// New prepares a table, which it may share but does not change, for a net from [Declare].
func New(net *ir.Net, table *dataset.Table) *Problem {
	inputs := net.Inputs
	plain := !slices.ContainsFunc(inputs, ir.Input.Categorical) && !slices.ContainsFunc(table.Values, math.IsNaN)
	p := &Problem{Net: net, Values: table.Values, names: map[string]bool{}}
	for i, in := range inputs {
		p.names[in.Name] = true
		if !in.Categorical() {
			p.Features = append(p.Features, ir.Ref(i))
			continue
		}
		for code := range len(in.Categories) + 1 {
			p.Features = append(p.Features, p.Net.Define("", ir.Indicator{Input: i, Code: code}))
		}
	}
	if !plain {
		p.encode(table)
	}
	p.Classes, p.Labels = table.Classes, slices.Clone(table.Labels)
	p.DropEmptyClasses() // a split of a table can have some
	return p
}

// Len returns the number of rows.
func (p *Problem) Len() int { return len(p.Labels) }

// Row returns the features of row i, without copying them.
func (p *Problem) Row(i int) []float64 {
	n := len(p.Features)
	return p.Values[i*n : (i+1)*n : (i+1)*n]
}

// IsIndicator reports whether feature j stands for a category, and so is 0 or 1.
func (p *Problem) IsIndicator(j int) bool {
	_, is := p.Net.Defs[p.Features[j]].Expr.(ir.Indicator)
	return is
}

// Let names an expression in the net, with a suffix if the name is taken.
func (p *Problem) Let(name string, expr ir.Expr) ir.Ref {
	free := name
	for k := 2; p.names[free]; k++ {
		free = name + "_" + strconv.Itoa(k)
	}
	p.names[free] = true
	return p.Net.Define(free, expr)
}

// encode takes the features from the reference evaluator, so that training sees what the net will.
func (p *Problem) encode(table *dataset.Table) {
	p.Values = make([]float64, 0, table.Len()*len(p.Features))
	for r := range table.Len() {
		sources, _ := p.Net.Sources(table.Row(r))
		for _, feature := range p.Features {
			p.Values = append(p.Values, sources[feature])
		}
	}
}

// DropEmptyClasses leaves out the classes without rows, and returns their names.
func (p *Problem) DropEmptyClasses() (dropped []string) {
	present := make([]bool, len(p.Classes))
	for _, label := range p.Labels {
		present[label] = true
	}
	number := make([]int32, len(p.Classes))
	var kept []string
	for c, name := range p.Classes {
		if !present[c] {
			dropped = append(dropped, name)
			continue
		}
		number[c] = int32(len(kept))
		kept = append(kept, name)
	}
	for r, label := range p.Labels {
		p.Labels[r] = number[label]
	}
	p.Classes = kept
	return dropped
}
