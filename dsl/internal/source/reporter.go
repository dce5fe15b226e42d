package source

import (
	"cmp"
	"fmt"
	"slices"
)

// Reading stops after this many errors.
const (
	maxSyntaxErrors = 10
	maxErrors       = 200
)

// A Reporter collects the errors of one file.
type Reporter struct {
	Lenient bool // only syntax errors and limits matter
	Stopped bool // nothing more is read

	syntax   []*Report // the text is not a whole file of the language
	semantic []*Report
}

// A Report is one error.
type Report struct {
	At      Span
	Message string
	Related *Report
}

// Note points to another place that bears on the error. The zero span is no place in this file.
func (r *Report) Note(at Span, message string) {
	if at != (Span{}) {
		r.Related = &Report{At: at, Message: message}
	}
}

// SyntaxErrorf reports text that the grammar does not allow.
func (r *Reporter) SyntaxErrorf(at Span, format string, args ...any) *Report {
	return r.add(&r.syntax, maxSyntaxErrors, at, format, args)
}

// Errorf reports an error of meaning.
func (r *Reporter) Errorf(at Span, format string, args ...any) *Report {
	if r.Lenient {
		return &Report{}
	}
	return r.add(&r.semantic, maxErrors, at, format, args)
}

// Incompletef reports a file that may be cut short, which even a lenient reading refuses.
func (r *Reporter) Incompletef(at Span, format string, args ...any) *Report {
	if r.Lenient {
		return r.SyntaxErrorf(at, format, args...)
	}
	return r.Errorf(at, format, args...)
}

// Refusef reports a stated limit that the file exceeds, and stops the reading.
func (r *Reporter) Refusef(at Span, format string, args ...any) {
	if !r.Stopped {
		r.SyntaxErrorf(at, format, args...)
	}
	r.Stopped = true
}

func (r *Reporter) add(reports *[]*Report, limit int, at Span, format string, args []any) *Report {
	added := &Report{At: at, Message: fmt.Sprintf(format, args...)}
	if len(*reports) < limit {
		*reports = append(*reports, added)
	}
	if len(*reports) == limit {
		r.Stopped = true
	}
	return added
}

// Malformed reports whether part of the file could not be read.
func (r *Reporter) Malformed() bool { return r.Stopped || len(r.syntax) > 0 }

// Reports returns the errors in the file's order, and whether there may be more. Syntax errors
// hide the others, many of which would only be their echoes.
func (r *Reporter) Reports() (reports []*Report, more bool) {
	reports, limit := r.syntax, maxSyntaxErrors
	if len(reports) == 0 {
		reports, limit = r.semantic, maxErrors
	}
	slices.SortStableFunc(reports, func(a, b *Report) int { return cmp.Compare(a.At.Start, b.At.Start) })
	return reports, len(reports) == limit
}
