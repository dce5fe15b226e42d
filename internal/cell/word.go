package cell

import (
	"strings"
	"unicode"
)

// GapWords are the ways in which tools write a missing value.
var GapWords = [...]string{"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "null", "Null", "NULL", `\N`}

// Trim drops blanks and what exports leave around text: NUL, Ctrl-Z, zero-width spaces and
// byte-order marks.
func Trim(text string) string { return strings.TrimFunc(text, IsPadding) }

// IsPadding reports whether Trim drops a character.
func IsPadding(r rune) bool {
	return unicode.IsSpace(r) || r == 0 || r == 0x1a || r == '\u200b' || r == '\ufeff'
}

// hasWord reports whether text is among the words, whatever its letter case or idle zeros.
func hasWord(words []string, text string) bool {
	text = withoutZeros(text)
	for _, word := range words {
		if strings.EqualFold(withoutZeros(word), text) {
			return true
		}
	}
	return false
}

// withoutZeros shortens a whole number such as 007 or 7.0 to 7, and leaves other text as it is.
func withoutZeros(text string) string {
	if text == "" || text[0] > '9' {
		return text
	}
	digits, fraction, _ := strings.Cut(text, ".")
	if digits == "" || strings.Trim(strings.TrimPrefix(digits, "-"), "0123456789") != "" || strings.Trim(fraction, "0") != "" {
		return text
	}
	for len(digits) > 1 && digits[0] == '0' {
		digits = digits[1:]
	}
	return digits
}
