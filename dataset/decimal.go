package dataset

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
)

// markEvidence counts, for each column, the cells that are numbers with only one of the two decimal
// marks. 1,234 and 1.234 are numbers with either, and so show nothing.
type markEvidence struct {
	points, commas []int
	total          [eitherMark]int
	unclearCommas  bool
}

func newMarkEvidence(width int) *markEvidence {
	return &markEvidence{points: make([]int, width), commas: make([]int, width)}
}

func (e *markEvidence) observe(cells []cell) {
	for j := range min(len(cells), len(e.points)) {
		_, withPoint := cells[j].number(point)
		_, withComma := cells[j].number(comma)
		switch {
		case withPoint && withComma:
			e.unclearCommas = e.unclearCommas || cells[j].form == comma
		case withPoint:
			e.points[j]++
			e.total[point]++
		case withComma:
			e.commas[j]++
			e.total[comma]++
		}
	}
}

func (e *markEvidence) found() bool { return e.total[point]+e.total[comma] > 0 }

// marks gives each column the mark that its own cells show, else the one that the others agree on,
// else the one that goes with the separator. Semicolons are used with both.
func (e *markEvidence) marks(separator byte) []form {
	usual := eitherMark
	switch points, commas := e.total[point], e.total[comma]; {
	case commas > 0 && points == 0:
		usual = comma
	case points > 0 && commas == 0, separator == ',', commas == 0 && separator != ';' && !e.unclearCommas:
		usual = point
	}
	marks := make([]form, len(e.points))
	for j := range marks {
		switch {
		case e.commas[j] > e.points[j]:
			marks[j] = comma
		case e.points[j] > 0:
			marks[j] = point
		default:
			marks[j] = usual
		}
	}
	return marks
}

// mayShowMark is a quick test for text that is worth observing.
func (d *dialect) mayShowMark(text []byte) bool {
	if d.separator == ',' {
		return bytes.IndexByte(text, '"') >= 0
	}
	return bytes.IndexByte(text, ',') >= 0 || bytes.IndexByte(text, '.') >= 0
}

// whyNoNumber says why a cell of a numeric column cannot be read, and what to do about it.
func whyNoNumber(text, column string, mark form) string {
	switch {
	case !isNumberText(text) && !isPlaceholder(text) && strings.ContainsFunc(text, unicode.IsDigit):
		return fmt.Sprintf("%s in column %s is not a number; write it plainly, like -1234.5", quote(text), quote(column))
	case !isNumberText(text):
		return fmt.Sprintf("%s in column %s is not a number; if it means a missing value, say --missing %[1]s", quote(text), quote(column))
	case mark == eitherMark:
		return fmt.Sprintf("%s in column %s could have a decimal mark or a thousands separator; say --decimal . or --decimal ,", quote(text), quote(column))
	case mark == point:
		return fmt.Sprintf("%s in column %s has a decimal comma, but the column is read with decimal points; correct it, or say --decimal ,", quote(text), quote(column))
	}
	return fmt.Sprintf("%s in column %s has a decimal point, but the column is read with decimal commas; correct it, or say --decimal .", quote(text), quote(column))
}

func whyTooLarge(value float64, column string) string {
	return fmt.Sprintf("%g in column %s is beyond the limit of ±1e100", value, quote(column))
}
