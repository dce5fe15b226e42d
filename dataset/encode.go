package dataset

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
)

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
		b.note("left out %s with a missing label: line %s", plural.Count(len(unlabelled), "row"), list(unlabelled))
	}
	return nil
}

func (b *builder) encodeInputs() error {
	var inputs []*column
	var codes [][]float64
	var described []string
	for _, c := range b.inputs() {
		input := ir.Input{Name: c.name}
		if c.kind == categorical {
			var err error
			if input.Categories, err = b.categories(c, b.table.Labels, len(b.table.Classes), b.categorical[c.index] || b.declared(c) == categorical); err != nil {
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
				about += fmt.Sprintf(", and %s as other", plural.Count(rare, "rare cell"))
			}
			described = append(described, fmt.Sprintf("%s (%s)", quote(c.name), about))
		}
		inputs, codes, b.table.Inputs = append(inputs, c), append(codes, code), append(b.table.Inputs, input)
	}
	if len(inputs) == 0 {
		return b.errorAt(0, 0, "no column is left as an input%s", strings.Join(append([]string{""}, b.describeLeftOut()...), "; "))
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
