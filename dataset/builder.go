package dataset

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/ir"
)

// A builder turns a file into a table. Its steps are listed in load.
type builder struct {
	grid
	options Options
	open    func() io.Reader

	ignore, use, categorical []bool // for each column, whether that option names it

	labelIndex  int // notFound for an unlabelled table
	labelReason string
	sorted      []string // inputs that could be identifiers
	table       Table
}

func (b *builder) findOptionColumns() (err error) {
	if b.ignore, err = b.findColumns("--ignore", b.options.Ignore); err != nil {
		return err
	}
	if b.use, err = b.findColumns("--use", b.options.Use); err != nil {
		return err
	}
	if b.categorical, err = b.findColumns("--categorical", b.options.Categorical); err != nil {
		return err
	}
	for j, name := range b.names {
		if b.ignore[j] && (b.use[j] || b.categorical[j]) {
			return b.errorAt(0, 0, "column %s is both ignored and used", quote(name))
		}
	}
	return nil
}

func (b *builder) read(asWords []bool) error {
	s, err := newSource(b.file, b.open())
	if err != nil {
		return err
	}
	if err := s.skipTo(b.firstLine); err != nil {
		return err
	}
	if err := b.fill(s, asWords); err != nil {
		return err
	}
	if b.rowCount() == 0 {
		return b.errorAt(0, 0, "the file has a header but no rows")
	}
	b.count()
	return nil
}

func (b *builder) judgeColumns() error {
	for j := range b.columns {
		switch c := &b.columns[j]; {
		case b.ignore[j]:
			c.kind = ignored
		case b.categorical[j]:
			c.kind = categorical
		default:
			c.kind = b.judge(c, b.use[j])
		}
	}
	b.labelIndex = notFound
	if !b.options.Unlabelled {
		if len(b.columns) == 1 {
			return b.errorAt(0, 0, "the table has one column, but needs inputs and a label; if its cells were not split, say --separator")
		}
		c, reason, err := b.chooseLabel(b.options.Label)
		if err != nil {
			return err
		}
		if c.kind == ignored {
			return b.errorAt(0, 0, "column %s is both ignored and the label", quote(c.name))
		}
		c.kind, b.labelIndex, b.labelReason = label, c.index, reason
	}
	// Nothing else shows that a count without a telling name, or a tiny table's words, are not the data.
	alone := len(b.inputs()) == 0
	for j := range b.columns {
		c := &b.columns[j]
		if (c.kind == rowNumbers || c.kind == identifiers) && b.nameStrength(c) == neutralName {
			if c.texts == 0 && (alone || b.options.Unlabelled) || alone && b.rowCount() <= 2*tinyTable {
				c.kind = b.judge(c, true)
			}
		}
		if c.kind == numeric && !b.use[j] && !alone && c.fractions == 0 && c.numbers == b.rowCount() && c.numbers >= 20 && b.isMonotonic(c) {
			b.sorted = append(b.sorted, c.name)
		}
	}
	return nil
}

func (b *builder) inputs() (inputs []*column) {
	for j := range b.columns {
		if b.columns[j].kind.isInput() {
			inputs = append(inputs, &b.columns[j])
		}
	}
	return inputs
}

// checkInputs reports the earliest fault in the columns that are used.
func (b *builder) checkInputs() error {
	first := map[string]int{}
	var earliest *Error
	for j := range b.columns {
		c := &b.columns[j]
		used := c.kind.isInput() || c.kind == label
		if i, ok := first[c.name]; ok && (used || b.columns[i].kind.isInput() || i == b.labelIndex) {
			return b.errorAt(b.headerLine, j+1, "columns %d and %d are both called %s; rename one", i+1, j+1, quote(c.name))
		}
		if first[c.name] = j; used && !utf8.ValidString(c.name) {
			return b.errorAt(b.headerLine, j+1, "%s", notUTF8(c.name))
		}
		if c.kind.isInput() && c.fault != nil && (earliest == nil || c.fault.Line < earliest.Line) {
			earliest = c.fault
		}
	}
	if earliest != nil {
		return earliest
	}
	if n := len(b.inputs()); n > ir.MaxInputs {
		return b.errorAt(0, 0, "the table has %d inputs, more than the limit of %d", n, ir.MaxInputs)
	}
	return nil
}

