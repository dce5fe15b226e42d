package dataset

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/ir"
)

// fewestRows is how many rows a category needs to be more than "other". The rare ones are what
// teaches a net about categories that it has never seen.
func fewestRows(rows int) int {
	switch {
	case rows < 50:
		return 1
	case rows < 1000:
		return 2
	}
	return 3
}

// listCategories gives an input the sorted categories of a column whose cells are words, after any
// that it had in the net that is trained again.
func (b *builder) listCategories(c *column, input *ir.Input) error {
	if c.overflowed() {
		return b.errorAt(0, 0, "column %s has more than the limit of %d different values; group them, or say %v", quote(c.name), maxWords, b.setColumn("Ignore", c.index))
	}
	for w := range c.eachText {
		if !utf8.ValidString(w.text) {
			return b.errorAt(int(w.line), c.index+1, "%s", notUTF8(w.text))
		}
	}
	if c.like != nil {
		input.Categories, input.Other = slices.Clone(c.like.Categories), c.like.Other
	}
	known, fewest := cell.NewCategories(input.Categories, nil), fewestRows(b.rowCount())
	found := slices.DeleteFunc(b.spellingGroups(c), func(g group) bool {
		return g.rows() < fewest || g[0].text == input.Category(0) || c.like != nil && known.Code(g[0].text) > 0
	})
	if room := ir.MaxCategories - len(input.Categories); len(found) > room {
		slices.SortStableFunc(found, func(a, b group) int { return b.rows() - a.rows() })
		found = found[:room]
		b.note("%s has more than the limit of %d categories, so only the commonest are listed", quote(c.name), ir.MaxCategories)
	}
	names := make([]string, len(found))
	for i, g := range found {
		names[i] = g[0].text
	}
	sortWords(names)
	input.Categories = append(input.Categories, names...)
	return nil
}

// spellingGroups returns the spellings of each value. Those that differ in letter case are one,
// unless the file or the options declare them apart, or the labels show that they are.
func (b *builder) spellingGroups(c *column) (found []group) {
	words := slices.Collect(c.eachText)
	if b.declared(c) == categorical {
		return groupWords(words, asSpelled)
	} else if c.keepsCase {
		return groupWords(words, sameKey)
	}
	var merged []string
	var labels [][]int32
	for _, spellings := range groupWords(words, caseKey) {
		if len(spellings) > 1 {
			cases := groupWords(slices.Clone(spellings), sameKey)
			if len(cases) > 1 && cases[1].rows() >= 5 && b.label != nil {
				if labels == nil {
					labels = b.labelsByWord(c)
				}
				if b.labelsDiffer(c, cases[0], cases[1], labels) {
					found = append(found, cases...)
					continue
				}
			}
			if len(cases) > 1 {
				merged = append(merged, spellings.spellings())
			}
		}
		found = append(found, spellings)
	}
	if merged != nil {
		b.note("taken as one category of %s: %s; %v keeps them apart", quote(c.name), list(merged), b.setColumn("Categorical", c.index))
	}
	return found
}

func (b *builder) labelsByWord(c *column) [][]int32 {
	labels := make([][]int32, len(c.words))
	for r, class := range b.table.Labels {
		index, _ := wordIndex(b.at(r, c))
		labels[index] = append(labels[index], class)
	}
	return labels
}

// labelsDiffer reports whether the rows of two spellings have other classes than chance would give:
// for n rows and k classes, chance makes the total variation distance about √(k/n)/2.
func (b *builder) labelsDiffer(c *column, one, other group, labels [][]int32) bool {
	m, n := one.rows(), other.rows()
	differences := map[int32]int{} // of the shares, times m·n
	for _, side := range []struct {
		group  group
		weight int
	}{{one, n}, {other, -m}} {
		for _, w := range side.group {
			for _, class := range labels[c.lookup[w.text]] {
				differences[class] += side.weight
			}
		}
	}
	distance := 0
	for _, d := range differences {
		distance += max(d, -d)
	}
	return float64(distance)/float64(2*m*n) > min(0.9, math.Sqrt(2*float64(len(b.table.Classes))/float64(min(m, n))))
}

// encodeWords gives each word of a column the value that the net will give it, and counts the cells
// that become "other".
func (g *grid) encodeWords(c *column, input ir.Input, values []float64) (rare int) {
	categories := cell.NewCategories(input.Categories, g.gaps.extra)
	for i, w := range c.words {
		if values[i] = cell.CategoryValue(categories.Code(w.text)); values[i] == 0 && w.text != input.Category(0) {
			rare += w.rows
		}
	}
	return rare
}
