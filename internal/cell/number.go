package cell

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Number reads the text of a numeric input, and reports whether it can be read. A missing value,
// which is one of the usual words or of missing, is NaN. True is 1 and false is 0.
//
// The decimal mark, '.' or ',', settles 1.234 and 1,234; any other number has only one reading.
// With 0 for a mark that is not known, 1.234 has a decimal point and 1,234 is refused.
func Number(text string, decimal byte, missing []string) (value float64, ok bool) {
	text = Trim(text)
	if value, ok = eitherMark(text, decimal); ok {
		for _, word := range missing {
			if sentinel, ok := eitherMark(word, decimal); ok && sentinel == value {
				return math.NaN(), true
			}
		}
		return value, true
	}
	switch {
	case hasWord(GapWords[:], text) || strings.EqualFold(text, "None") || hasWord(missing, text):
		return math.NaN(), true
	case strings.EqualFold(text, "true"):
		return 1, true
	}
	return 0, strings.EqualFold(text, "false")
}

func eitherMark(text string, decimal byte) (float64, bool) {
	withPoint, pointOK := ParseNumber(text, '.')
	if pointOK && decimal == '.' {
		return withPoint, true
	}
	withComma, commaOK := ParseNumber(text, ',')
	if commaOK && (decimal == ',' || !pointOK) {
		return withComma, true
	}
	return withPoint, pointOK && !(commaOK && strings.Contains(text, ","))
}

// ParseNumber reads a decimal number with this mark, '.' or ','. It may have a typeset minus sign,
// and its thousands may be grouped by blanks, by apostrophes or by the other mark.
func ParseNumber(text string, decimal byte) (float64, bool) {
	plain := make([]byte, 0, 32)
	if rest, ok := strings.CutPrefix(text, "−"); ok {
		plain, text = append(plain, '-'), rest
	} else if text != "" && (text[0] == '-' || text[0] == '+') {
		plain, text = append(plain, text[0]), text[1:]
	}
	n := leadingDigits(text)
	groupable := n >= 1 && n <= 3 && text[0] != '0'
	plain, text = append(plain, text[:n]...), text[n:]
	if r, size := utf8.DecodeRuneInString(text); groupable && r != rune(decimal) && strings.ContainsRune(".,'’ \u00a0\u2009\u202f", r) {
		for gap := text[:size]; strings.HasPrefix(text, gap); text = text[size+3:] {
			if leadingDigits(text[size:]) != 3 {
				return 0, false
			}
			plain = append(plain, text[size:size+3]...)
		}
		if len(plain) > n+1 && strings.ContainsAny(text, "eE") {
			return 0, false // 1.234e5 has a decimal point.
		}
	}
	if text != "" && text[0] == decimal {
		digits := leadingDigits(text[1:])
		if digits == 0 && decimal == ',' {
			return 0, false
		}
		plain, text, n = append(append(plain, '.'), text[1:1+digits]...), text[1+digits:], n+digits
	}
	// ParseFloat would also take hexadecimal, underscores and words such as "inf".
	if n == 0 || text != "" && (text[0]|0x20 != 'e' || strings.Trim(text[1:], "+-0123456789") != "") {
		return 0, false
	}
	value, err := strconv.ParseFloat(string(append(plain, text...)), 64)
	return value, err == nil || math.IsInf(value, 0)
}

func leadingDigits(text string) (n int) {
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}
