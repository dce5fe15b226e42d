package dataset

import (
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
)

// An arrangement is one way in which a file without a header may hold a net's columns.
type arrangement struct {
	match
	names []string
}

// arrange puts some columns in their places, and fills the others with the inputs.
func arrange(net *ir.Net, label ir.Column, others []ir.Column) arrangement {
	a := arrangement{match: match{label: notFound}}
	placed := map[int]string{}
	for _, column := range others {
		placed[column.Index] = column.Name
	}
	for j := range len(net.Inputs) + len(others) {
		name, ok := placed[j]
		if !ok && len(a.inputs) < len(net.Inputs) {
			name, a.inputs = net.Inputs[len(a.inputs)].Name, append(a.inputs, j)
		} else if len(others) > 0 && j == label.Index {
			a.label = j
		}
		a.names = append(a.names, name)
	}
	return a
}

// withoutLabel closes up the place of the label.
func (a arrangement) withoutLabel() arrangement {
	if a.label == notFound {
		return a
	}
	closed := arrangement{match{slices.Clone(a.inputs), notFound}, slices.Delete(slices.Clone(a.names), a.label, a.label+1)}
	for i, j := range closed.inputs {
		if j > a.label {
			closed.inputs[i]--
		}
	}
	return closed
}

// matchPositions matches a file without a header. Its columns stand as they stood in training, with
// or without the label, or are the inputs alone.
func (l *layout) matchPositions(net *ir.Net, options Options, classes *vocabulary) (match, error) {
	inputsAlone := arrange(net, ir.Column{}, nil)
	arrangements := []arrangement{inputsAlone}
	label := ir.Column{Name: "class", Index: len(net.Inputs)}
	position, err := strconv.Atoi(options.Label)
	switch {
	case options.Label != "" && net.Table != nil && (options.Label == net.Table.Label.Name || position == net.Table.Label.Index+1),
		options.Label == "" && net.Table != nil:
		full := arrange(net, net.Table.Label, otherColumns(net))
		arrangements = []arrangement{full, full.withoutLabel(), inputsAlone}
	case options.Label != "":
		if label.Index = position - 1; err != nil || position < 1 || label.Index > len(net.Inputs) {
			return match{}, l.errorAt(0, 0, "%v: without a header, give the label's position among the inputs, from 1 to %d", option.Name("Label"), len(net.Inputs)+1)
		}
		arrangements = []arrangement{arrange(net, label, []ir.Column{label})}
	case l.holdsClasses(label.Index, classes):
		arrangements = append(arrangements, arrange(net, label, []ir.Column{label}))
	}
	// Empty cells at the end of every row may be gaps, or come from a separator too many.
	fitting := slices.DeleteFunc(slices.Clone(arrangements), func(a arrangement) bool {
		return len(a.names) < len(l.names) || len(a.names) > l.padded
	})
	if len(fitting) == 0 {
		widths := "the net has " + plural.Count(len(net.Inputs), "input")
		if full := len(arrangements[0].names); full > len(net.Inputs) {
			widths += ", of " + strconv.Itoa(full) + " columns with the label"
		}
		return match{}, l.errorAt(l.firstLine, 0, "the file has %s and no header, but %s; add a header that names %s",
			plural.Count(len(l.names), "column"), widths, quoteAll(inputsAlone.names))
	}
	best := fitting[len(fitting)-1]
	if !slices.Equal(fitting[0].inputs, best.inputs) {
		return match{}, l.errorAt(l.firstLine, 0, "the rows end in an empty cell, so their columns can be matched to the inputs in two ways; add a header")
	}
	if best.label != notFound && l.holdsMeasurements(best.label, classes) {
		return match{}, l.errorAt(l.firstLine, best.label+1, "without a header this column stands in the label's place, but it holds numbers that are not the net's classes; add a header that names %s",
			quoteAll(inputsAlone.names))
	}
	l.index = nil
	if l.names = best.names; options.Unlabelled {
		best.label = notFound
	}
	return best.match, nil
}

// holdsMeasurements reports whether a column's first rows are numbers that cannot be labels, not even
// new ones: none is a class, and they have fractions or many more values than the net has classes.
func (l *layout) holdsMeasurements(j int, classes *vocabulary) bool {
	values, fractions := map[float64]bool{}, false
	for _, r := range l.rows {
		if j >= len(r.cells) || l.gaps.inNumbers(string(r.cells[j].text)) {
			continue
		}
		c := r.cells[j]
		if !c.isPlain() || classes.find(string(c.text)) != notFound {
			return false
		}
		values[c.value], fractions = true, fractions || c.value != math.Trunc(c.value)
	}
	return fractions || len(values) > len(classes.exact)+fewLevels
}
