package dataset

import (
	"bytes"
	"unicode"
)

// A cell is one field of a row, without the blanks and quotes around it.
type cell struct {
	text  []byte
	value float64 // if form is not notPlain
	form  form
}

func newCell(text []byte) cell {
	text = trim(text)
	if value, form, n := leadingNumber(text, true); n == len(text) {
		return cell{text, value, form}
	}
	return cell{text: text}
}

func isLetter(b byte) bool { return (b|0x20)-'a' < 26 }

func isVisibleASCII(b byte) bool { return b-'!' <= '~'-'!' }

func trim(text []byte) []byte {
	if len(text) > 0 && isVisibleASCII(text[0]) && isVisibleASCII(text[len(text)-1]) {
		return text
	}
	return bytes.TrimFunc(text, isPadding)
}

// isPadding includes what exports leave around text: NUL, Ctrl-Z, zero-width spaces and byte-order marks.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == 0 || r == 0x1a || r == '\u200b' || r == '\ufeff'
}

// filled is the number of cells up to the last that is not empty.
func filled(cells []cell) int {
	n := len(cells)
	for n > 0 && len(cells[n-1].text) == 0 {
		n--
	}
	return n
}
