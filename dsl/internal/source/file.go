// Package source holds the text of a .lnn file, the places in it, and the errors about them.
package source

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lsnnc/lsnnc/ir"
)

// A Span is a range of a file's bytes.
type Span struct{ Start, End int }

// To spans from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }

// A File is UTF-8 text whose lines end in "\n", and the errors that have been found in it.
type File struct {
	Name string
	Text string
	Reporter

	// The last place asked for. The next is nearly always close by, so there is no table of lines.
	offset int
	place  ir.Pos
}

// NewFile decodes UTF-8, or UTF-16 with a byte-order mark, with any kind of line end.
func NewFile(name string, src []byte) (*File, error) {
	decoded, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(src))
	text := strings.ReplaceAll(strings.ReplaceAll(decoded, "\r\n", "\n"), "\r", "\n")
	return &File{Name: name, Text: text, place: ir.Pos{Line: 1, Column: 1}}, err
}

// Slice returns the text of a span.
func (f *File) Slice(s Span) string { return f.Text[s.Start:s.End] }

// End is the empty span at the end of the file.
func (f *File) End() Span { return Span{len(f.Text), len(f.Text)} }

// Pos returns the line and the column, in characters, of an offset.
func (f *File) Pos(offset int) ir.Pos {
	between, direction := f.Text[min(offset, f.offset):max(offset, f.offset)], int32(1)
	if offset < f.offset {
		direction = -1
	}
	if lines := strings.Count(between, "\n"); lines > 0 {
		f.place.Line += direction * int32(lines)
		f.place.Column = 1 + int32(utf8.RuneCountInString(f.Text[StartOfLine(f.Text, offset):offset]))
	} else {
		f.place.Column += direction * int32(utf8.RuneCountInString(between))
	}
	f.offset = offset
	return f.place
}

// Offset is the inverse of [File.Pos]. For a place that the file lacks, it gives the nearest.
func (f *File) Offset(pos ir.Pos) int {
	if pos.Line < f.place.Line || pos.Line == f.place.Line && pos.Column < f.place.Column {
		f.offset, f.place = 0, ir.Pos{Line: 1, Column: 1}
	}
	at, column := f.offset, f.place.Column
	for line := f.place.Line; line < pos.Line && at < len(f.Text); line++ {
		at, column = min(EndOfLine(f.Text, at)+1, len(f.Text)), 1
	}
	for ; column < pos.Column && at < len(f.Text) && f.Text[at] != '\n'; column++ {
		_, size := utf8.DecodeRuneInString(f.Text[at:])
		at += size
	}
	f.Pos(at)
	return at
}

// StartOfLine returns the start of the line that holds an offset.
func StartOfLine(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// EndOfLine returns the offset of the next "\n", or the end of the text.
func EndOfLine(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}
