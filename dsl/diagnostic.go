package dsl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// A Diagnostic is an error or a warning about a .lnn file.
type Diagnostic struct {
	File    string
	Pos     ir.Pos // zero if it is about the whole file
	Warning bool
	Message string
	Excerpt string       // the source line, and below it a line with a caret; may be empty
	Notes   []Diagnostic // other places that bear on it, such as an earlier declaration
}

// Error renders the diagnostic as "file:line:column: message", followed by its excerpt and notes.
func (d Diagnostic) Error() string {
	if d.Warning {
		return d.render("warning: ")
	}
	return d.render("")
}

func (d Diagnostic) render(label string) string {
	text := d.File
	if d.Pos.Line > 0 {
		text += fmt.Sprintf(":%d:%d", d.Pos.Line, d.Pos.Column)
	}
	text += ": " + label + d.Message
	if d.Excerpt != "" {
		text += "\n" + d.Excerpt
	}
	for _, note := range d.Notes {
		text += "\n" + note.render("note: ")
	}
	return text
}

// Diagnostics is the type of every error that this package returns about a file's contents.
type Diagnostics []Diagnostic

// Error renders each diagnostic in turn.
func (ds Diagnostics) Error() string {
	texts := make([]string, len(ds))
	for i, d := range ds {
		texts[i] = d.Error()
	}
	return strings.Join(texts, "\n")
}

// Warnings shows remarks about a net at their places in the text from which it was parsed,
// in the order of those places.
func Warnings(name string, src []byte, remarks []ir.Fault) Diagnostics {
	f, err := newFile(name, src)
	var warnings Diagnostics
	byPlace := func(a, b ir.Fault) int {
		return cmp.Or(cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
	}
	for _, remark := range slices.SortedStableFunc(slices.Values(remarks), byPlace) {
		d := Diagnostic{File: name, Pos: remark.Pos, Message: remark.Message}
		if err == nil && remark.Pos.Line > 0 {
			d = diagnostic(f, syntax.WordAt(f, remark.Pos), remark.Message)
		}
		d.Warning = true
		warnings = append(warnings, d)
	}
	return warnings
}

// MaxFileSize is the most bytes that a .lnn file may have.
const MaxFileSize = 1 << 30

func newFile(name string, src []byte) (*source.File, error) {
	if len(src) > MaxFileSize {
		return nil, Diagnostics{{File: name, Message: fmt.Sprintf("the file is over %d MiB, the limit for a net", MaxFileSize>>20)}}
	}
	f, err := source.NewFile(name, src)
	if err != nil {
		return nil, Diagnostics{{File: name, Message: err.Error()}}
	}
	return f, nil
}

// errorsOf returns what has been reported about a file as [Diagnostics], or nil.
func errorsOf(f *source.File) error {
	reports, more := f.Reports()
	if len(reports) == 0 {
		return nil
	}
	var all Diagnostics
	for _, report := range reports {
		d := diagnostic(f, report.At, report.Message)
		if related := report.Related; related != nil {
			d.Notes = []Diagnostic{diagnostic(f, related.At, related.Message)}
		}
		all = append(all, d)
	}
	if more {
		all = append(all, Diagnostic{File: f.Name, Message: "too many errors"})
	}
	return all
}

func diagnostic(f *source.File, at source.Span, message string) Diagnostic {
	if at == f.End() {
		at.Start = len(strings.TrimRight(f.Text, " \t\n"))
		at.End = at.Start
	}
	return Diagnostic{File: f.Name, Pos: f.Pos(at.Start), Message: message, Excerpt: f.Excerpt(at)}
}
