package dataset

import (
	"math"
	"slices"
	"unicode/utf8"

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
	return max(3, rows/10_000)
}

// categories returns the sorted categories of a column whose cells are words. Spellings that differ
// in letter case are one, unless keepCase is set or the labels show that they mean different things.
func (g *grid) categories(c *column, labels []int32, classes int, keepCase bool) ([]string, error) {
	for w := range c.eachText {
		if !utf8.ValidString(w.text) {
			return nil, g.errorAt(w.line, c.index+1, "%s", notUTF8(w.text))
		}
	}
	fewest := fewestRows(g.rowCount())
	var categories, merged []string
	for _, spellings := range groupWords(slices.Collect(c.eachText), caseKey) {
		groups := []group{spellings}
		if cases := groupWords(slices.Clone(spellings), sameKey); len(cases) > 1 {
			if keepCase || cases[1].rows() >= max(fewest, 5) && g.labelsDiffer(c, cases[0], cases[1], labels, classes) {
				groups = cases
			} else {
				merged = append(merged, spellings.spellings())
			}
		}
		for _, group := range groups {
			if group.rows() >= fewest && group[0].text != ir.OtherCategory {
				categories = append(categories, group[0].text)
			}
		}
		if len(categories) > ir.MaxCategories || c.overflowed() {
			return nil, g.errorAt(0, 0, "column %s has more than the limit of %d categories; group them, or say --ignore %[1]s", quote(c.name), ir.MaxCategories)
		}
	}
	if merged != nil {
		g.note("taken as one category of %s: %s; --categorical keeps them apart", quote(c.name), list(merged))
	}
	sortWords(categories)
	return categories, nil
}

// labelsDiffer reports whether the rows of two spellings have other classes than chance would give:
// for n rows and k classes, chance makes the total variation distance about √(k/n)/2.
func (g *grid) labelsDiffer(c *column, a, b group, labels []int32, classes int) bool {
	weights := make([]float64, len(c.words))
	for _, w := range a {
		weights[c.lookup[w.text]] = 1 / float64(a.rows())
	}
	for _, w := range b {
		weights[c.lookup[w.text]] = -1 / float64(b.rows())
	}
	differences := make([]float64, classes)
	for r, class := range labels {
		if index, _ := wordIndex(g.at(r, c)); class != notFound {
			differences[class] += weights[index]
		}
	}
	distance := 0.0
	for _, d := range differences {
		distance += math.Abs(d)
	}
	return distance/2 > min(0.9, math.Sqrt(2*float64(classes)/float64(min(a.rows(), b.rows()))))
}

// codes returns the value that each word of an input's column has in the table, and how many cells
// hold a category that became "other".
func (g *grid) codes(c *column, categories []string) (codes []float64, rare int) {
	known := newCategorySet(categories, &g.gaps)
	for _, w := range c.words {
		code := math.NaN()
		if !w.isGap {
			if code = known.code(w.text); code == 0 && w.text != ir.OtherCategory {
				rare += w.rows
			}
		}
		codes = append(codes, code)
	}
	return codes, rare
}
