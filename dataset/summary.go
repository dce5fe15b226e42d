package dataset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/plural"
)

// A Summary says how a file was understood.
type Summary struct {
	File         string
	Rows, Inputs int
	Label        string   // the name of the label's column; empty for none
	LeftOut      []string // the names of the columns that are neither inputs nor the label
	Notes        []string // a line for each guess, and for each thing that was passed over

	aboutLabel string
}

// String gives the summary as a few lines of text, without a final line end.
func (s *Summary) String() string {
	first := fmt.Sprintf("%s: %s, %s", s.File, plural.Count(s.Rows, "row"), plural.Count(s.Inputs, "input"))
	if s.Label != "" {
		first += ", label " + quote(s.Label) + s.aboutLabel
	}
	return strings.Join(append([]string{first}, s.Notes...), "\n  ")
}

// describeForm says how the file differs from comma-separated text with a header, if it does.
func (l *layout) describeForm() []string {
	var traits []string
	if name, ok := map[byte]string{';': "semicolons", '\t': "tabs", ' ': "spaces"}[l.separator]; len(l.names) > 1 && l.separator != ',' {
		if !ok {
			name = strconv.Quote(string(l.separator))
		}
		traits = append(traits, "separated by "+name)
	}
	if slices.Contains(l.marks, comma) {
		traits = append(traits, "decimal commas")
	}
	if l.headerless() {
		traits = append(traits, "no header")
	} else if l.header == nil && l.attributes == nil {
		traits = append(traits, "a header of numbers")
	}
	if traits == nil {
		return nil
	}
	return []string{strings.Join(traits, ", ")}
}

// quote shows text from a file in a message, cut short and with its control characters escaped.
func quote(text string) string {
	const longest = 60
	if len(text) > longest {
		return strconv.Quote(strings.ToValidUTF8(text[:longest], "") + "…")
	}
	return strconv.Quote(text)
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return list(quoted)
}

// list joins the first few items, and counts the rest.
func list(items []string) string {
	const shown = 8
	if len(items) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
	}
	return strings.Join(items, ", ")
}

func notUTF8(text string) string {
	return quote(text) + " is not UTF-8 text; save the file with the encoding UTF-8"
}
