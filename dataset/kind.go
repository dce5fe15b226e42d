package dataset

import (
	"math"
	"regexp"
	"strings"
	"unicode"

	"github.com/lsnnc/lsnnc/ir"
)

// A kind is what a column holds. For one that is left out, it is the reason.
type kind string

const (
	undecided   kind = ""
	numeric     kind = "numbers"
	categorical kind = "categories"
	label       kind = "the label"
	ignored     kind = "--ignore"
	empty       kind = "no values"
	dates       kind = "dates"
	rowNumbers  kind = "row numbers"
	identifiers kind = "identifiers"
	rareWords   kind = "only rare values"
)

func (k kind) isInput() bool { return k == numeric || k == categorical }

// fewLevels is the most numbers that a column of levels, such as 2, 3, 4 and "5more", is taken to have.
const fewLevels = 12

// judge decides what a column holds. With keep, it is not taken for identifiers or dates.
func (g *grid) judge(c *column, keep bool) kind {
	switch declared := g.declared(c); {
	case c.numbers+c.texts == 0:
		return empty
	case declared == categorical, declared == dates && !keep:
		return declared
	case declared == numeric || g.holdsNumbers(c):
		c.fault = g.numberFault(c)
		if !keep && c.texts == 0 && c.fractions == 0 {
			return g.judgeIntegers(c)
		}
		return numeric
	case !keep && c.texts >= c.numbers && c.mostTexts(isDate):
		return dates
	}
	if c.fault = g.unitsFault(c); !keep && (c.fault == nil || g.nameStrength(c) > neutralName) && g.holdsNames(c) {
		return identifiers
	}
	return categorical
}

// declared is what an ARFF file says that a column holds.
func (g *grid) declared(c *column) kind {
	if g.attributes == nil {
		return undecided
	}
	return g.attributes[c.index].kind
}

// holdsNumbers tells a column of numbers, with any stray words, from one of text that has numbers in it.
func (g *grid) holdsNumbers(c *column) bool {
	if c.texts == 0 {
		return true
	}
	misread, placeholders := 0, 0
	for w := range c.eachText {
		if isNumberText(w.text) {
			misread += w.rows
		} else if isPlaceholder(w.text) {
			placeholders += w.rows
		}
	}
	present := c.numbers + c.texts
	if misread > 0 && 2*(misread+c.numbers) > present || c.numbers > 0 && placeholders == c.texts {
		return true
	}
	fewNumbers := g.distinctNumbers(c, fewLevels) <= fewLevels
	levels := fewNumbers && c.texts >= 3*c.distinctTexts && 20*c.texts >= present
	codes := c.distinctTexts > fewLevels && 10*c.texts >= present
	if c.fractions == 0 && (levels || codes) {
		return false
	}
	return c.numbers >= c.texts || !fewNumbers && (c.distinctTexts <= 3 || 2*c.fractions > c.numbers && 10*c.numbers >= present)
}

// isPlaceholder reports whether a word looks as if it stood for a number: n/a, a dash, #DIV/0!, inf.
func isPlaceholder(word string) bool {
	return strings.HasPrefix(word, "#") && strings.ToUpper(word) == word && !strings.ContainsAny(word, "123456789") ||
		containsFold([]string{"n/a", "n.a.", "inf", "-inf"}, word) || strings.Trim(word, "-–—.") == ""
}

func (g *grid) numberFault(c *column) *Error {
	for w := range c.eachText {
		hint := ""
		if !isNumberText(w.text) {
			hint = ", or if the column holds categories, --categorical " + quote(c.name)
			if w.line == int(g.lines[0]) && g.headerless() {
				hint = ", or if this row is the header, --header"
			}
		}
		return g.errorAt(w.line, c.index+1, "%s%s", whyNoNumber(w.text, c.name, g.marks[c.index]), hint)
	}
	for r := 0; max(-c.low, c.high) > ir.MaxMagnitude; r++ {
		if value := g.at(r, c); math.Abs(value) > ir.MaxMagnitude {
			return g.errorAt(int(g.lines[r]), c.index+1, "%s; rescale the column", whyTooLarge(value, c.name))
		}
	}
	return nil
}

// quantityPattern captures a symbol or a currency before a number, its digits, and a unit after it.
var quantityPattern = regexp.MustCompile(`^[-+−]?([\p{Sc}(<>~≈≤≥]{0,2} ?|(?:USD|EUR|GBP|CHF|JPY) ?)[-+−]?(\d(?:[\d.,'\pZ]*\d)?)([^\d_]{0,12})$`)

// unitsFault refuses quantities such as $12.50 or 3 kg. As categories they would be useless, and as
// identifiers lost.
func (g *grid) unitsFault(c *column) *Error {
	var first word
	units, values := map[string]bool{}, 0
	isQuantity := c.mostTexts(func(text string) bool {
		match := quantityPattern.FindStringSubmatch(text)
		if match == nil || !isNumberText(match[2]) {
			return false
		}
		if values++; values == 1 {
			first = c.words[c.lookup[text]]
		}
		units[match[1]+match[3]] = true
		return true
	})
	if !isQuantity || len(units) > min(3, (values+1)/2) || values <= fewLevels && (values < 3 || 2*values <= c.texts) {
		return nil
	}
	return g.errorAt(first.line, c.index+1, "column %s holds numbers with a unit or a symbol, such as %s; write plain numbers, or say --categorical %[1]s or --ignore %[1]s",
		quote(c.name), quote(first.text))
}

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
