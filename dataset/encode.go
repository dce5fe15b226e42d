package dataset

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
)

// spellNumbers makes words of the numbers among labels, groups and categories.
func (b *builder) spellNumbers() error {
	asWords, readAgain := make([]bool, len(b.columns)), false
	texts := make([]int, len(b.columns))
	for j, c := range b.columns {
		asWords[j], texts[j] = c.kind == label || c.kind == groups || c.kind == categorical, c.texts
		readAgain = readAgain || asWords[j] && c.spellings.inexact
		if c.kind == categorical && c.numbers > 0 && c.texts > 0 && !c.keepsCase && c.like == nil {
			b.note("%s holds both numbers and words, and is read as categories", quote(c.name))
		} else if c.kind == categorical && c.numbers == 0 && c.distinctTexts > fewLevels && !c.keepsCase && c.like == nil && b.format != arff && c.mostTexts(isNumberText) {
			b.note("warning: %s holds numbers that are stored as text, and is read as categories", quote(c.name))
		}
	}
	if readAgain {
		if err := b.read(asWords); err != nil {
			return err
		}
	}
	for j := range b.columns {
		if c := &b.columns[j]; asWords[j] {
			b.spell(c)
		} else if c.kind == numeric && c.texts != texts[j] {
			return b.errorAt(0, 0, "the file changed while it was read")
		}
	}
	return nil
}

func (b *builder) encodeLabels() error {
	c := b.label
	if c == nil {
		return nil
	}
	key, err := b.classKey(c)
	if err != nil {
		return err
	}
	classes, classOf, err := b.classes(c, key, b.earlierClasses())
	if err != nil {
		return err
	}
	b.table.Classes, b.table.Labels = classes, make([]int32, b.rowCount())
	for r := range b.table.Labels {
		index, _ := wordIndex(b.at(r, c))
		b.table.Labels[r] = int32(classOf[index])
	}
	return nil
}

func (b *builder) encodeInputs() error {
	var inputs []*column
	var values [][]float64
	var described []string
	for _, c := range b.inputs() {
		input, wordValues := ir.Input{Name: c.name}, make([]float64, len(c.words))
		if c.kind == categorical {
			if err := b.listCategories(c, &input); err != nil {
				return err
			}
			if !input.Categorical() {
				c.kind = rareWords
				continue
			}
			about := strconv.Itoa(len(input.Categories))
			if rare := b.encodeWords(c, input, wordValues); rare > 0 {
				about += fmt.Sprintf(", and %s as %s", plural.Count(rare, "rare cell"), input.Category(0))
			}
			described = append(described, fmt.Sprintf("%s (%s)", quote(c.name), about))
		} else {
			for i, w := range c.words {
				wordValues[i], _ = b.readNumber(w.text)
			}
		}
		inputs, values, b.table.Inputs = append(inputs, c), append(values, wordValues), append(b.table.Inputs, input)
	}
	if len(inputs) == 0 {
		if leftOut := b.describeLeftOut(); leftOut != nil {
			return b.errorAt(0, 0, "no column is left as an input; %w", leftOut[0])
		}
		return b.errorAt(0, 0, "the table has no column but the label; if its cells were not split, give %v", option.Name("Separator"))
	}
	if described != nil {
		b.note("categories: %s", list(described))
	}
	b.compact(inputs, values)
	return nil
}

// compact moves the inputs to the front of the grid, where they are the table.
func (b *builder) compact(inputs []*column, wordValues [][]float64) {
	t, row := &b.table, make([]float64, len(inputs))
	t.Values, t.Lines = b.cells[:0], b.lines
	for r := range b.lines {
		for i, c := range inputs {
			if row[i] = b.at(r, c); math.IsNaN(row[i]) {
				index, _ := wordIndex(row[i])
				row[i] = wordValues[i][index]
			}
		}
		t.Values = append(t.Values, row...)
	}
	if 2*len(t.Values) < cap(t.Values) {
		t.Values = slices.Clone(t.Values)
	}
	t.Layout = b.record()
}
