package dataset

import (
	"bytes"
	"math"
	"strings"
	"unicode"

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/internal/option"
)

// A mark is a file's decimal mark, which settles 1.234 and 1,234. Any other number has one reading.
type mark byte

const (
	pointMark   mark = '.'
	commaMark   mark = ','
	unknownMark mark = 0   // 1.234 has a decimal point, and 1,234 is refused
	noMark      mark = '?' // both are refused
)

// form returns the form of the fields whose value is right under this mark.
func (m mark) form() form {
	switch m {
	case commaMark:
		return comma
	case noMark:
		return whole
	}
	return point
}

func setMark(m mark) option.Setting { return option.Set("Decimal", string(rune(m))) }

// usualMark goes by the separator alone. Semicolons are used with both marks.
func (l *layout) usualMark() mark {
	switch {
	case len(l.names) > 1 && l.separator == ',':
		return pointMark
	case len(l.names) > 1 && l.separator == ';':
		return noMark
	}
	return unknownMark
}

// isAmbiguous reports whether a field's one point or comma could also group thousands.
func (c *field) isAmbiguous() bool {
	if c.form < point {
		return false
	}
	digits := c.text
	if digits[0] == '-' || digits[0] == '+' {
		digits = digits[1:]
	}
	n := len(digits) - 4
	return n >= 1 && n <= 3 && digits[0] != '0' && (digits[n] == '.' || digits[n] == ',') && !bytes.ContainsAny(digits, "eE")
}

// markEvidence says whether some numbers can only have a decimal point, only a comma, or either.
type markEvidence struct{ point, comma, ambiguous bool }

func (e *markEvidence) observe(c *field) {
	switch {
	case c.isAmbiguous():
		e.ambiguous = true
	case c.form == point:
		e.point = true
	case c.form == comma:
		e.comma = true
	case c.form == untyped && startsLikeNumber(c.text):
		withPoint, pointOK := cell.ParseNumber(string(c.text), '.')
		withComma, commaOK := cell.ParseNumber(string(c.text), ',')
		e.add(markEvidence{pointOK && !commaOK, commaOK && !pointOK, pointOK && commaOK && withPoint != withComma})
	}
}

func (e *markEvidence) add(more markEvidence) {
	*e = markEvidence{e.point || more.point, e.comma || more.comma, e.ambiguous || more.ambiguous}
}

// sampledEvidence is that of the first rows.
func (l *layout) sampledEvidence() (e markEvidence) {
	for _, r := range l.rows {
		for j := range r.cells {
			e.observe(&r.cells[j])
		}
	}
	return e
}

// shownMark returns the one mark that the numbers show, or the fallback if they show none.
func (l *layout) shownMark(e markEvidence, fallback mark) mark {
	switch {
	case e.point && e.comma && l.separator == ',':
		return unknownMark
	case e.point && e.comma:
		return noMark
	case e.point:
		return pointMark
	case e.comma:
		return commaMark
	}
	return fallback
}

// readNumber is cell.Number under the file's mark and words for gaps.
func (l *layout) readNumber(text string) (float64, bool) {
	if l.mark != noMark {
		return cell.Number(text, byte(l.mark), l.gaps.extra)
	}
	withPoint, ok := cell.Number(text, '.', l.gaps.extra)
	withComma, _ := cell.Number(text, ',', l.gaps.extra)
	return withPoint, ok && math.Float64bits(withPoint) == math.Float64bits(withComma)
}

// notANumber says why a cell of a numeric column cannot be read, and what to do about it.
func (l *layout) notANumber(text string, column int) error {
	name := quote(l.names[column])
	switch {
	case isNumberText(text):
		return option.Errorf("%s in column %s could have a decimal mark or a thousands separator; say %v or %v", quote(text), name, setMark(pointMark), setMark(commaMark))
	case !isPlaceholder(text) && strings.ContainsFunc(text, unicode.IsDigit):
		return option.Errorf("%s in column %s is not a number; write it plainly, like -1234.5", quote(text), name)
	}
	return option.Errorf("%s in column %s is not a number; if it means a missing value, say %v", quote(text), name, setWord("Missing", text))
}

func (l *layout) tooLarge(value float64, column int) error {
	return option.Errorf("%g in column %s is beyond the limit of ±1e100", value, quote(l.names[column]))
}
