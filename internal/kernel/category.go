package kernel

import (
	"math"
	"strings"
)

// ParseCategory returns the code of a category: from 1 for those listed, 0 for any other, and -1
// for a missing value, which is one of the usual words or of missing. Spaces around the text do not
// matter, nor, where only one category fits, do letter case and the zeros in 007 and 7.0. If the
// categories are a word for true and one for false, any such word finds its own.
func ParseCategory(categories, missing []string, text string) int {
	trimmed, fits, code := strings.TrimSpace(text), 0, 0
	for i, category := range categories {
		if category == text || category == trimmed {
			return i + 1
		}
	}
	for _, words := range [2][]string{{"", "?", "NA", "NaN", "null"}, missing} {
		for _, word := range words {
			if sameWord(word, trimmed) {
				return -1
			}
		}
	}
	isFlag := len(categories) == 2 && truthOf(categories[0])*truthOf(categories[1]) == -1
	for i, category := range categories {
		if sameWord(category, trimmed) || isFlag && truthOf(category) == truthOf(trimmed) {
			fits, code = fits+1, i+1
		}
	}
	if fits > 1 {
		return 0
	}
	return code
}

func sameWord(a, b string) bool { return strings.EqualFold(withoutZeros(a), withoutZeros(b)) }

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

// truthOf is 1 for a word that means true, -1 for one that means false, and 0 for any other.
func truthOf(text string) int {
	for i, word := range [...]string{"true", "false", "t", "f", "yes", "no", "y", "n", "1", "0"} {
		if sameWord(word, text) {
			return 1 - i%2*2
		}
	}
	return 0
}

// CategoryValue is what stands for a result of ParseCategory in a row.
func CategoryValue(code int) float64 {
	if code == -1 {
		return math.NaN()
	}
	return float64(code)
}
