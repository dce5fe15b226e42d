package train

import (
	"errors"
	"fmt"
	"math"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
)

// checkTable refuses a table that no method can read. One made in memory has had no other check.
func checkTable(t *dataset.Table) error {
	switch {
	case t == nil || t.Len() == 0:
		return errors.New("the table has no rows to train on")
	case len(t.Inputs) == 0:
		return errors.New("the table has no inputs, only a label")
	case len(t.Values) != t.Len()*len(t.Inputs):
		return fmt.Errorf("the table has %d values, but %d rows of %d inputs need %d",
			len(t.Values), t.Len(), len(t.Inputs), t.Len()*len(t.Inputs))
	case len(t.Classes) > dataset.MaxClasses:
		return fmt.Errorf("the table has %d classes, and the limit is %d", len(t.Classes), dataset.MaxClasses)
	case len(t.Values) > dataset.MaxValues:
		return fmt.Errorf("the table has %d values, and the limit is %d", len(t.Values), dataset.MaxValues)
	}
	for _, column := range []struct {
		name    string
		length  int
		present bool
	}{
		{"labels", len(t.Labels), true},
		{"line numbers", len(t.Lines), t.Lines != nil},
		{"weights", len(t.Weights), t.Weights != nil},
		{"groups", len(t.Groups), t.Groups != nil},
		{"times", len(t.Times), t.Times != nil},
	} {
		if column.present && column.length != t.Len() {
			return fmt.Errorf("the table has %d rows but %d %s", t.Len(), column.length, column.name)
		}
	}
	return checkRows(t)
}

func checkRows(t *dataset.Table) error {
	for r, label := range t.Labels {
		switch {
		case label < 0 || int(label) >= len(t.Classes):
			return fmt.Errorf("%s: label %d is not one of the table's %d classes", places(t, r), label, len(t.Classes))
		case t.Weights != nil && !(t.Weights[r] > 0 && t.Weights[r] <= math.MaxFloat64):
			return fmt.Errorf("%s: a weight must be a positive number, not %v", places(t, r), t.Weights[r])
		case t.Groups != nil && t.Groups[r] < 0:
			return fmt.Errorf("%s: groups are numbered from 0, not %d", places(t, r), t.Groups[r])
		case t.Times != nil && math.IsNaN(t.Times[r]):
			return fmt.Errorf("%s: the time is missing", places(t, r))
		}
		for i, v := range t.Row(r) {
			if math.Abs(v) > ir.MaxMagnitude {
				return fmt.Errorf("%s: %q is %v, and a net takes only values within ±1e100", places(t, r), t.Inputs[i].Name, v)
			}
		}
	}
	return nil
}

// checkNames holds the inputs and classes to what a net allows, before any time goes on training.
func checkNames(t *dataset.Table) error {
	net := ir.New(t.Inputs)
	always := []ir.Block{{Synapses: []ir.Synapse{ir.AtLeast(0, 0)}}}
	if t.Inputs[0].Categorical() {
		always[0].Synapses[0].Source = net.Define("", ir.Indicator{})
	}
	for _, class := range t.Classes {
		net.Neurons = append(net.Neurons, ir.Neuron{Block: ir.Block{Name: class, Blocks: always}})
	}
	if err := net.Verify(); err != nil {
		return fmt.Errorf("the table cannot become a net: %w", err)
	}
	return nil
}

// places names rows for a message: by their lines in the file, or else counted from 1.
func places(t *dataset.Table, rows ...int) string {
	word, numbers := "row", make([]int, len(rows))
	for i, r := range rows {
		numbers[i] = r + 1
		if t.Lines != nil {
			word, numbers[i] = "line", int(t.Lines[r])
		}
	}
	if len(rows) > 1 {
		word += "s"
	}
	return word + " " + list(numbers, 20)
}
