package bnb

import (
	"math"
	"slices"
	"sort"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bitset"
)

// A variable's values fall into cells that no test of any net tells apart: intervals between
// thresholds, or groups of categories. One more cell, the last, holds an input's gap.
type variable struct {
	node   Value     // what a variable that is no input stands for
	starts []float64 // by cell: the least number in it
	cellOf []int32   // by the code of a category
	gap    int       // the last cell, and so the number of the others
	offset int       // of its cells, in the words of a box

	// Of an input:
	graded  bool      // its value matters, and not only its cell
	scale   float64   // how much it typically varies
	samples []float64 // by cell: a short value in it
}

// A literal is the test that a variable lies in one of some cells.
type literal struct {
	variable int
	cells    bitset.Set
}

func (v *variable) size() int { return v.gap + 1 }

// cell returns the cell of a number, of a category's code or of NaN.
func (v *variable) cell(x float64) int {
	switch {
	case math.IsNaN(x):
		return v.gap
	case v.cellOf != nil:
		return int(v.cellOf[int(x)])
	}
	return max(0, sort.Search(len(v.starts), func(k int) bool { return v.starts[k] > x })-1)
}

// span returns the numbers in a cell.
func (v *variable) span(cell int) ir.Interval {
	if cell+1 < len(v.starts) {
		return ir.Interval{Lo: v.starts[cell], Hi: ir.Below(v.starts[cell+1])}
	}
	return ir.Interval{Lo: v.starts[cell], Hi: -v.starts[0]}
}

// overlapping returns the cells that share a number with the interval.
func (v *variable) overlapping(i ir.Interval) bitset.Set {
	if i.Lo > i.Hi || i.Hi < v.starts[0] || i.Lo > -v.starts[0] {
		return bitset.New(v.size())
	}
	return bitset.Range(v.size(), v.cell(i.Lo), v.cell(i.Hi))
}

// cut starts a cell where a synapse starts or stops firing. A negated one fires on its faces too.
func (v *variable) cut(i ir.Interval, negated bool) {
	if negated {
		v.starts = append(v.starts, ir.Above(i.Lo), i.Hi)
	} else {
		v.starts = append(v.starts, i.Lo, ir.Above(i.Hi))
	}
}

// separate refines the partition of the categories, so that no cell has codes both in the list and out of it.
func (v *variable) separate(codes []int) {
	moved := map[int32]int32{}
	for _, code := range codes {
		from := v.cellOf[code]
		if _, known := moved[from]; !known {
			v.gap++
			moved[from] = int32(v.gap)
		}
		v.cellOf[code] = moved[from]
	}
}

// eachSynapse visits the synapses under b, and says whether an odd number of inhibitions lies above each.
func eachSynapse(b *ir.Block, negated bool, visit func(s *ir.Synapse, negated bool)) {
	negated = negated != b.Inhibitory
	for i := range b.Synapses {
		visit(&b.Synapses[i], negated)
	}
	for i := range b.Blocks {
		eachSynapse(&b.Blocks[i], negated && !b.Blocks[i].Adds, visit)
	}
}

func (m *Model) cutInputs() {
	of := func(input int) *variable { return &m.problem.variables[m.columns[input].input] }
	for i, c := range m.columns {
		if v := of(i); c.codes == nil {
			for _, sentinel := range m.Net.Sentinels {
				v.cut(point(sentinel), false)
			}
		} else if v.cellOf == nil {
			v.cellOf = make([]int32, len(c.codes))
		}
		of(i).separate(c.blanks)
	}
	for _, def := range m.Net.Defs {
		if input, codes := testedCodes(def.Expr); codes != nil {
			of(input).separate(m.columns[input].jointCodes(codes))
		}
	}
	for _, root := range m.Net.Roots() {
		eachSynapse(root, false, func(s *ir.Synapse, negated bool) {
			if int(s.Source) < len(m.columns) {
				of(int(s.Source)).cut(s.Interval, negated)
			}
		})
	}
}

// testedCodes returns the categories for which an indicator or a test of membership is 1, or else nil.
func testedCodes(expr ir.Expr) (input int, codes []int) {
	if e, is := expr.(ir.Indicator); is {
		return e.Input, []int{e.Code}
	}
	e, _ := expr.(ir.Member)
	return e.Input, e.Codes
}

// cutSources makes a variable of each other source that a synapse reads, and of each dendrite that
// adds a weight but is no conjunction.
func (m *Model) cutSources() {
	p := m.problem
	for _, root := range m.Net.Roots() {
		eachSynapse(root, false, func(s *ir.Synapse, negated bool) {
			if int(m.Net.Tested(s.Source)) >= len(m.columns) {
				p.variableOn(m.sources[s.Source]).cut(s.Interval, negated)
			}
		})
		for k := range root.Blocks {
			if d := &root.Blocks[k]; d.Adds {
				if _, isConjunction := m.Net.Conditions(d); !isConjunction {
					p.variableOn(m.block(d, false)).cut(atLeastZero, false)
				}
			}
		}
	}
}

var atLeastZero = ir.Interval{Lo: 0, Hi: math.Inf(1)}

func (p *Problem) variableOn(value Value) *variable {
	n := &p.nodes[value]
	if n.variable < 0 {
		n.variable, p.variables = len(p.variables), append(p.variables, variable{node: value})
	}
	return &p.variables[n.variable]
}

// finishVariables numbers the cells of the variables from first on.
func (p *Problem) finishVariables(first int) {
	for i := first; i < len(p.variables); i++ {
		v := &p.variables[i]
		if v.cellOf != nil {
			numbers := map[int32]int32{}
			for code, cell := range v.cellOf {
				if _, known := numbers[cell]; !known {
					numbers[cell] = int32(len(numbers))
				}
				v.cellOf[code] = numbers[cell]
			}
			v.gap = len(numbers)
		} else {
			limit := math.MaxFloat64
			if i < len(p.Inputs) {
				limit = ir.MaxMagnitude
			}
			v.starts = append(slices.DeleteFunc(v.starts, func(x float64) bool { return math.Abs(x) > limit }), -limit)
			slices.Sort(v.starts)
			v.starts = slices.Compact(v.starts)
			v.gap = len(v.starts)
		}
		v.offset, p.words = p.words, p.words+bitset.Words(v.size())
	}
}

// literal returns the cells that pass a condition of the net.
func (m *Model) literal(c ir.Condition) literal {
	p := m.problem
	if int(c.Source) >= len(m.columns) {
		index := p.nodes[m.sources[c.Source]].variable
		return literal{index, p.variables[index].overlapping(c.Interval)}
	}
	column := &m.columns[c.Source]
	v := &p.variables[column.input]
	cells := bitset.New(v.size())
	if column.codes == nil {
		cells = v.overlapping(c.Interval).AndNot(column.gaps.cells)
	} else {
		for _, code := range column.jointCodes(c.Codes) {
			cells.Add(int(v.cellOf[code]))
		}
		if c.Except {
			cells = bitset.Range(v.size(), 0, v.gap-1).AndNot(cells).AndNot(column.gaps.cells)
		}
	}
	if c.Missing {
		for cell := range column.gaps.cells.All {
			cells.Add(cell)
		}
	}
	return literal{column.input, cells}
}
