package dsl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// Reading stops after this many errors.
const (
	maxSyntaxErrors = 10
	maxErrors       = 200
)

// A reporter collects the errors of one file.
type reporter struct {
	*file
	syntax   []*report // the text is not a whole file of the language
	semantic []*report
	lenient  bool // only syntax errors and limits matter
	stopped  bool // nothing more is read
}

type report struct {
	at      token
	message string
	related *report
}

func (r *report) note(at token, message string) { r.related = &report{at: at, message: message} }

func (r *reporter) syntaxError(at token, format string, args ...any) *report {
	return r.add(&r.syntax, maxSyntaxErrors, at, format, args)
}

func (r *reporter) errorf(at token, format string, args ...any) *report {
	if r.lenient {
		return &report{}
	}
	return r.add(&r.semantic, maxErrors, at, format, args)
}

// incomplete reports a file that may be cut short, which even a lenient reading refuses.
func (r *reporter) incomplete(at token, format string, args ...any) *report {
	if r.lenient {
		return r.syntaxError(at, format, args...)
	}
	return r.errorf(at, format, args...)
}

// refuse reports a stated limit that the file exceeds, and stops the reading.
func (r *reporter) refuse(at token, format string, args ...any) {
	if !r.stopped {
		r.syntaxError(at, format, args...)
	}
	r.stopped = true
}

func (r *reporter) add(reports *[]*report, limit int, at token, format string, args []any) *report {
	added := &report{at: at, message: fmt.Sprintf(format, args...)}
	if len(*reports) < limit {
		*reports = append(*reports, added)
	}
	if len(*reports) == limit {
		r.stopped = true
	}
	return added
}

// err returns the errors in the file's order, or nil. Syntax errors hide the others, many of
// which would only be their echoes.
func (r *reporter) err() error {
	reports, limit := r.syntax, maxSyntaxErrors
	if len(reports) == 0 {
		reports, limit = r.semantic, maxErrors
	}
	if len(reports) == 0 {
		return nil
	}
	slices.SortStableFunc(reports, func(a, b *report) int { return cmp.Compare(a.at.start, b.at.start) })
	var all Diagnostics
	for _, report := range reports {
		d := r.diagnostic(report.at, report.message)
		if related := report.related; related != nil {
			d.Notes = []Diagnostic{r.diagnostic(related.at, related.message)}
		}
		all = append(all, d)
	}
	if len(reports) == limit {
		all = append(all, Diagnostic{File: r.name, Message: "too many errors"})
	}
	return all
}

// nearest returns the candidate that a word most likely misspells, in any letter case.
func nearest(word string, candidates []string) (best string, found bool) {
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

// suggest ends a message about an unknown name with a known one that is close, or with all of a few.
func suggest(word string, known []string) string {
	const few = 6
	if meant, ok := nearest(word, known); ok {
		return "; did you mean " + cite(meant) + "?"
	}
	if len(known) == 0 || len(known) > few {
		return ""
	}
	cited := make([]string, len(known))
	for i, name := range known {
		cited[i] = cite(name)
	}
	return "; expected " + oneOf(cited)
}

// oneOf joins alternatives as "a, b or c".
func oneOf(parts []string) string {
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:len(parts)-1], ", ") + " or " + parts[len(parts)-1]
}

// cite quotes a name for a message.
func cite(name string) string { return fmt.Sprintf("%q", shorten(name)) }
