package dataset

import (
	"bytes"
	"cmp"
	"slices"
)

const (
	sampleRows  = 1000
	sampleCells = 1 << 17
	maxTitles   = 100 // rows above a table
)

// A record is one row of a sample.
type record struct {
	line  int
	cells []field
	text  []byte // as a delimited file has it
}

// nextLine returns the line after the row, whose cells may hold line breaks.
func (r record) nextLine() int { return r.line + max(1, countLines(r.text)) }

// fits reports whether a row has this many cells, apart from empty ones at its end.
func fits(cells []field, width int) bool {
	return len(cells) == width || len(cells) > width && len(cells) <= MaxColumns && filled(cells) <= width
}

// A sample is the first rows of a file, split in one dialect.
type sample struct {
	dialect
	records []record
	padded  int // the usual number of cells in a row
	width   int // the same, without columns at the end that are always empty
	gaps    *gapWords
}

func sampleText(head block, separator byte, gaps *gapWords) *sample {
	d := dialect{separator: separator}
	return newSample(scan(head, d).next, d, gaps)
}

// newSample takes the first rows that are not empty.
func newSample(next func() *row, d dialect, gaps *gapWords) *sample {
	s := &sample{dialect: d, gaps: gaps}
	weights := map[int]int{} // Rows count by their cells, so that a small table outweighs its titles.
	for cells := 0; len(s.records) < sampleRows && (cells < sampleCells || len(s.records) < 4); {
		r := next()
		if r == nil {
			break
		}
		n := len(r.cells)
		if filled(r.cells) == 0 && n <= MaxColumns {
			continue
		}
		s.records, cells = append(s.records, record{r.line, slices.Clone(r.cells), r.text}), cells+n
		if weights[n] += min(filled(r.cells), 4); weights[n] >= weights[s.padded] {
			s.padded = n
		}
	}
	for _, r := range s.records {
		if len(r.cells) == s.padded {
			s.width = max(s.width, filled(r.cells), 1)
		}
	}
	s.findNumericColumns()
	return s
}

func (s *sample) findNumericColumns() {
	numbers, words := make([]int, s.width), make([]int, s.width)
	started := false
	for _, r := range s.records {
		started = started || slices.ContainsFunc(r.cells, func(c field) bool { return c.isNumber() })
		if !started || !fits(r.cells, s.width) {
			continue
		}
		for j, c := range r.cells[:s.width] {
			if c.isNumber() {
				numbers[j]++
			} else if !s.isGap(c) {
				words[j]++
			}
		}
	}
	for j := range numbers {
		s.numeric = append(s.numeric, numbers[j] > 0 && numbers[j] >= words[j])
	}
}

func (s *sample) isGap(c field) bool { return s.gaps.inText(string(c.text)) }

// A tally counts what a row holds.
type tally struct {
	present, numbers           int // in all its cells
	wordsAbove, numbersInPlace int // in the numeric columns
}

func (s *sample) tally(r record) (t tally) {
	for j, c := range r.cells {
		inNumeric := j < s.width && s.numeric[j]
		if len(c.text) > 0 {
			t.present++
		}
		if c.isNumber() {
			if t.numbers++; inNumeric {
				t.numbersInPlace++
			}
		} else if inNumeric && !s.isGap(c) {
			t.wordsAbove++
		}
	}
	return t
}

// A merit ranks the separators of a file, by each field in turn.
type merit struct {
	known   int     // names of a net's inputs in one row
	numbers float64 // for each row
	regular float64 // the share of rows that have the usual width, where that is more than one cell
}

func (m merit) exceeds(other merit) bool {
	return cmp.Or(cmp.Compare(m.known, other.known), cmp.Compare(m.numbers, other.numbers), cmp.Compare(m.regular, other.regular)) > 0
}

// merit counts numbers four times if the row above the first of them is as wide as the table.
func (s *sample) merit(known *vocabulary) (m merit) {
	rows, numbers, regular, weight := 0, 0, 0, 4
	for i, r := range s.records {
		if !isRemark(r.cells, s.width) {
			rows++
		}
		if !fits(r.cells, s.width) {
			continue
		}
		n := s.tally(r).numbersInPlace
		if n > 0 && numbers == 0 && i > 0 && !s.spansTable(s.records[i-1]) {
			weight = 1
		}
		numbers += n
		if s.width > 1 {
			regular++
		}
	}
	if rows == 0 {
		return m
	}
	_, m.known = s.findKnownNames(known)
	m.numbers = float64(weight*numbers) / float64(rows)
	m.regular = float64(regular) / float64(rows)
	return m
}

// guessSeparator returns the sample that yields the most numbers. Ties go to the separator that is
// least likely to be part of a cell.
func guessSeparator(head block, gaps *gapWords, known *vocabulary) *sample {
	var best *sample
	var most merit
	for _, separator := range []byte("\t;|, ") {
		if best != nil && bytes.IndexByte(head.text, separator) < 0 && (separator != ' ' || best.separator != '\t') {
			continue
		}
		s := sampleText(head, separator, gaps)
		// Blanks also part the words of a cell, and those of "class 1" yield a number.
		if separator == ' ' && most.regular > 0.9 && (most.numbers > 0 && best.separator == '\t' && best.mostRowsHold(' ', true) || s.mostRowsHold(best.separator, false)) {
			continue
		}
		if m := s.merit(known); best == nil || m.exceeds(most) {
			best, most = s, m
		}
	}
	return best
}

// mostRowsHold reports whether most rows have this byte within a word, or within a number if that counts.
func (s *sample) mostRowsHold(b byte, inNumbers bool) bool {
	rows := 0
	for _, r := range s.records {
		if slices.ContainsFunc(r.cells, func(c field) bool { return bytes.IndexByte(c.text, b) >= 0 && (inNumbers || !c.isNumber()) }) {
			rows++
		}
	}
	return 2*rows > len(s.records)
}
