package dsl

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lsnnc/lsnnc/ir"
)

// MaxFileSize is the most bytes that a .lnn file may have.
const MaxFileSize = 1 << 30

// A file is UTF-8 text whose lines end in "\n".
type file struct {
	name string
	text []byte

	// The last place asked for. The next is nearly always close by, so there is no table of lines.
	offset int
	place  ir.Pos
}

func newFile(name string, src []byte) (*file, error) {
	if len(src) > MaxFileSize {
		return nil, Diagnostics{{File: name, Message: fmt.Sprintf("the file is over %d MiB, the limit for a net", MaxFileSize>>20)}}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), src)
	if err != nil {
		return nil, Diagnostics{{File: name, Message: err.Error()}}
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), newline), []byte("\r"), newline)
	}
	return &file{name: name, text: text, place: ir.Pos{Line: 1, Column: 1}}, nil
}

var newline = []byte("\n")

func (f *file) bytes(t token) []byte { return f.text[t.start:t.end] }

// pos returns the line and the column, in characters, of an offset.
func (f *file) pos(offset int) ir.Pos {
	between, direction := f.text[min(offset, f.offset):max(offset, f.offset)], int32(1)
	if offset < f.offset {
		direction = -1
	}
	if lines := bytes.Count(between, newline); lines > 0 {
		f.place.Line += direction * int32(lines)
		f.place.Column = 1 + int32(utf8.RuneCount(f.text[startOfLine(f.text, offset):offset]))
	} else {
		f.place.Column += direction * int32(utf8.RuneCount(between))
	}
	f.offset = offset
	return f.place
}

// tokenAt returns the token at a place, or the nearest one that the file has.
func (f *file) tokenAt(pos ir.Pos) token {
	if pos.Line < f.place.Line || pos.Line == f.place.Line && pos.Column < f.place.Column {
		f.offset, f.place = 0, ir.Pos{Line: 1, Column: 1}
	}
	at, column := f.offset, f.place.Column
	for line := f.place.Line; line < pos.Line && at < len(f.text); line++ {
		at, column = min(endOfLine(f.text, at)+1, len(f.text)), 1
	}
	for ; column < pos.Column && at < len(f.text) && f.text[at] != '\n'; column++ {
		_, size := utf8.DecodeRune(f.text[at:])
		at += size
	}
	return lex(f.text, at)
}

func startOfLine(text []byte, at int) int { return bytes.LastIndexByte(text[:at], '\n') + 1 }

func endOfLine(text []byte, at int) int {
	if n := bytes.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}
