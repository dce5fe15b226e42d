package train

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
)

// Check reports why [Train] would refuse the table and the options, without training.
func Check(table *dataset.Table, options Options) error {
	if err := options.Validate(); err != nil {
		return err
	}
	if err := checkTable(table); err != nil {
		return err
	}
	if err := checkClasses(table, options); err != nil {
		return err
	}
	return checkLearnable(table, options)
}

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
	case t.Lines != nil && len(t.Lines) != t.Len():
		return fmt.Errorf("the table has %d rows but %d line numbers", t.Len(), len(t.Lines))
	}
	if err := checkNames(t); err != nil {
		return err
	}
	if err := checkCategories(t); err != nil {
		return err
	}
	for r, label := range t.Labels {
		if label < 0 || int(label) >= len(t.Classes) {
			return fmt.Errorf("%s: label %d is not one of the table's %d classes", places(t, r), label, len(t.Classes))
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

// checkCategories refuses a table that would exhaust the memory once each category has a column.
func checkCategories(t *dataset.Table) error {
	const maxAdded = 500_000_000
	added, largest := 0, t.Inputs[0]
	for _, in := range t.Inputs {
		added += len(in.Categories)
		if len(in.Categories) > len(largest.Categories) {
			largest = in
		}
	}
	if added > maxAdded/t.Len() {
		return fmt.Errorf("%d rows with %d categories in all are too many numbers to train on, over %d million; the input with most categories is %q, with %d",
			t.Len(), added, maxAdded/1_000_000, largest.Name, len(largest.Categories))
	}
	return nil
}

// checkClasses refuses options that name a class that the table lacks.
func checkClasses(t *dataset.Table, o Options) error {
	missing := func(name option.Name, class string) error {
		return option.Errorf("%v names the class %q, but the classes are %s", name, class, list(t.Classes, 12))
	}
	if o.Positive != "" {
		c := slices.Index(t.Classes, o.Positive)
		if c < 0 {
			return missing("Positive", o.Positive)
		}
		if !slices.Contains(t.Labels, int32(c)) {
			return option.Errorf("%v names the class %q, which has no training rows", option.Name("Positive"), o.Positive)
		}
	}
	for _, class := range slices.Sorted(maps.Keys(o.ClassWeight.ByClass)) {
		if !slices.Contains(t.Classes, class) {
			return missing("ClassWeight", class)
		}
	}
	return nil
}

// checkLearnable refuses rows from which only a net that always gives one answer could come.
func checkLearnable(t *dataset.Table, o Options) error {
	if slices.Min(t.Labels) == slices.Max(t.Labels) {
		if o.Reject || o.Positive != "" {
			return nil
		}
		subject := "every row has the one class"
		if t.Len() == 1 {
			subject = "there is only one row, and so only the one class"
		}
		return option.Errorf("%s %q: training needs two classes, or %v to tell this one from all else", subject, t.Classes[t.Labels[0]], option.Name("Reject"))
	}
	for i := range t.Inputs {
		last := math.NaN()
		for r := range t.Len() {
			if v := t.Row(r)[i]; !math.IsNaN(v) {
				if v != last && !math.IsNaN(last) {
					return nil
				}
				last = v
			} else if t.Inputs[i].Categorical() && last > 0 {
				return nil
			}
		}
	}
	return errors.New("every input is constant, so nothing tells the classes apart")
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
