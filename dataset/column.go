package dataset

import (
	"math"
	"slices"
	"strconv"
)

// maxWords bounds the distinct words that are kept for a column. One that has more is no input.
const maxWords = 1 << 16

// A column is what a grid knows of one of its columns.
type column struct {
	index int
	name  string

	words     []word // the first stands for all that came after there were maxWords
	lookup    map[string]int
	respelled bool // some number in it is not a plain integer, so its value does not give its spelling

	numbers, fractions int     // cells
	low, high          float64 // of the numbers
	texts, gaps        int     // cells
	distinctTexts      int

	kind  kind
	fault *Error // why it cannot be an input, though it can be the label or be ignored
}

type word struct {
	text  string
	rows  int
	line  int // of the first of them
	isGap bool
}

func newColumn(index int, name string) column {
	return column{index: index, name: name, words: make([]word, 1), low: math.Inf(1), high: math.Inf(-1)}
}

func (c *column) intern(text []byte) int {
	index, ok := c.lookup[string(text)]
	if !ok && len(c.words) <= maxWords {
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
	for r, line := range g.lines {
		for j, value := range g.cells[r*len(g.columns):][:len(g.columns)] {
			c := &g.columns[j]
			if index, ok := wordIndex(value); ok {
				c.words[index].meet(int(line))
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

func (w *word) meet(line int) {
	if w.rows++; w.rows == 1 {
		w.line = line
	}
}

func (g *grid) countWords(c *column) {
	c.texts, c.gaps, c.distinctTexts = c.words[0].rows, 0, 0
	for i := 1; i < len(c.words); i++ {
		w := &c.words[i]
		w.isGap = g.gaps.inText(w.text) || c.numbers > 0 && g.gaps.inNumbers(w.text)
		if w.isGap && g.attributes != nil && slices.Contains(g.attributes[c.index].values, w.text) {
			w.isGap = w.text == "?" || w.text == ""
		}
		if w.isGap {
			c.gaps += w.rows
		} else if w.rows > 0 {
			c.texts += w.rows
			c.distinctTexts++
		}
	}
}

// distinctNumbers counts the different numbers in a column, and stops at limit+1.
func (g *grid) distinctNumbers(c *column, limit int) int {
	seen := map[float64]struct{}{}
	for r := 0; r < g.rowCount() && len(seen) <= limit && c.numbers > 0; r++ {
		if value := g.at(r, c); !math.IsNaN(value) {
			seen[value] = struct{}{}
		}
	}
	return len(seen)
}

// spell turns the numbers of a column, which are plain integers, into words.
func (g *grid) spell(c *column) {
	var text []byte
	for r := 0; r < g.rowCount() && c.numbers > 0; r++ {
		if value := g.at(r, c); !math.IsNaN(value) {
			text = strconv.AppendInt(text[:0], int64(value), 10)
			index := c.intern(text)
			c.words[index].meet(int(g.lines[r]))
			g.cells[r*len(g.columns)+c.index] = wordCell(index)
		}
	}
	c.numbers = 0
	g.countWords(c)
}
