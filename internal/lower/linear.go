package lower

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// Sums share a dense table if there are minDense of them, and they fill a cell in sumSparsity.
// A summing net needs minSummingDense cells, as it then cannot run in one vector routine.
const (
	minDense        = 4
	sumSparsity     = 2
	minSummingDense = 100
)

// The low bits of a column are a source or a slot.
const (
	columnShift = 29
	columnMask  = 1<<columnShift - 1
)

// A sum has a weight for each column. Sums whose columns rise can share a table: a weight of zero
// for a term that one of them lacks changes no value.
type sum struct {
	columns  []int64
	weights  []float64
	constant float64
}

func (s sum) rises() bool {
	for i := 1; i < len(s.columns); i++ {
		if s.columns[i-1] >= s.columns[i] {
			return false
		}
	}
	return true
}

// columnOf orders sources as people and trainers write terms: by the input that they stand for,
// then by category. The low bits are the source.
func columnOf(net *ir.Net, source ir.Ref) int64 {
	input, code := ir.MaxInputs, 0
	switch e := net.Defs[source].Expr.(type) {
	case ir.Read:
		input = int(e)
	case ir.Indicator:
		input, code = e.Input, e.Code
	case ir.Curve:
		if int(e.Source) < len(net.Inputs) {
			input = int(e.Source)
		}
	}
	return (int64(input)*(ir.MaxCategories+1)+int64(code))<<columnShift | int64(source)
}

func sourceOf(column int64) ir.Ref { return ir.Ref(column & columnMask) }

// sumOf views a source as a sum: one of a single term, unless it is Linear or an E neuron over
// sources that are not rounded.
func sumOf(net *ir.Net, source ir.Ref) sum {
	switch e := net.Defs[source].Expr.(type) {
	case ir.Linear:
		s := sum{make([]int64, len(e.Terms)), make([]float64, len(e.Terms)), e.Constant}
		for i, term := range e.Terms {
			s.columns[i], s.weights[i] = columnOf(net, term.Source), term.Coefficient
		}
		return s
	case ir.Signed:
		if e.Vector == ir.AllInputs || !net.Defs[e.Vector].Expr.(ir.Vector).Bytes {
			return signedSum(net, e)
		}
	}
	return sum{columns: []int64{columnOf(net, source)}, weights: []float64{1}}
}

func signedSum(net *ir.Net, e ir.Signed) sum {
	entries := net.Entries(e.Vector)
	s := sum{columns: make([]int64, len(entries)), weights: make([]float64, len(entries))}
	for j, entry := range entries {
		s.columns[j], s.weights[j] = columnOf(net, entry), e.Sign(j, len(entries))
	}
	return s
}

// slotSum is a Linear or Signed source as a sum whose columns end in slots.
func (l *lowering) slotSum(source ir.Ref) sum {
	if e, ok := l.net.Defs[source].Expr.(ir.Signed); ok && e.Vector != ir.AllInputs {
		s := signedSum(l.net, e)
		for j, slot := range l.vectors[e.Vector] {
			s.columns[j] = withSlot(s.columns[j], slot)
		}
		return s
	}
	s := sumOf(l.net, source)
	for i, column := range s.columns {
		s.columns[i] = withSlot(column, l.slot[sourceOf(column)])
	}
	return s
}

func withSlot(column int64, slot int32) int64 { return column&^columnMask | int64(slot) }

func columnSlots(columns []int64) []int32 {
	slots := make([]int32, len(columns))
	for i, column := range columns {
		slots[i] = int32(column & columnMask)
	}
	return slots
}

// addSums adds the steps for sums of which none reads another.
func (l *lowering) addSums(sources []ir.Ref) {
	var rising []sum
	var theirs []ir.Ref
	for _, source := range sources {
		if s := l.slotSum(source); s.rises() {
			rising, theirs = append(rising, s), append(theirs, source)
		} else {
			l.slot[source] = l.addSum(s)
		}
	}
	for _, c := range clusterBy(len(rising), sumSparsity, func(i int) []int64 { return rising[i].columns }) {
		if len(c.members) < minDense || l.summing && c.filled < minSummingDense {
			for _, i := range c.members {
				l.slot[theirs[i]] = l.addSum(rising[i])
			}
			continue
		}
		members := make([]sum, len(c.members))
		for k, i := range c.members {
			members[k] = rising[i]
		}
		slices.Sort(c.columns)
		step := kernel.Step{Op: kernel.StepDense, Count: int32(len(c.columns)), Chunks: int32(blocksOf(8, len(members)))}
		step.In, step.Values = l.adjacent(columnSlots(c.columns)), l.addFloats(denseWeights(members, c.columns))
		first := l.addStep(step, 8*int(step.Chunks))
		for k, i := range c.members {
			l.slot[theirs[i]] = first + int32(k)
		}
	}
}

func (l *lowering) addSum(s sum) int32 {
	step := kernel.Step{Op: kernel.StepSum, Count: int32(len(s.columns)), In: l.addInts(columnSlots(s.columns))}
	step.Values = l.addFloats(append(s.weights, s.constant))
	return l.addStep(step, 1)
}

// denseWeights lays out rising sums over sorted columns, in chunks of 8.
func denseWeights(sums []sum, columns []int64) []float64 {
	chunk := 8 * (len(columns) + 1)
	table := make([]float64, blocksOf(8, len(sums))*chunk)
	for k, s := range sums {
		lane := table[k/8*chunk+k%8:]
		for i, column := range s.columns {
			j, _ := slices.BinarySearch(columns, column)
			lane[8*j] = s.weights[i]
		}
		lane[8*len(columns)] = s.constant
	}
	return table
}
