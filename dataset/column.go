package dataset

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/ir"
)

// maxWords bounds the distinct words that are kept for an input. A column with more names its rows.
const maxWords = 1 << 20

// A column is what a grid knows of one of its columns.
type column struct {
	index int
	name  string
	kind  kind
	fault *Error // why it cannot be an input, though it can be the label or be ignored

	used, keepsCase bool      // by the options Use and Categorical
	like            *ir.Input // what it was in the net that is trained again

	words     []word // the first stands for all that came after there were maxWords
	lookup    map[string]int
	spellings spellings
	isNested  bool

	numbers, fractions int     // cells
	low, high          float64 // of the numbers
	texts, gaps        int     // cells
	distinctTexts      int
}

type word struct {
	text      string
	rows      int
	line      int32 // of the first of them
	isLiteral bool  // the file says that it is text
	isGap     bool
}

func (c *column) clear() {
	c.words, c.lookup, c.spellings = make([]word, 1), nil, spellings{}
}

func (c *column) intern(text []byte) int {
	index, ok := c.lookup[string(text)]
	if !ok && (len(c.words) <= maxWords || c.kind == groups || c.kind == times) {
		if c.lookup == nil {
			c.lookup = map[string]int{}
		}
		index = len(c.words)
		c.words = append(c.words, word{text: string(text)})
		c.lookup[c.words[index].text] = index
	}
	return index
}

func (c *column) overflowed() bool { return c.words[0].rows > 0 }

// eachText yields the words that are values.
func (c *column) eachText(yield func(word) bool) {
	for _, w := range c.words[1:] {
		if w.rows > 0 && !w.isGap && !yield(w) {
			return
		}
	}
}

// mostTexts reports whether nine in ten of the column's text cells pass a test.
func (c *column) mostTexts(test func(string) bool) bool {
	allowed := (c.texts - c.words[0].rows) / 10
	for w := range c.eachText {
		if !test(w.text) {
			if allowed -= w.rows; allowed < 0 {
				return false
			}
		}
	}
	return c.texts > 0
}

// count fills in each column's counts.
func (g *grid) count() {
	for j := range g.columns {
		c := &g.columns[j]
		c.numbers, c.fractions, c.low, c.high = 0, 0, math.Inf(1), math.Inf(-1)
		for i := range c.words {
			c.words[i].rows = 0
		}
	}
	for r, line := range g.lines {
		for j, value := range g.cells[r*len(g.columns):][:len(g.columns)] {
			c := &g.columns[j]
			if index, ok := wordIndex(value); ok {
				c.words[index].meet(line)
				continue
			}
			c.numbers++
			if value != math.Trunc(value) {
				c.fractions++
			}
			if value < c.low {
				c.low = value
			}
			if value > c.high {
				c.high = value
			}
		}
	}
	for j := range g.columns {
		g.countWords(&g.columns[j])
	}
}

func (w *word) meet(line int32) {
	if w.rows++; w.rows == 1 {
		w.line = line
	}
}

func (g *grid) countWords(c *column) {
	for i := 1; i < len(c.words); i++ {
		switch w := &c.words[i]; {
		case c.numbers > 0:
			w.isGap = g.gaps.inNumbers(w.text)
		case w.isLiteral && g.format != worksheet: // There, gaps are typed by hand too.
			w.isGap = w.text == "" || g.gaps.given(w.text)
		default:
			w.isGap = g.gaps.inText(w.text)
		}
	}
	if na := c.lookup["NA"]; na != 0 && c.numbers == 0 && !g.gaps.given("NA") && c.hasRegionNA() {
		c.words[na].isGap = false
	}
	c.texts, c.gaps, c.distinctTexts = c.words[0].rows, 0, 0
	for _, w := range c.words[1:] {
		if w.isGap {
			c.gaps += w.rows
		} else if w.rows > 0 {
			c.texts += w.rows
			c.distinctTexts++
		}
	}
}

// hasRegionNA reports whether the column writes its gaps in another way, and its values in capitals.
func (c *column) hasRegionNA() bool {
	values := 0
	for w := range c.eachText {
		if values++; strings.Trim(w.text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" || truthWords[w.text] {
			return false
		}
	}
	return values > 0 && slices.ContainsFunc(c.words, func(w word) bool { return w.isGap && w.rows > 0 && w.text != "NA" })
}

var truthWords = map[string]bool{"TRUE": true, "FALSE": true, "YES": true}

// distinct counts the different values in a column, and may stop once there are more than limit.
func (g *grid) distinct(c *column, limit int) int {
	seen := map[float64]struct{}{}
	for r := 0; r < g.rowCount() && len(seen) <= limit && c.numbers > 0; r++ {
		if value := g.at(r, c); !math.IsNaN(value) {
			seen[value] = struct{}{}
		}
	}
	return len(seen) + c.distinctTexts
}

// spell turns the numbers of a column, which are plain integers, into words.
func (g *grid) spell(c *column) {
	var text []byte
	for r := 0; r < g.rowCount() && c.numbers > 0; r++ {
		if value := g.at(r, c); !math.IsNaN(value) {
			text = strconv.AppendInt(text[:0], int64(value), 10)
			index := c.intern(text)
			c.words[index].meet(g.lines[r])
			g.cells[r*len(g.columns)+c.index] = wordCell(index)
		}
	}
	c.numbers = 0
	g.countWords(c)
}
