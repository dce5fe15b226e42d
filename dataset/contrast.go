package dataset

import (
	"bytes"
	"math"
	"slices"
)

// A contrast compares a cell with those below it.
type contrast struct {
	repeats    bool // the same text is among them
	fewValued  bool // they take few values, so it would be expected to
	outside    bool // it is a number beyond their range
	fractional bool // almost all are numbers with a fraction
	rows       int
}

func (s *sample) below(i, j int) (c contrast) {
	top := s.records[i].cells[j]
	var column []field
	higher, lower, fractions := 0, 0, 0
	for _, r := range s.records[i+1:] {
		if !fits(r.cells, s.width) || s.isGap(r.cells[j]) || !r.cells[j].isPlain() && sameTexts(r.cells, s.records[i].cells) {
			continue
		}
		under := r.cells[j]
		column = append(column, under)
		if under.value > top.value {
			higher++
		} else if under.value < top.value {
			lower++
		}
		if under.form > unmarked || under.value != math.Trunc(under.value) {
			fractions++
		}
	}
	values := distinctTexts(column)
	c.rows = len(column)
	c.repeats, c.fewValued = values[string(top.text)], c.rows > 0 && 2*len(values) <= c.rows
	c.outside = c.rows > 0 && max(higher, lower) == c.rows
	c.fractional = c.rows > 0 && 10*fractions >= 9*c.rows
	return c
}

func sameTexts(a, b []field) bool {
	return slices.EqualFunc(a, b, func(x, y field) bool { return bytes.Equal(x.text, y.text) })
}

// standsOut recognises the headers that are not simply words above numbers: those of tables without
// numbers, and those whose names are years, wavelengths or a count of the columns.
func (s *sample) standsOut(i int) bool {
	if !fits(s.records[i].cells, s.width) {
		return false
	}
	var numbers []float64
	var repeated, novel, outside, misfits int
	for j, c := range s.records[i].cells[:s.width] {
		if s.isGap(c) {
			continue
		}
		below := s.below(i, j)
		switch {
		case isLabelName(string(c.text)) && !below.repeats && (below.fewValued || s.numeric[j]):
			return true
		case s.numeric[j] && c.isNumber():
			if below.outside {
				outside++
			}
			if below.rows >= 10 && (below.fractional || below.fewValued && !below.repeats) {
				misfits++
			}
		case below.repeats:
			repeated++
		case s.numeric[j] || below.fewValued || c.isNumber():
			novel++
		}
		if c.isPlain() {
			numbers = append(numbers, c.value)
		}
	}
	switch {
	case !slices.Contains(s.numeric, true):
		return repeated == 0 || novel > repeated
	case repeated > 0:
		return false
	case countsColumns(s.records[i].cells[:s.width]):
		return novel+misfits > 0
	}
	return novel > 0 && len(numbers) > 1 && isMonotonic(numbers) && 4*outside >= 3*len(numbers) && len(s.records) > i+4
}

// countsColumns reports whether cells are 0, 1, 2 and so on, or count from 1, as pandas names columns.
func countsColumns(cells []field) bool {
	if len(cells[0].text) == 0 {
		cells = cells[1:]
	}
	for j, c := range cells {
		if !c.isPlain() || c.form > unmarked || c.value != cells[0].value+float64(j) {
			return false
		}
	}
	return len(cells) > 2 && (cells[0].value == 0 || cells[0].value == 1)
}

func isMonotonic(numbers []float64) bool {
	for i := 1; i < len(numbers); i++ {
		if (numbers[i]-numbers[i-1])*(numbers[1]-numbers[0]) <= 0 {
			return false
		}
	}
	return true
}
