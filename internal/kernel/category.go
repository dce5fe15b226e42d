package kernel

import (
	"math"
	"strings"
)

// ParseCategory returns the code of a category: from 1 for those listed, 0 for any other, and -1
// for a missing value, which is one of the usual words or of missing. Spaces around the text do not
// matter, nor does letter case where only one category fits.
func ParseCategory(categories, missing []string, text string) int {
	trimmed, fits, code := strings.TrimSpace(text), 0, 0
	for i, category := range categories {
		if category == text || category == trimmed {
			return i + 1
		}
	}
	for _, words := range [2][]string{{"", "?", "NA", "NaN", "null"}, missing} {
		for _, word := range words {
			if strings.EqualFold(word, trimmed) {
				return -1
			}
		}
	}
	for i, category := range categories {
		if strings.EqualFold(category, trimmed) {
			fits, code = fits+1, i+1
		}
	}
	if fits > 1 {
		return 0
	}
	return code
}

// CategoryValue is what stands for a result of ParseCategory in a row.
func CategoryValue(code int) float64 {
	if code == -1 {
		return math.NaN()
	}
	return float64(code)
}
