package dataset

import (
	"math"
	"slices"
	"strings"
)

// How strongly a column's name says that it identifies rows.
const (
	quantityName = iota - 1 // age, amount, x: never an identifier
	neutralName
	suggestiveName // customer, order_no: an identifier if it also rises
	identifierName // id, customerId, index
)

var (
	identifierNames = strings.Fields("# idx index row rows rowid rownum rowname rownames rownumber rowindex sno srno slno obs unnamed serial")
	quantityNames   = strings.Fields(`x y z age amount area balance cost count depth distance dose duration energy frequency height hours income
		length load mass population pressure price quantity revenue salary score size speed temperature total value voltage volume wavelength weight width`)
	identifierWords = strings.Fields("id uuid guid uid pid")
	suggestiveWords = strings.Fields(`# no nr num number nummer key code ref serial seq record row line entry item case sample subject
		patient customer client user member student employee order invoice ticket account transaction instance observation`)
)

func (g *grid) nameStrength(c *column) int {
	words := nameWords(c.name)
	if g.unnamed[c.index] || len(words) == 0 {
		if c.index == 0 && g.unnamed[0] && !g.headerless() {
			return identifierName
		}
		return neutralName
	}
	last, joined := words[len(words)-1], strings.Join(words, "")
	stem, endsInID := strings.CutSuffix(last, "id")
	switch {
	case slices.Contains(identifierNames, joined), slices.Contains(identifierWords, last), words[0] == "id",
		endsInID && slices.Contains(suggestiveWords, stem),
		len(words) > 1 && slices.Contains(suggestiveWords[:5], last) && slices.Contains(suggestiveWords, words[len(words)-2]):
		return identifierName
	case slices.Contains(suggestiveWords, last):
		return suggestiveName
	case c.name == "X": // R reads the names of rows back as X.
	case slices.ContainsFunc(words, func(word string) bool { return slices.Contains(quantityNames, word) }):
		return quantityName
	}
	return neutralName
}

// holdsNames reports whether a column of text has a different value in almost every row.
func (g *grid) holdsNames(c *column) bool {
	present := c.numbers + c.texts - c.words[0].rows
	distinct := c.distinctTexts + g.distinctNumbers(c, c.numbers)
	if g.nameStrength(c) == identifierName && (c.overflowed() || 2*distinct > present) {
		return true
	}
	return (present > 2 || present == g.rowCount() && g.unlabelled) && (distinct == present || present >= 20 && 5*distinct > 4*present)
}

// judgeIntegers tells a column of whole numbers that counts or names rows from one that measures
// them. A table may be sorted by a measurement, so that rising is not enough.
func (g *grid) judgeIntegers(c *column) kind {
	if g.holdsNumericDates(c) {
		return dates
	}
	n, span, name := c.numbers, c.high-c.low+1, g.nameStrength(c)
	if n < 2 || name == quantityName {
		return numeric
	}
	step, monotonic := g.largestStep(c)
	monotonic = monotonic && 10*c.gaps <= n
	consecutive, fromOne, first := span == float64(n), c.low == 0 || c.low == 1, c.index == 0
	// n measurements from a range this narrow would have some n²/2span ties, at least five.
	dense := span < float64(n)*float64(n)/10
	// Sorted, they would have a gap of some ln n times the mean one.
	even := step < 2.5*span/float64(n)
	farFromZero := c.low >= 1000 && c.low > span
	switch {
	case monotonic && consecutive && (name > neutralName || n >= 10 && (fromOne || c.low >= 1000 || c.low >= 100 && first)):
		return rowNumbers
	case monotonic && name > neutralName && n >= 5:
		return identifiers
	case name == identifierName:
		// An identifier may come back in a few rows, as a patient's does with each visit.
		if distinct := g.distinctNumbers(c, n); 10*distinct >= 9*n || distinct >= max(30, n/10) {
			return identifiers
		}
	case n < 20:
	case monotonic && (first && (dense || even || farFromZero) || dense && farFromZero):
		return identifiers
	case (first || name > neutralName) && consecutive && fromOne && g.distinctNumbers(c, n) == n:
		return rowNumbers // shuffled
	case name > neutralName && dense && g.distinctNumbers(c, n) == n:
		return identifiers
	}
	return numeric
}

// largestStep returns the most that a column's numbers change from one row to the next, if they
// always rise or always fall.
func (g *grid) largestStep(c *column) (step float64, monotonic bool) {
	previous, rises, falls := math.NaN(), false, false
	for r := range g.rowCount() {
		value := g.at(r, c)
		if math.IsNaN(value) {
			continue
		}
		if !math.IsNaN(previous) {
			step, rises, falls = max(step, math.Abs(value-previous)), rises || value >= previous, falls || value <= previous
		}
		if previous = value; rises && falls {
			return 0, false
		}
	}
	return step, true
}
