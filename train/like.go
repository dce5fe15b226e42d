package train

import (
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/compat"
	"github.com/lsnnc/lsnnc/internal/goname"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
)

// An InterfaceError says why a table cannot give a net with the interface of [Options.Like].
type InterfaceError struct{ Reason error }

func (e *InterfaceError) Error() string { return e.Reason.Error() }

func (e *InterfaceError) Unwrap() error { return e.Reason }

func interfaceErrorf(format string, args ...any) error {
	return &InterfaceError{option.Errorf(format, args...)}
}

// An alignment is a table's inputs in the places that an earlier net gave them, and then the new ones.
type alignment struct {
	inputs  []ir.Input
	columns []int       // in the table, or -1 for an unread input that it lacks
	codes   [][]float64 // for a categorical input, what each of the table's codes becomes
}

func align(table *dataset.Table, like *ir.Net, unread []string) (a alignment, err error) {
	columnOf := map[string]int{}
	for i, in := range table.Inputs {
		columnOf[in.Name] = i
	}
	if classes := like.Classes(); !slices.ContainsFunc(table.Classes, func(class string) bool { return slices.Contains(classes, class) }) {
		return a, interfaceErrorf("the net's classes are %s, and the table has none of them, but %s", list(classes, 12), list(table.Classes, 12))
	}
	var lacking []string
	for _, old := range like.Inputs {
		column, found := columnOf[old.Name]
		in, codes := ir.Input{Name: old.Name, Alias: old.Alias, Categories: old.Categories, Other: old.Other}, []float64(nil)
		switch delete(columnOf, old.Name); {
		case !found && slices.Contains(unread, old.Name):
			column, in.StandIn = -1, old.StandIn
		case !found:
			lacking = append(lacking, fmt.Sprintf("%q", old.Name))
		case old.Categorical() != table.Inputs[column].Categorical():
			return a, interfaceErrorf("%q holds %s in the net, but %s in the table", old.Name, compat.Kind(old), compat.Kind(table.Inputs[column]))
		default:
			in, codes = extended(in, table.Inputs[column])
		}
		a.inputs, a.columns, a.codes = append(a.inputs, in), append(a.columns, column), append(a.codes, codes)
	}
	if lacking != nil {
		return a, interfaceErrorf("the table lacks what the net has as input: %s", list(lacking, 12))
	}
	for column, in := range table.Inputs {
		if _, isNew := columnOf[in.Name]; isNew {
			a.inputs, a.columns, a.codes = append(a.inputs, in), append(a.columns, column), append(a.codes, nil)
		}
	}
	goname.SetAliases(like, a.inputs[len(like.Inputs):])
	return a, nil
}

// extended returns an old input with the column's new categories last, and the code of each of the
// column's categories.
func extended(old, column ir.Input) (in ir.Input, codes []float64) {
	in, in.StandIn = old, column.StandIn
	if !old.Categorical() {
		return in, nil
	}
	in.Categories = slices.Clone(old.Categories)
	codeOf := map[string]int{}
	for k, category := range old.Categories {
		codeOf[category] = k + 1
	}
	codes = []float64{0}
	for _, category := range column.Categories {
		if codeOf[category] == 0 && category != old.Category(0) {
			in.Categories = append(in.Categories, category)
			codeOf[category] = len(in.Categories)
		}
		codes = append(codes, float64(codeOf[category]))
	}
	if in.StandIn != nil {
		in.StandIn = &codes[column.Code(*in.StandIn)]
	}
	return in, codes
}

// apply returns the table with the aligned inputs. It shares the values if they stay as they are.
func (a alignment) apply(table *dataset.Table) *dataset.Table {
	aligned, same := *table, len(a.inputs) == len(table.Inputs)
	aligned.Inputs = a.inputs
	for i, column := range a.columns {
		same = same && column == i
		for code, becomes := range a.codes[i] {
			same = same && becomes == float64(code)
		}
	}
	if same {
		return &aligned
	}
	aligned.Values = make([]float64, 0, table.Len()*len(a.inputs))
	for r := range table.Len() {
		for i, column := range a.columns {
			var v float64
			if column >= 0 {
				v = table.Row(r)[column]
			}
			if a.codes[i] != nil && !math.IsNaN(v) {
				v = a.codes[i][table.Inputs[column].Code(v)]
			}
			aligned.Values = append(aligned.Values, v)
		}
	}
	return &aligned
}

// keepClassCodes renumbers the net's classes so that the old ones keep their codes, and new ones follow.
// Neurons are numbered first. So a class that needs a code among them and has no neuron, since it
// has no rows or only rules give it, gets one that never wins.
func keepClassCodes(net, like *ir.Net) {
	old := like.Classes()
	before, order := net.Classes(), slices.Clone(old)
	for _, class := range before {
		if !slices.Contains(old, class) {
			order = append(order, class)
		}
	}
	neuronOf, count := map[string]int{}, 0
	for c := range net.Neurons {
		neuronOf[net.Neurons[c].Name] = c
		count = max(count, 1+slices.Index(order, net.Neurons[c].Name))
	}
	for code, neuron := range like.Neurons {
		if !slices.Contains(before, neuron.Name) {
			count = max(count, 1+code) // callers index the scores by it
		}
	}
	if net.Otherwise != nil {
		count = max(count, slices.Index(order, *net.Otherwise))
	}
	neurons, offsets := make([]ir.Neuron, count), make([]float64, count)
	hasOffsets := net.Softmax != nil && len(net.Softmax.Offsets) > 0
	for code, class := range order[:count] {
		c, trained := neuronOf[class]
		if !trained {
			neurons[code].Block = ir.Block{Name: class, Join: ir.Sum, Weight: -ir.MaxWeight}
		} else if neurons[code] = net.Neurons[c]; hasOffsets {
			offsets[code] = net.Softmax.Offsets[c]
		}
	}
	if net.Neurons = neurons; hasOffsets {
		net.Softmax.Offsets = offsets
	}
	net.RuleClasses = nil
	net.RuleClasses = append(net.RuleClasses, order[len(net.Classes()):]...)
	for i := range net.Rules {
		net.Rules[i].Class = slices.Index(order, before[net.Rules[i].Class])
	}
}
