package dataset

import (
	"math"
	"regexp"
	"strings"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
)

// A kind is what a column holds. For one that is no input, it is the reason.
type kind string

const (
	undecided   kind = ""
	numeric     kind = "numbers"
	categorical kind = "categories"

	label   kind = "the label"
	weights kind = "the weights"
	groups  kind = "the groups"
	times   kind = "the times"
	ignored kind = "ignored"

	empty       kind = "no values"
	nested      kind = "nested, or of an unsupported type"
	dates       kind = "dates"
	counter     kind = "a counter"
	identifiers kind = "identifiers"
	rareWords   kind = "only rare values"
)

func (k kind) isInput() bool { return k == numeric || k == categorical }

// fewLevels is the most numbers that a column of levels, such as 2, 3, 4 and "5more", is taken to have.
const fewLevels = 12

// judge decides what a column holds.
func (g *grid) judge(c *column) kind {
	keep, declared := c.used || c.like != nil, g.declared(c)
	c.fault = nil
	switch {
	case c.isNested || declared == nested:
		return nested
	case c.like != nil && c.like.Categorical():
		return categorical
	case c.like != nil:
		c.fault = g.numberFault(c)
		return numeric
	case c.numbers+c.texts == 0:
		return empty
	case c.keepsCase || declared == categorical:
		return categorical
	case !keep && (declared == dates || declared == undecided && g.holdsDates(c)):
		return dates
	case g.holdsNumbers(c):
		if c.fault = g.numberFault(c); keep || c.texts > 0 || c.fractions > 0 {
			return numeric
		}
		return g.judgeIntegers(c)
	}
	if c.fault = g.unitsFault(c); !keep && (c.fault == nil || g.isIdentifierName(c)) && g.holdsNames(c) {
		return identifiers
	}
	return categorical
}

// declared is what an ARFF file says that a column holds.
func (g *grid) declared(c *column) kind {
	if g.format != arff {
		return undecided
	}
	return g.attributes[c.index].kind
}

// holdsNumbers tells a column of numbers, with any stray words, from one of text that has numbers in it.
func (g *grid) holdsNumbers(c *column) bool {
	switch {
	case g.format == arff:
		return g.declared(c) == numeric
	case c.spellings.areCodes(c.numbers):
		return false
	case c.texts == 0:
		return true
	}
	// Numbers are among the words if the file types them as text, or if their decimal mark is in doubt.
	numerals, placeholders, typed, fractions := 0, 0, false, false
	for w := range c.eachText {
		if _, readable := g.readNumber(w.text); isNumberText(w.text) || readable && c.numbers > 0 {
			numerals, typed, fractions = numerals+w.rows, w.isLiteral, fractions || strings.ContainsAny(w.text, ".,")
		} else if isPlaceholder(w.text) || readable && g.gaps.inNumbers(w.text) {
			placeholders += w.rows
		}
	}
	present := c.numbers + c.texts
	switch {
	case typed && c.numbers == 0 && (!fractions || c.distinctTexts <= fewLevels):
		return false
	case numerals > 0 && 2*(numerals+c.numbers) > present, c.numbers > 0 && placeholders == c.texts:
		return true
	}
	fewNumbers := g.distinct(c, fewLevels)-c.distinctTexts <= fewLevels
	levels := fewNumbers && c.texts >= 3*c.distinctTexts && 20*c.texts >= present
	codes := c.distinctTexts > fewLevels && 100*c.texts >= present
	if c.fractions == 0 && (levels || codes) {
		return false
	}
	return c.numbers >= c.texts || !fewNumbers && (c.distinctTexts <= 3 || 2*c.fractions > c.numbers && 10*c.numbers >= present)
}

// isPlaceholder reports whether a word looks as if it stood for a number: a dash, #DIV/0!, inf.
func isPlaceholder(word string) bool {
	return strings.HasPrefix(word, "#") && strings.ToUpper(word) == word && !strings.ContainsAny(word, "123456789") ||
		containsFold([]string{"n.a.", "inf", "-inf"}, word) || strings.Trim(word, "-–—.") == ""
}

func (g *grid) numberFault(c *column) *Error {
	if c.overflowed() {
		return g.errorAt(0, 0, "column %s holds over %d different texts; store its numbers as numbers, or say %v", quote(c.name), maxWords, g.setColumn("Ignore", c.index))
	}
	for w := range c.eachText {
		value, ok := g.readNumber(w.text)
		line, why := int(w.line), error(nil)
		if ok && !(math.Abs(value) > ir.MaxMagnitude) {
			continue
		} else if ok {
			return g.errorAt(line, c.index+1, "%w; rescale the column", g.tooLarge(value, c.index))
		}
		switch why = g.notANumber(w.text, c.index); {
		case isNumberText(w.text):
		case c.like != nil:
			why = option.Errorf("%w; the net that is trained again takes numbers there", why)
		case w.line == g.lines[0] && g.headerless():
			why = option.Errorf("%w, or if this row is the header, %v", why, option.Set("Header", true))
		default:
			why = option.Errorf("%w, or if the column holds categories, %v", why, g.setColumn("Categorical", c.index))
		}
		return g.errorAt(line, c.index+1, "%w", why)
	}
	for r := 0; max(-c.low, c.high) > ir.MaxMagnitude; r++ {
		if value := g.at(r, c); math.Abs(value) > ir.MaxMagnitude {
			return g.errorAt(int(g.lines[r]), c.index+1, "%w; rescale the column", g.tooLarge(value, c.index))
		}
	}
	return nil
}

// quantityPattern captures a symbol or a currency before a number, its digits, and a unit after it.
var quantityPattern = regexp.MustCompile(`^[-+−]?([\p{Sc}(<>~≈≤≥]{0,2} ?|(?:USD|EUR|GBP|CHF|JPY) ?)[-+−]?(\d(?:[\d.,'\pZ]*\d)?)([^\d_]{0,12})$`)

// codePattern matches tickets and seats such as 12345A, whose letter is no unit.
var codePattern = regexp.MustCompile(`^\d+-?[A-Z]{0,2}$`)

// unitsFault refuses quantities such as $12.50 or 3 kg. As categories they would be useless, and as
// identifiers lost.
func (g *grid) unitsFault(c *column) *Error {
	var first word
	units, values := map[string]bool{}, 0
	isQuantity := g.format != arff && c.mostTexts(func(text string) bool {
		match := quantityPattern.FindStringSubmatch(text)
		if match == nil || !isNumberText(match[2]) || codePattern.MatchString(text) || isNumberText(text) {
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
	return g.errorAt(int(first.line), c.index+1, "column %s holds numbers with a unit or a symbol, such as %s; write plain numbers, or say %v or %v",
		quote(c.name), quote(first.text), g.setColumn("Categorical", c.index), g.setColumn("Ignore", c.index))
}
