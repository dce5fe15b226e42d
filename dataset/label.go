package dataset

import (
	"math"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/internal/option"
)

// plainLabel returns the label's column and the reason for taking it, where there can be no doubt.
func (g *grid) plainLabel() (*column, string, error) {
	var open []*column
	for j := range g.columns {
		// An empty column with the label's name is a label that has not been filled in.
		if c := &g.columns[j]; c.kind.isInput() || isLabelName(c.name) && (c.kind == empty || c.kind == identifiers || c.kind == counter) ||
			c.kind == identifiers && j == len(g.columns)-1 && g.rowCount() <= tinyTable {
			open = append(open, c)
		}
	}
	if len(open) == 0 {
		return nil, "", g.errorAt(0, 0, "no column is left to be the label; name it with %v", option.Name("Label"))
	}
	first, last := open[0], open[len(open)-1]
	named := slices.DeleteFunc(slices.Compact([]*column{first, last}), func(c *column) bool { return !isLabelName(c.name) })
	candidates := slices.DeleteFunc(slices.Clone(open), func(c *column) bool { return !g.couldBeLabel(c) })
	switch {
	case len(named) == 2:
		return nil, "", g.whichLabel(named)
	case len(named) == 1 && !g.isRepetitive(named[0]):
		return nil, "", g.errorAt(0, 0, "column %s has too many different values to be classes; if it is the label all the same, say %v", quote(named[0].name), g.setColumn("Label", named[0].index))
	case len(named) == 1:
		return named[0], "by its name", nil
	case g.format == arff && last.index == len(g.columns)-1 && (g.declared(last) == categorical || g.isRepetitive(last) && g.couldBeLabel(last)):
		return last, "the last attribute", nil
	case g.headerless() && g.couldBeLabel(last) && !g.endsInMeasurement(open):
		return last, "the last column", nil
	case len(candidates) == 1:
		return candidates[0], "the only column with few values", nil
	case len(candidates) == 0:
		return nil, "", g.errorAt(0, 0, "no column has few enough different values to be the label; name it with %v", option.Name("Label"))
	}
	return nil, "", g.whichLabel(candidates)
}

// endsInMeasurement recognises the tables whose only text comes first, and that end in one of many counts.
func (g *grid) endsInMeasurement(columns []*column) bool {
	return len(columns) > 1 && columns[0].kind == categorical && g.couldBeLabel(columns[0]) && g.distinct(columns[len(columns)-1], 10) > 10 &&
		!slices.ContainsFunc(columns[1:], func(c *column) bool { return c.kind != numeric })
}

// whichLabel lists the candidates with their values. Of very many, it shows those at either end.
func (g *grid) whichLabel(candidates []*column) error {
	const atEachEnd = 12
	format, args := "the label could be any of these columns; add one of:", []any{}
	for i, c := range candidates {
		if i < atEachEnd || i >= len(candidates)-atEachEnd {
			format, args = format+"\n  %v   (%s)", append(args, g.setColumn("Label", c.index), g.someValues(c))
		} else if i == atEachEnd {
			format, args = format+"\n  … %d more", append(args, len(candidates)-2*atEachEnd)
		}
	}
	return g.errorAt(0, 0, format, args...)
}

func (g *grid) someValues(c *column) string {
	seen := map[float64]bool{}
	var values []string
	for r := 0; r < g.rowCount() && c.numbers > 0 && len(seen) <= MaxClasses; r++ {
		if value := g.at(r, c); !math.IsNaN(value) && !seen[value] {
			seen[value], values = true, append(values, formatNumber(value))
		}
	}
	for w := range c.eachText {
		values = append(values, w.text)
	}
	sortWords(values)
	for i, value := range values {
		values[i] = strings.Trim(quote(value), `"`)
	}
	return list(values)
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
	most = max(most, tinyTable)
	return g.distinct(c, most) <= most
}

// couldBeLabel reports whether a column has few enough values, and more than one. Numbers must be
// fewer than words, since ages and counts also repeat, unless they are numbered from 0 or 1 as classes are.
func (g *grid) couldBeLabel(c *column) bool {
	rows := g.rowCount()
	var most int
	switch {
	case g.declared(c) == categorical:
		most = MaxClasses
	case c.fractions > 0:
		most = min(rows/4, 5)
	case rows <= tinyTable && (c.texts > 0 || g.headerless() && c.high < tinyTable):
		most = rows
	case c.kind == categorical:
		most = min(rows/2, MaxClasses)
	default:
		most = min(rows/2, max(10, int(math.Sqrt(float64(rows)))), 100)
		if span := c.high - c.low + 1; (c.low == 0 || c.low == 1) && span <= float64(min(rows/4, 1000)) && g.distinct(c, int(span)) == int(span) {
			most = max(most, int(span))
		}
		most = max(most, min(2, rows-1))
	}
	distinct := g.distinct(c, most)
	if c.gaps > 0 && g.gaps.sentinels != nil {
		distinct++ // A sentinel is a class in the label's column.
	}
	return distinct <= most && (distinct >= 2 || distinct == 1 && (rows == 1 || c.gaps > 0 || g.headerless() && c.index == len(g.columns)-1))
}
