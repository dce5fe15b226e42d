package dsl

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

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
			d = f.diagnostic(f.tokenAt(remark.Pos), remark.Message)
		}
		d.Warning = true
		warnings = append(warnings, d)
	}
	return warnings
}

func (f *file) diagnostic(at token, message string) Diagnostic {
	if at.kind == endOfText && at.start == len(f.text) {
		at.start = len(bytes.TrimRight(f.text, " \t\n"))
		at.end = at.start
	}
	pos := f.pos(at.start)
	return Diagnostic{File: f.name, Pos: pos, Message: message, Excerpt: f.excerpt(at, pos.Line)}
}

// excerptReach is how many bytes of a long line are shown on each side of a place.
const excerptReach = 72

func (f *file) excerpt(at token, line int32) string {
	from, to := max(0, at.start-excerptReach), min(len(f.text), at.start+excerptReach)
	for i := 1; i < utf8.UTFMax && from > 0 && !utf8.RuneStart(f.text[from]); i++ {
		from--
	}
	for i := 1; i < utf8.UTFMax && to < len(f.text) && !utf8.RuneStart(f.text[to]); i++ {
		to++
	}
	from += startOfLine(f.text[from:], at.start-from)
	to = endOfLine(f.text[:to], at.start)

	before, after := printable(string(f.text[from:at.start])), printable(string(f.text[at.start:to]))
	if from > 0 && f.text[from-1] != '\n' {
		before = "…" + before
	}
	if to < len(f.text) && f.text[to] != '\n' {
		after += "…"
	}
	marked := columns(printable(string(f.text[at.start:min(at.end, to)])))
	number := fmt.Sprintf("%5d", line)
	return fmt.Sprintf("%s | %s%s\n%*s | %*s^%s", number, before, after,
		len(number), "", columns(before), "", strings.Repeat("~", max(0, marked-1)))
}

// printable replaces what would disturb a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// columns is the width of text on a terminal.
func columns(text string) (n int) {
	for _, r := range text {
		if r < utf8.RuneSelf {
			n++
		} else if k := width.LookupRune(r).Kind(); k == width.EastAsianWide || k == width.EastAsianFullwidth {
			n += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Me) {
			n++
		}
	}
	return n
}

// shorten cuts text that is to be quoted in a message.
func shorten(text string) string {
	const most = 60
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	return fmt.Sprintf("%.*s…", most, text)
}
