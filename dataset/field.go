package dataset

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/cell"
)

// A field is one cell of a row, without the blanks and quotes around it.
type field struct {
	text  []byte  // nil for a number that the file stores in binary
	value float64 // if the form is that of a number
	form  form
}

// A form says what a field is known to be.
type form byte

const (
	untyped     form = iota // text, which may yet be a gap or a typeset number
	literal                 // text by its type, or by its quotes
	null                    // a gap by its type
	unsupported             // nested, or of a type that cannot be an input

	whole    // digits alone, after any sign
	unmarked // a number by its type, or one with an exponent and no decimal mark
	point
	comma
)

func newField(text []byte) field {
	text = trim(text)
	if value, form, n := leadingNumber(text, true); n == len(text) {
		return field{text, value, form}
	}
	return field{text: text}
}

// isPlain reports whether the field has a value.
func (c *field) isPlain() bool { return c.form >= whole }

// isNumber reports whether the field is a number with one decimal mark or the other.
func (c *field) isNumber() bool {
	return c.isPlain() || c.form == untyped && startsLikeNumber(c.text) && isNumberText(string(c.text))
}

func (c *field) isEmpty() bool { return len(c.text) == 0 && c.form < unsupported }

// spelling returns the field's text. A binary number is spelled as Python would write it.
func (c *field) spelling() []byte {
	if c.text != nil || !c.isPlain() {
		return c.text
	}
	text := strconv.AppendFloat(nil, c.value, 'f', -1, 64)
	if c.value == math.Trunc(c.value) && !math.IsInf(c.value, 0) {
		text = append(text, ".0"...)
	}
	return text
}

// word returns the field as a category or a label, which is empty for a gap by its type.
func (c *field) word() []byte {
	if c.form == null {
		return nil
	}
	return c.spelling()
}

func isNumberText(text string) bool {
	if _, ok := cell.ParseNumber(text, '.'); ok {
		return true
	}
	_, ok := cell.ParseNumber(text, ',')
	return ok
}

// startsLikeNumber spares most words a parse. The last byte starts a typeset minus sign.
func startsLikeNumber(text []byte) bool {
	return len(text) > 0 && (isDigit(text[0]) || strings.IndexByte("+-.,\xe2", text[0]) >= 0)
}

func isLetter(b byte) bool { return (b|0x20)-'a' < 26 }

func isVisibleASCII(b byte) bool { return b-'!' <= '~'-'!' }

func trim(text []byte) []byte {
	if len(text) > 0 && isVisibleASCII(text[0]) && isVisibleASCII(text[len(text)-1]) {
		return text
	}
	return bytes.TrimFunc(text, cell.IsPadding)
}

// filled is the number of cells up to the last that is not empty.
func filled(cells []field) int {
	n := len(cells)
	for n > 0 && cells[n-1].isEmpty() {
		n--
	}
	return n
}
