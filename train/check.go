package train

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
)

// Check reports why [Train] would refuse the table and the options, without training.
func Check(table *dataset.Table, options Options) error {
	_, err := newJob(table, options)
	return err
}

func newJob(table *dataset.Table, options Options) (*job, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	if err := checkTable(table); err != nil {
		return nil, err
	}
	if options.Like != nil {
		alignment, err := align(table, options.Like, options.Unread)
		if err != nil {
			return nil, err
		}
		table = alignment.apply(table)
	}
	options.Require = slices.Compact(slices.Sorted(slices.Values(options.Require)))
	options.Progress = neverFalling(options.Progress)
	j := &job{Options: options, table: table, result: &Result{}}
	if err := cmp.Or(checkNames(table), checkInputs(table, options)); err != nil {
		return nil, err
	}
	if j.dropRowsLackingRequired(); j.table.Len() == 0 {
		return nil, option.Errorf("every row has a gap in an input that %v names", option.Name("Require"))
	}
	if err := checkClasses(j.table, options); err != nil {
		return nil, err
	}
	if slices.Contains(PublishedMethods(), j.Method) {
		if err := j.checkIndicators(); err != nil {
			return nil, err
		}
	}
	return j, j.checkLearnable()
}

// checkIndicators refuses a table that a published method could not hold, with a column for each category.
func (j *job) checkIndicators() error {
	const bytesPerValue, maxBytes = 24, 2 << 30 // the rows, those without duplicates, and the boxes
	indicators, largest := 0, ir.Input{}
	for i, in := range j.table.Inputs {
		if in.Categorical() && j.reads(i) {
			if indicators += len(in.Categories) + 1; len(in.Categories) > len(largest.Categories) {
				largest = in
			}
		}
	}
	if size := float64(indicators) * float64(j.table.Len()) * bytesPerValue; size > maxBytes {
		return option.Errorf("%v gives each category a column, which for %d rows would take %.1f GB; the input with most categories is %q, with %d; %v takes them as they are",
			option.Set("Method", j.Method), j.table.Len(), size/1e9, largest.Name, len(largest.Categories), option.Set("Method", Fit))
	}
	return nil
}

// checkInputs refuses options that name an input that the table lacks.
func checkInputs(t *dataset.Table, o Options) error {
	for i, names := range [][]string{o.Require, o.Unread} {
		for _, name := range names {
			if inputIndex(t.Inputs, name) < 0 {
				return unknownInput([]option.Name{"Require", "Unread"}[i], name, t)
			}
		}
	}
	for _, m := range o.Monotone {
		switch i := inputIndex(t.Inputs, m.Input); {
		case i < 0:
			return unknownInput("Monotone", m.Input, t)
		case t.Inputs[i].Categorical():
			return option.Errorf("%v names %q, which holds categories and so cannot rise", option.Name("Monotone"), m.Input)
		case slices.Contains(o.Monotone, ir.Monotone{Class: m.Class, Input: m.Input, Decreasing: !m.Decreasing}):
			return option.Errorf("%v gives %q both signs", option.Name("Monotone"), m.Input)
		}
	}
	return nil
}

func unknownInput(by option.Name, name string, t *dataset.Table) error {
	names := make([]string, len(t.Inputs))
	for i, in := range t.Inputs {
		names[i] = in.Name
	}
	return option.Errorf("%v names the input %q, but the inputs are %s", by, name, list(names, 12))
}

// checkClasses refuses options that name a class that the table lacks.
func checkClasses(t *dataset.Table, o Options) error {
	missing := func(name option.Name, class string) error {
		return option.Errorf("%v names the class %q, but the classes are %s", name, class, list(t.Classes, 12))
	}
	needsRows := func(name option.Name, class string) error {
		switch c := slices.Index(t.Classes, class); {
		case c < 0:
			return missing(name, class)
		case !slices.Contains(t.Labels, int32(c)):
			return option.Errorf("%v names the class %q, which has no training rows", name, class)
		}
		return nil
	}
	if o.Positive != "" {
		return needsRows("Positive", o.Positive)
	}
	for _, m := range o.Monotone {
		if err := needsRows("Monotone", m.Class); err != nil {
			return err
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
func (j *job) checkLearnable() error {
	t, o := j.table, j.Options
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
	// A gap differs from a number only for the methods that hold rows out.
	published := slices.Contains(PublishedMethods(), j.Method)
	for i, in := range t.Inputs {
		seen, last := false, uint64(0)
		for r := 0; r < t.Len() && j.reads(i); r++ {
			if v := t.Row(r)[i]; !math.IsNaN(v) || !published || in.Categorical() {
				if seen && bitsOf(v) != last {
					return nil
				}
				seen, last = true, bitsOf(v)
			}
		}
	}
	return errors.New("every input is constant, so nothing tells the classes apart")
}
