package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
)

// leftOut returns the columns that are neither inputs nor the label.
func (b *builder) leftOut() (columns []*column) {
	for j := range b.columns {
		if c := &b.columns[j]; !c.kind.isInput() && c.kind != label {
			columns = append(columns, c)
		}
	}
	return columns
}

// record returns what a net must know to read files like this one. In an unlabelled table, the first
// column that was left out takes the label's place, and without any there is nothing to record.
func (b *builder) record() *ir.Table {
	layout := &ir.Table{Headerless: b.headerless(), Missing: b.gaps.extra, FoldCase: b.options.MergeCase, Decimal: rune(b.decimal)}
	for _, c := range b.leftOut() {
		layout.Ignored = append(layout.Ignored, ir.Column{Name: strings.ToValidUTF8(c.name, "\ufffd"), Index: c.index})
	}
	switch {
	case b.label != nil:
		layout.Label = ir.Column{Name: b.label.name, Index: b.label.index}
	case layout.Ignored != nil:
		layout.Label, layout.Ignored = layout.Ignored[0], layout.Ignored[1:]
	default:
		return nil
	}
	return layout
}

func (b *builder) summarize() *Summary {
	s := &Summary{File: b.file, Rows: b.table.Len(), Inputs: len(b.table.Inputs)}
	if b.label != nil {
		s.Label = b.label.name
		s.aboutLabel = fmt.Sprintf(" (%s), %s", b.labelReason, plural.Count(len(b.table.Classes), "class"))
	}
	for _, c := range b.leftOut() {
		s.LeftOut = append(s.LeftOut, c.name)
	}
	s.Notes = slices.Concat(b.describeForm(b.decimal), b.describeLeftOut(), b.notes, b.passed.notes(), b.describeInputs())
	return s
}

func (b *builder) describeLeftOut() []error {
	var items []string
	var usable *column
	for _, c := range b.leftOut() {
		name := quote(c.name)
		if b.unnamed[c.index] {
			name = fmt.Sprintf("column %d", c.index+1)
		}
		items = append(items, fmt.Sprintf("%s (%s)", name, c.kind))
		if usable == nil && (c.kind == counter || c.kind == identifiers || c.kind == dates) {
			usable = c
		}
	}
	switch {
	case items == nil:
		return nil
	case usable == nil:
		return []error{fmt.Errorf("left out: %s", list(items))}
	}
	return []error{option.Errorf("left out: %s; %v keeps one", list(items), b.setColumn("Use", usable.index))}
}

func (b *builder) describeInputs() (notes []error) {
	var withGaps []string
	gaps := 0
	for _, c := range b.inputs() {
		if c.gaps > 0 {
			withGaps, gaps = append(withGaps, c.name), gaps+c.gaps
		}
	}
	if gaps > 0 {
		notes = append(notes, fmt.Errorf("%s in %s", plural.Count(gaps, "missing value"), quoteAll(withGaps)))
	}
	if b.weights != nil && b.table.Weights != nil {
		notes = append(notes, fmt.Errorf("the rows have weights"))
	}
	return notes
}
