package dataset

import (
	"fmt"
	"math"
	"slices"
)

// chooseLabel returns the label's column, and the reason for taking it.
func (g *grid) chooseLabel(option string) (*column, string, error) {
	if option != "" {
		j, err := g.findColumn("--label", option)
		if err != nil {
			return nil, "", err
		}
		return &g.columns[j], "from --label", nil
	}
	var open, named []*column
	for j := range g.columns {
		c := &g.columns[j]
		if c.kind != ignored && isLabelName(c.name) {
			named = append(named, c)
		}
		// An empty last column with a name is a label that has not been filled in.
		if c.kind != ignored && (c.kind != empty || !g.unnamed[j]) {
			open = append(open, c)
		}
	}
	switch {
	case len(named) > 1:
		return nil, "", g.eitherLabel(named)
	case len(named) == 1 && named[0].kind != empty && !g.isRepetitive(named[0]):
		return nil, "", g.errorAt(0, 0, "column %s has too many different values to be classes; name the label with --label, even if it is this one", quote(named[0].name))
	case len(named) == 1:
		return named[0], "by its name", nil
	case len(open) == 0:
		return nil, "", g.errorAt(0, 0, "no column is left to be the label")
	}
	if last := open[len(open)-1]; g.couldBeLabel(last) {
		if rival := g.loneLeadingText(open); last.kind != categorical && last.texts == 0 && rival != nil && rival != last && g.couldBeLabel(rival) && rival.distinctTexts > 1 {
			return nil, "", g.eitherLabel([]*column{rival, last})
		}
		return last, "the last column", nil
	}
	candidates := slices.DeleteFunc(open, func(c *column) bool {
		return !g.couldBeLabel(c) || c.distinctTexts+g.distinctNumbers(c, 1) < 2
	})
	switch len(candidates) {
	case 0:
		return nil, "", g.errorAt(0, 0, "no column has few enough different values to be the label; name it with --label")
	case 1:
		return candidates[0], "the only column with few values", nil
	}
	return nil, "", g.eitherLabel(candidates)
}

func (g *grid) eitherLabel(candidates []*column) error {
	var names []string
	for _, c := range candidates {
		names = append(names, fmt.Sprintf("%s (column %d)", quote(c.name), c.index+1))
	}
	return g.errorAt(0, 0, "the label could be any of %s; name it with --label", list(names))
}

// loneLeadingText returns the only column of text if it comes first, after any names of rows.
func (g *grid) loneLeadingText(columns []*column) *column {
	if len(columns) > 1 && (columns[0].kind == rowNumbers || columns[0].kind == identifiers) && g.unnamed[columns[0].index] && !g.headerless() {
		columns = columns[1:]
	}
	if columns[0].texts == 0 || slices.ContainsFunc(columns[1:], func(c *column) bool { return c.texts > 0 }) {
		return nil
	}
	return columns[0]
}

// tinyTable is a number of rows up to which each may well have a class of its own.
const tinyTable = 10

// isRepetitive is all that is asked of a column whose name says that it is the label.
func (g *grid) isRepetitive(c *column) bool {
	most := min(g.rowCount()/2, MaxClasses)
	if c.fractions > 0 {
		most = min(most, 2*fewLevels)
	} else if c.texts > c.numbers {
		most = min(max(most, 100), MaxClasses)
	}
	return c.distinctTexts+g.distinctNumbers(c, max(most, tinyTable)) <= max(most, tinyTable)
}

// couldBeLabel reports whether a column has few enough values. Numbers must be fewer than words,
// since ages and counts also repeat, unless they are numbered from 0 or 1 as classes are.
func (g *grid) couldBeLabel(c *column) bool {
	rows := g.rowCount()
	var most int
	switch {
	case c.kind == empty || c.kind == dates || c.kind == rowNumbers || 2*c.gaps > rows && g.gaps.sentinels == nil:
		return false
	case g.declared(c) == categorical:
		most = MaxClasses
	case c.fractions > 0:
		most = min(rows/4, 5)
	case rows <= tinyTable && (c.texts > 0 || c.high < tinyTable):
		most = rows
	case c.texts > c.numbers:
		most = min(rows/2, MaxClasses)
	default:
		most = min(rows/2, max(10, int(math.Sqrt(float64(rows)))), 100)
		if span := c.high - c.low + 1; (c.low == 0 || c.low == 1) && span <= float64(min(rows/4, 1000)) && g.distinctNumbers(c, int(span)) == int(span) {
			most = max(most, int(span))
		}
	}
	return c.distinctTexts+g.distinctNumbers(c, most) <= most
}
