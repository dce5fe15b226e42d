package dataset

import (
	"slices"
	"strings"
	"unicode"
)

var (
	// Whole names, without their blanks and signs: pandas writes "Unnamed: 0" and __index_level_0__.
	identifierNames = strings.Fields("# idx index indexlevel row rowid rownum rowname rownames rownumber rowindex sno srno slno obs unnamed")
	// The last word of a name.
	identifierWords = strings.Fields("id uuid guid uid pid")
	numberingWords  = strings.Fields("# no nr num number nummer")
	// Any word of a name. A sweep of one of these takes every whole number once, as a counter does.
	quantityWords = strings.Fields("x y z age day depth distance dose height hour length level minute rank score size speed temperature time voltage week weight width year")
)

// nameWords splits a name such as customerID or order_no into lower-case words.
func nameWords(name string) []string {
	var spaced []rune
	previous := ' '
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced = append(spaced, ' ')
		}
		spaced, previous = append(spaced, unicode.ToLower(r)), r
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) && r != '#' })
}

func hasWordOf(name string, words []string) bool {
	return slices.ContainsFunc(nameWords(name), func(word string) bool { return slices.Contains(words, word) })
}

func endsInWordOf(name string, words []string) bool {
	own := nameWords(name)
	return len(own) > 0 && slices.Contains(words, own[len(own)-1])
}

// isIdentifierName reports whether the header says that a column names the rows. R and pandas leave
// the first cell of the header empty for that.
func (g *grid) isIdentifierName(c *column) bool {
	if g.unnamed[c.index] {
		return c.index == 0 && !g.headerless()
	}
	words := nameWords(c.name)
	return slices.Contains(identifierNames, strings.Join(words, "")) || endsInWordOf(c.name, identifierWords) || len(words) > 0 && words[0] == "id"
}

// holdsNames reports whether a column of text has a different value in every row. Under the name of
// an identifier a few may come back, as a patient's does with a second visit.
func (g *grid) holdsNames(c *column) bool {
	present := c.numbers + c.texts
	switch distinct := g.distinct(c, present); {
	case c.overflowed():
		return true
	case g.isIdentifierName(c):
		return 10*distinct >= 9*present
	default:
		return distinct == present && (present > 2 || g.unlabelled && present == g.rowCount())
	}
}

// judgeIntegers tells whole numbers that count or name the rows from those that measure them.
// The order of the rows plays no part: a table may be sorted by a measurement.
func (g *grid) judgeIntegers(c *column) kind {
	n := c.numbers
	unbroken := n >= 2 && c.high-c.low+1 == float64(n) && g.distinct(c, n) == n
	// R reads the names of rows back as X.
	fromStart := (c.low == 0 || c.low == 1) && n >= 10 && (g.unnamed[c.index] || c.name == "X" || !hasWordOf(c.name, quantityWords))
	switch {
	case unbroken && (fromStart || g.isIdentifierName(c) || endsInWordOf(c.name, numberingWords)):
		return counter
	case n >= 2 && g.isIdentifierName(c) && g.holdsNames(c):
		return identifiers
	}
	return numeric
}
