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
	quantityNames   = strings.Fields("x y z age amount count depth distance dose height hours income length price size speed temperature weight width")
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
	case slices.Contains(quantityNames, words[0]) && c.name != "X": // R reads the names of rows back as X.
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
	monotonic := 10*c.gaps <= n && g.isMonotonic(c)
	consecutive, fromOne, first := span == float64(n), c.low == 0 || c.low == 1, c.index == 0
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
	case !first && name == neutralName || n < 20:
	case consecutive && fromOne && g.distinctNumbers(c, n) == n:
		return rowNumbers // shuffled
	// n measurements drawn from a range this narrow would have some n²/2span ties, at least five.
	case monotonic && span < float64(n)*float64(n)/10 && (g.headerless() || c.low >= 1000 || fromOne && span < 2*float64(n)):
		return identifiers
	}
	return numeric
}

// isMonotonic reports whether the numbers of a column always rise, or always fall.
func (g *grid) isMonotonic(c *column) bool {
	previous, rises, falls := math.NaN(), false, false
	for r := range g.rowCount() {
		if value := g.at(r, c); !math.IsNaN(value) {
			previous, rises, falls = value, rises || value >= previous, falls || value <= previous
		}
		if rises && falls {
			return false
		}
	}
	return true
}
