// Package plural words counts for messages.
package plural

import (
	"strconv"
	"strings"
)

// Count gives a number with its noun, as in "1 row", "2 rows" and "3 classes".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
