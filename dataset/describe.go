package dataset

import (
	"fmt"
	"slices"
	"strings"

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
	layout := &ir.Table{Headerless: b.headerless(), Missing: b.gaps.extra, FoldCase: b.options.MergeCase}
	for _, c := range b.leftOut() {
		layout.Ignored = append(layout.Ignored, ir.Column{Name: strings.ToValidUTF8(c.name, "\ufffd"), Index: c.index})
	}
	switch {
	case b.labelIndex != notFound:
		layout.Label = ir.Column{Name: b.names[b.labelIndex], Index: b.labelIndex}
	case layout.Ignored != nil:
		layout.Label, layout.Ignored = layout.Ignored[0], layout.Ignored[1:]
	default:
		return nil
	}
	return layout
}

func (b *builder) summarize() *Summary {
	s := &Summary{File: b.file, Rows: b.table.Len(), Inputs: len(b.table.Inputs)}
	if b.labelIndex != notFound {
		s.Label = b.names[b.labelIndex]
		s.aboutLabel = fmt.Sprintf(" (%s), %s", b.labelReason, plural.Count(len(b.table.Classes), "class"))
	}
	for _, c := range b.leftOut() {
		s.LeftOut = append(s.LeftOut, c.name)
	}
	s.Notes = slices.Concat(b.describeForm(), b.describeLeftOut(), b.notes, b.passed.notes(), b.describeInputs())
	return s
}

func (b *builder) describeLeftOut() []string {
	var items []string
	hint := ""
	for _, c := range b.leftOut() {
		name := quote(c.name)
		if b.unnamed[c.index] {
			name = fmt.Sprintf("column %d", c.index+1)
		}
		items = append(items, fmt.Sprintf("%s (%s)", name, c.kind))
		if c.kind == rowNumbers || c.kind == identifiers || c.kind == dates {
			hint = "; --use keeps a column"
		}
	}
	if items == nil {
		return nil
	}
	return []string{"left out: " + list(items) + hint}
}

func (b *builder) describeInputs() (notes []string) {
	var withGaps []string
	gaps := 0
	for _, c := range b.inputs() {
		if c.gaps > 0 {
			withGaps, gaps = append(withGaps, c.name), gaps+c.gaps
		}
	}
	if gaps > 0 {
		notes = append(notes, fmt.Sprintf("%s in %s", plural.Count(gaps, "missing value"), quoteAll(withGaps)))
	}
	if b.sorted != nil {
		notes = append(notes, fmt.Sprintf("kept though in order, like identifiers: %s; --ignore leaves a column out", quoteAll(b.sorted)))
	}
	for i, input := range b.table.Inputs {
		if b.table.spellsLabel(i) {
			notes = append(notes, fmt.Sprintf("%s has one value for each class; if it is the label in another form, say --ignore %[1]s", quote(input.Name)))
		}
	}
	return notes
}

// spellsLabel reports whether an input's values and the classes pair off one to one, in too many rows
// for chance.
func (t *Table) spellsLabel(input int) bool {
	if len(t.Classes) < 2 || t.Len() < max(20, 2*len(t.Classes)) {
		return false
	}
	classOf := map[float64]int32{}
	for r, class := range t.Labels {
		value := t.Row(r)[input]
		if known, ok := classOf[value]; ok && known != class || !ok && len(classOf) == len(t.Classes) {
			return false
		}
		classOf[value] = class
	}
	return true
}
