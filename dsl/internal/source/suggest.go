package source

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"
)

// Nearest returns the candidate that a word most likely misspells, in any letter case.
func Nearest(word string, candidates []string) (best string, found bool) {
	const longest, mostTried = 100, 5000
	if len(word) > longest {
		return "", false
	}
	word = strings.ToLower(word)
	limit, tried := min(3, (len(word)+2)/3), 0
	for _, candidate := range candidates {
		if max(len(candidate)-len(word), len(word)-len(candidate)) > limit {
			continue
		}
		distance := levenshtein.Distance(word, strings.ToLower(candidate), nil)
		if distance <= limit && distance < max(len(word), len(candidate)) {
			best, found, limit = candidate, true, distance-1
		}
		if tried++; tried == mostTried {
			break
		}
	}
	return best, found
}

// Suggest ends a message about an unknown name with a known one that is close, or with all of a few.
func Suggest(word string, known []string) string {
	const few = 6
	if meant, ok := Nearest(word, known); ok {
		return "; did you mean " + Cite(meant) + "?"
	}
	if len(known) == 0 || len(known) > few {
		return ""
	}
	cited := make([]string, len(known))
	for i, name := range known {
		cited[i] = Cite(name)
	}
	return "; expected " + OneOf(cited)
}

// OneOf joins alternatives as "a, b or c".
func OneOf(parts []string) string {
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:len(parts)-1], ", ") + " or " + parts[len(parts)-1]
}

// Cite quotes a name for a message.
func Cite(name string) string { return fmt.Sprintf("%q", Shorten(name)) }
