// Package bnb finds a row on which some nets meet a set of inequalities, or proves that there is none.
//
// Local search looks for the row, with the nets' own kernels. Branch and bound looks for the proof: it
// splits the space of rows into boxes, and bounds the nets on each. Its interval arithmetic repeats the
// reference evaluator's operations on the ends of intervals. Rounding is monotone, so what it proves
// holds in float64, where package proof reasons over the reals.
package bnb

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/ir"
)

// A Problem holds nets that read one row. Searches may share it.
type Problem struct {
	// Inputs are those of all the nets, joined by name, with the categories of all.
	Inputs []ir.Input
	Models []*Model

	variables []variable // the inputs, and then the nodes that are compared with numbers
	words     int        // of all their sets of cells
	graph

	// widen reuses these, as new ones for each conjunction would cost the square of a net's size.
	all    box // everything, between uses
	bounds []ir.Interval
}

// A Model is one net of a [Problem].
type Model struct {
	Net *ir.Net

	problem *Problem
	columns []column // by the net's input
	sources []Value  // by definition

	valid          Value // at least 0 on the rows that the net answers
	rules, neurons []Value
	programs
}

// A column says how a net reads one of the problem's inputs.
type column struct {
	input  int
	codes  []int   // by the problem's code of a category: the net's, or -1 for a gap
	joint  [][]int // the inverse
	blanks []int   // the problem's codes that the net reads as gaps, such as NA where it lists no such category
	gaps   literal // the cells that the net takes to be missing
}

// New joins valid nets. Inputs of one name must be of one kind, numeric or categorical.
func New(nets ...*ir.Net) *Problem {
	p := &Problem{graph: newGraph()}
	places := map[string]int{}
	for _, net := range nets {
		p.Models = append(p.Models, &Model{Net: net, problem: p, columns: p.join(net, places)})
	}
	p.variables = make([]variable, len(p.Inputs))
	for _, m := range p.Models {
		m.matchCategories()
		m.cutInputs()
	}
	p.finishVariables(0)
	for _, m := range p.Models {
		m.compileSources()
		m.cutSources()
	}
	p.finishVariables(len(p.Inputs))
	for _, m := range p.Models {
		m.compileRoots()
		m.programs = newPrograms(m.Net)
	}
	p.chooseSamples()
	return p
}

// join adds the inputs and categories of a net that the problem lacks.
func (p *Problem) join(net *ir.Net, places map[string]int) []column {
	columns := make([]column, len(net.Inputs))
	for i, in := range net.Inputs {
		place, known := places[in.Name]
		if !known {
			place, places[in.Name] = len(p.Inputs), len(p.Inputs)
			p.Inputs = append(p.Inputs, in)
		} else if joint := &p.Inputs[place]; !slices.Equal(joint.Categories, in.Categories) {
			listed := codesByName(joint)
			joint.Categories = slices.Concat(joint.Categories, slices.DeleteFunc(slices.Clone(in.Categories), func(name string) bool { return listed[name] > 0 }))
			for slices.Contains(joint.Categories, joint.Category(0)) {
				joint.Other = joint.Category(0) + "_"
			}
		}
		columns[i].input = place
	}
	return columns
}

func codesByName(in *ir.Input) map[string]int {
	codes := make(map[string]int, len(in.Categories))
	for k, name := range in.Categories {
		codes[name] = k + 1
	}
	return codes
}

// matchCategories reads the problem's categories as the net would read them in a table.
func (m *Model) matchCategories() {
	for i := range m.columns {
		c, own := &m.columns[i], &m.Net.Inputs[i]
		if !own.Categorical() {
			continue
		}
		codes, reader := codesByName(own), cell.CategoriesOf(m.Net, i)
		c.codes, c.joint = []int{0}, make([][]int, len(own.Categories)+1)
		c.joint[0] = []int{0}
		for k, name := range m.problem.Inputs[c.input].Categories {
			code, listed := codes[name]
			if !listed {
				code = reader.Code(name)
			}
			if c.codes = append(c.codes, code); code < 0 {
				c.blanks = append(c.blanks, k+1)
			} else {
				c.joint[code] = append(c.joint[code], k+1)
			}
		}
	}
}

// jointCodes returns the problem's codes for some of the net's.
func (c *column) jointCodes(codes []int) (joint []int) {
	for _, code := range codes {
		joint = append(joint, c.joint[code]...)
	}
	return joint
}

// Row returns a row of the problem as the net reads it.
func (m *Model) Row(row []float64) []float64 { return m.appendRow(nil, row) }

func (m *Model) appendRow(own, row []float64) []float64 {
	for i := range m.columns {
		c := &m.columns[i]
		if v := row[c.input]; c.codes != nil && v >= 0 {
			own = append(own, cell.CategoryValue(c.codes[int(v)]))
		} else {
			own = append(own, v)
		}
	}
	return own
}