// spellNumbers makes words of the numbers among labels and categories.
func (b *builder) spellNumbers() error {
	before := b.columns
	asWords, readAgain := make([]bool, len(before)), false
	for j, c := range before {
		asWords[j] = c.kind == label || c.kind == categorical
		readAgain = readAgain || asWords[j] && c.respelled
		if c.kind == categorical && c.numbers > 0 && c.texts > 0 && !b.categorical[j] && b.attributes == nil {
			b.note("%s holds both numbers and words, and is read as categories", quote(c.name))
		}
	}
	if readAgain {
		if err := b.read(asWords); err != nil {
			return err
		}
	}
	for j := range b.columns {
		c := &b.columns[j]
		if c.kind = before[j].kind; asWords[j] {
			b.spell(c)
		} else if c.kind == numeric && c.texts > 0 {
			return b.errorAt(0, 0, "the file changed while it was read")
		}
	}
	return nil
}

func (b *builder) encodeLabels() error {
	if b.labelIndex == notFound {
		return nil
	}
	c, key := &b.columns[b.labelIndex], sameKey
	if b.options.MergeCase {
		key = caseKey
	} else if b.categorical[c.index] {
		key = func(word string) string { return word }
	}
	classes, classOf, err := b.classes(c, key)
	if err != nil {
		return err
	}
	b.table.Classes, b.table.Labels = classes, make([]int32, b.rowCount())
	var unlabelled []string
	for r := range b.table.Labels {
		index, _ := wordIndex(b.at(r, c))
		if b.table.Labels[r] = int32(classOf[index]); classOf[index] == notFound {
			unlabelled = append(unlabelled, strconv.Itoa(int(b.lines[r])))
		}
	}
	if unlabelled != nil {
		b.note("left out %s with a missing label: line %s", plural(len(unlabelled), "row"), list(unlabelled))
	}
	return nil
}

func (b *builder) encodeInputs() error {
	var inputs []*column
	var codes [][]float64
	var described []string
	features := 0
	for _, c := range b.inputs() {
		input := ir.Input{Name: c.name}
		if c.kind == categorical {
			var err error
			if input.Categories, err = b.categories(c, b.table.Labels, len(b.table.Classes), b.categorical[c.index]); err != nil {
				return err
			}
			if !input.Categorical() {
				c.kind = rareWords
				continue
			}
		}
		code, rare := b.codes(c, input.Categories)
		if about := strconv.Itoa(len(input.Categories)); input.Categorical() {
			if rare > 0 {
				about += fmt.Sprintf(", and %s as other", plural(rare, "rare cell"))
			}
			described = append(described, fmt.Sprintf("%s (%s)", quote(c.name), about))
		}
		inputs, codes, b.table.Inputs = append(inputs, c), append(codes, code), append(b.table.Inputs, input)
		features += 1 + len(input.Categories)
	}
	if len(inputs) == 0 {
		return b.errorAt(0, 0, "no column is left as an input%s", strings.Join(append([]string{""}, b.describeLeftOut()...), "; "))
	}
	if int64(features)*int64(b.rowCount()) > MaxValues {
		return b.tooManyValues()
	}
	if described != nil {
		b.note("categories: %s", list(described))
	}
	b.compact(inputs, codes)
	return nil
}

// compact moves the inputs of the labelled rows to the front of the grid, where they are the table.
func (b *builder) compact(inputs []*column, codes [][]float64) {
	t := &b.table
	t.Values, t.Lines = b.cells[:0], b.lines[:0]
	for r, line := range b.lines {
		if t.Labels != nil && t.Labels[r] == notFound {
			continue
		}
		for i, c := range inputs {
			value := b.at(r, c)
			if math.IsNaN(value) {
				index, _ := wordIndex(value)
				value = codes[i][index]
			}
			t.Values = append(t.Values, value)
		}
		t.Lines = append(t.Lines, line)
	}
	t.Labels = slices.DeleteFunc(t.Labels, func(class int32) bool { return class == notFound })
	if 2*len(t.Values) < cap(t.Values) {
		t.Values = slices.Clone(t.Values)
	}
	t.Layout = b.record()
}
