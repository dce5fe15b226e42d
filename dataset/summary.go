package dataset

import (
	"errors"
	"fmt"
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

	// Notes has a line for each guess, and for each thing that was passed over. They are errors so
	// that they can name options.
	Notes []error

	aboutLabel string
}

// String gives the summary as a few lines of text, without a final line end.
func (s *Summary) String() string { return s.Text(error.Error) }

// Text is String with a wording of the caller's for each note.
func (s *Summary) Text(word func(note error) string) string {
	first := fmt.Sprintf("%s: %s, %s", s.File, plural.Count(s.Rows, "row"), plural.Count(s.Inputs, "input"))
	if s.Label != "" {
		first += ", label " + quote(s.Label) + s.aboutLabel
	}
	for _, note := range s.Notes {
		first += "\n  " + word(note)
	}
	return first
}

// describeForm says how the file differs from comma-separated text with a header, if it does.
func (l *layout) describeForm(decimal mark) []error {
	var traits []string
	if name, ok := map[byte]string{';': "semicolons", '\t': "tabs", ' ': "spaces"}[l.separator]; l.format == delimited && len(l.names) > 1 && l.separator != ',' {
		if !ok {
			name = strconv.Quote(string(l.separator))
		}
		traits = append(traits, "separated by "+name)
	}
	if decimal == commaMark {
		traits = append(traits, "decimal commas")
	}
	if l.headerless() {
		traits = append(traits, "no header")
	} else if l.header == nil && !l.format.declaresColumns() {
		traits = append(traits, "a header of numbers")
	}
	if traits == nil {
		return nil
	}
	return []error{errors.New(strings.Join(traits, ", "))}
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

func formatNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func notUTF8(text string) string {
	return quote(text) + " is not UTF-8 text; save the file with the encoding UTF-8"
}
