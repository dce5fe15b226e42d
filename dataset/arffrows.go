package dataset

import (
	"fmt"
	"strconv"

	"github.com/lsnnc/lsnnc/internal/plural"
)

// splitARFF reads a line of data, and reports whether it is a row.
func (s *scanner) splitARFF(tokens tokenizer) bool {
	if s.row.line == s.dataLine {
		tokens.next()
	}
	first, r := tokens.next(), &s.row
	if r.cells = r.cells[:0]; first.isEnd() {
		return false
	}
	if first.is("{") {
		r.fault = s.sparseValues(&tokens)
	} else {
		r.fault = s.denseValues(first, &tokens)
	}
	if r.fault == "" {
		r.fault = s.rowWeight(&tokens)
	}
	if r.fault != "" {
		r.cells = r.cells[:0]
	}
	return true
}

func (s *scanner) denseValues(value token, tokens *tokenizer) (fault string) {
	for j := range s.attributes {
		if j > 0 {
			value = tokens.next()
		}
		if !value.isValue() {
			return fmt.Sprintf("this row has %s, but there are %d attributes; a missing value is written ?, and a quote must be closed", plural.Count(j, "value"), len(s.attributes))
		}
		c, fault := s.attributes[j].read(value)
		if fault != "" {
			return fault
		}
		s.row.cells = append(s.row.cells, c)
	}
	return ""
}

// sparseValues reads the pairs of index and value in a row such as {1 X, 3 "Y"}.
func (s *scanner) sparseValues(tokens *tokenizer) (fault string) {
	for j := range s.attributes {
		s.row.cells = append(s.row.cells, s.attributes[j].absent)
	}
	for previous := -1; fault == ""; {
		index := tokens.next()
		if index.is("}") {
			break
		}
		j, err := strconv.Atoi(string(index.text))
		value := tokens.next()
		switch {
		case index.isEnd():
			return "a sparse row must end with }"
		case err != nil || j < 0 || j >= len(s.attributes):
			return fmt.Sprintf("%s is not the index of an attribute, from 0 to %d", quote(string(index.text)), len(s.attributes)-1)
		case j <= previous:
			return fmt.Sprintf("index %d comes after index %d; the indices of a sparse row must be in order, each once", j, previous)
		case !value.isValue():
			return fmt.Sprintf("index %d has no value", j)
		}
		s.row.cells[j], fault = s.attributes[j].read(value)
		previous = j
	}
	return fault
}

// rowWeight reads what may follow the values, such as {2}.
func (s *scanner) rowWeight(tokens *tokenizer) (fault string) {
	after := tokens.next()
	if after.isEnd() {
		return ""
	}
	if !after.is("{") {
		return fmt.Sprintf("this row has more values than the %d attributes, from %s on; a value with a blank or a quote needs quotes", len(s.attributes), quote(string(after.text)))
	}
	weight, ok := arffNumber(tokens.next().text)
	if !ok || !isWeight(weight) || !tokens.next().is("}") || !tokens.next().isEnd() {
		return "a row's weight is a number from 0 in braces, such as {2}, and ends the row"
	}
	s.row.weight = weight
	return ""
}

// read gives a value the type that the attribute declares.
func (a *attribute) read(value token) (c field, fault string) {
	c = field{text: value.text, form: literal}
	switch {
	case value.is("?"), a.kind == numeric && string(value.text) == "NaN":
		c.form = null
	case a.kind == nested:
		c.form = unsupported
	case a.kind == categorical && !a.values[string(value.text)]:
		fault = fmt.Sprintf("%s is not declared as a value of attribute %s", quote(string(value.text)), quote(a.name))
	case a.kind == numeric:
		var ok bool
		if c.value, ok = arffNumber(value.text); !ok {
			fault = fmt.Sprintf("%s is not a number, and attribute %s is numeric; a missing value is written ?", quote(string(value.text)), quote(a.name))
		}
		c.form = unmarked
	}
	return c, fault
}

func arffNumber(text []byte) (float64, bool) {
	text = trim(text)
	value, _, n := leadingNumber(text, false)
	return value, n > 0 && n == len(text)
}
