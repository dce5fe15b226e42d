// Package problem is what every training method starts from: rows of plain numbers, and a net
// that already has its inputs.
package problem

import (
	"math"
	"slices"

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
	Weights  []float64 // nil, or how much each row counts where equal rows disagree

	Standardised bool // by [Problem.Standardise]

	Let Let

	vector ir.Ref // 0 until [Problem.Vector] defines it
}

// New prepares a table, which it may share but does not change, for a net from [Declare].
// Only the inputs that it reads give features.
func New(net *ir.Net, table *dataset.Table, reads func(input int) bool) *Problem {
	inputs := net.Inputs
	plain := !slices.ContainsFunc(inputs, ir.Input.Categorical) && !slices.ContainsFunc(table.Values, math.IsNaN)
	p := &Problem{Net: net, Values: table.Values, Weights: table.Weights, Let: NewLet(net)}
	for i, in := range inputs {
		if !reads(i) {
			plain = false
			continue
		}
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
	p.Classes, dropped = DropEmptyClasses(p.Classes, p.Labels)
	return dropped
}

// DropEmptyClasses splits the classes by whether they have rows, and renumbers the labels to match.
func DropEmptyClasses(classes []string, labels []int32) (kept, dropped []string) {
	present := make([]bool, len(classes))
	for _, label := range labels {
		present[label] = true
	}
	number := make([]int32, len(classes))
	for c, name := range classes {
		if !present[c] {
			dropped = append(dropped, name)
			continue
		}
		number[c] = int32(len(kept))
		kept = append(kept, name)
	}
	for r, label := range labels {
		labels[r] = number[label]
	}
	return kept, dropped
}
