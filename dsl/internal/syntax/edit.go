package syntax

import (
	"bytes"
	"iter"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
)

// Comments returns the span of a statement with the comments that belong to it: the lines just
// above it, and the rest of its last line.
func Comments(f *source.File, statement source.Span) source.Span {
	at := len(strings.TrimRight(f.Text[:statement.Start], " \t"))
	for at > 0 && f.Text[at-1] == '\n' {
		above := lex(f.Text, source.StartOfLine(f.Text, at-1))
		if above.kind != comment {
			break
		}
		statement.Start, at = above.Start, source.StartOfLine(f.Text, at-1)
	}
	if remark := lex(f.Text, statement.End); remark.kind == comment {
		statement.End = remark.End
	}
	return statement
}

// Remark returns the comment that ends the line of an offset, or the empty span at that line's end.
func Remark(f *source.File, at int) source.Span {
	t := lex(f.Text, at)
	for t.kind != comment && t.kind != lineEnd && t.kind != endOfText {
		t = lex(f.Text, t.End)
	}
	if t.kind != comment {
		t.End = t.Start
	}
	return t.Span
}

// HeaderComments yields each comment that has a line to itself ahead of the inputs.
func HeaderComments(f *source.File) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for last, t := lineEnd, lex(f.Text, 0); t.kind != wordInput && t.kind != endOfText; last, t = t.kind, lex(f.Text, t.End) {
			if t.kind == comment && last == lineEnd && !yield(t.Span) {
				return
			}
		}
	}
}

// Words returns the tokens of a span, without comments or separators, for comparing two statements.
func Words(f *source.File, at source.Span) string {
	var words []string
	for s := within(f.Text, at.Start, at.End); s.previous != endOfText || s.at == at.Start; {
		if t := s.plain(); t.kind != semicolon {
			words = append(words, f.Slice(t.Span))
		}
	}
	return strings.Join(words, " ")
}

// An Editor writes part of a file again with some nodes changed, and all else as it was written.
// The changes must come in the file's order.
type Editor struct {
	text   string
	out    []byte
	copied int // how much of the text has been dealt with
}

// NewEditor starts to write the part of a file within a span.
func NewEditor(f *source.File, part source.Span) *Editor {
	return &Editor{text: f.Text[:part.End], copied: part.Start}
}

// Text returns the result.
func (e *Editor) Text() []byte {
	e.copyTo(len(e.text))
	return e.out
}

func (e *Editor) copyTo(offset int) {
	if offset > e.copied {
		e.out, e.copied = append(e.out, e.text[e.copied:offset]...), offset
	}
}

// Replace writes text in the place of a span.
func (e *Editor) Replace(at source.Span, text string) {
	e.copyTo(at.Start)
	e.out, e.copied = append(e.out, text...), max(e.copied, at.End)
}

// Insert writes text at an offset.
func (e *Editor) Insert(at int, text string) { e.Replace(source.Span{Start: at, End: at}, text) }

// Delete removes a statement with its separator, and its lines if nothing else stands on them.
func (e *Editor) Delete(statement source.Span, isBlock bool) {
	e.copyTo(statement.Start)
	next := lex(e.text, statement.End)
	for next.kind == semicolon {
		next = lex(e.text, next.End)
	}
	e.copied = next.Start
	endsLine := next.kind == lineEnd || next.kind == comment || next.kind == endOfText
	before := bytes.TrimRight(e.out, " \t")
	switch startsLine := bytes.HasSuffix(before, []byte("\n")); {
	case startsLine && endsLine:
		e.out, e.copied = before, min(source.EndOfLine(e.text, next.Start)+1, len(e.text))
		e.closeGap(isBlock)
	case !startsLine && (endsLine || next.kind == closeBrace):
		e.out = bytes.TrimRight(before, " \t;")
		if next.kind == comment || next.kind == closeBrace {
			e.out = append(e.out, ' ')
		}
	}
}

// closeGap removes the comment above deleted lines, and an empty line that has lost its purpose.
// A comment above a run of synapses or lets may be about them all, so it goes with the last.
func (e *Editor) closeGap(wasBlock bool) {
	next := lex(e.text, e.copied).kind
	if wasBlock || next == lineEnd || next == comment || next == closeBrace || next == endOfText {
		for lex(e.lastLine(), 0).kind == comment {
			e.out = e.out[:len(e.out)-len(e.lastLine())]
		}
	}
	switch last := strings.TrimSpace(e.lastLine()); {
	case next == lineEnd && (last == "" || last[len(last)-1] == '{'):
		e.copied = source.EndOfLine(e.text, e.copied) + 1
	case last == "" && (next == closeBrace || next == endOfText):
		e.out = e.out[:len(e.out)-len(e.lastLine())]
	}
}

// lastLine is the last line that has been written, with its line end.
func (e *Editor) lastLine() string {
	return string(e.out[bytes.LastIndexByte(e.out[:max(0, len(e.out)-1)], '\n')+1:])
}

// DeleteComment removes a comment that has a line to itself.
func (e *Editor) DeleteComment(at source.Span) {
	e.Replace(source.Span{Start: source.StartOfLine(e.text, at.Start), End: min(at.End+1, len(e.text))}, "")
	if strings.TrimSpace(e.lastLine()) == "" && lex(e.text, e.copied).kind == lineEnd {
		e.copied = source.EndOfLine(e.text, e.copied) + 1
	}
}

// Prepend adds a member at the start of a block.
func (e *Editor) Prepend(b *Block, member string) {
	inside := b.Members.At.Start + 1
	if next := lex(e.text, inside).kind; next != comment && next != lineEnd {
		e.Insert(inside, " "+member+";")
	} else {
		e.Insert(source.EndOfLine(e.text, inside), "\n"+e.indentOf(b)+step+member)
	}
}

// Append adds members at the end of a block.
func (e *Editor) Append(b *Block, members []string) {
	if len(members) == 0 {
		return
	}
	e.copyTo(b.At.End - 1)
	switch e.out = bytes.TrimRight(e.out, " \t;"); e.out[len(e.out)-1] {
	case '\n':
		for _, member := range members {
			e.out = append(e.out, e.indentOf(b)+step+member+"\n"...)
		}
		e.out = append(e.out, e.indentOf(b)...)
		return
	case '{':
	default:
		e.out = append(e.out, ';')
	}
	e.out = append(e.out, " "+strings.Join(members, "; ")+" "...)
}

var step = strings.Repeat(" ", IndentStep)

func (e *Editor) indentOf(b *Block) string {
	line := source.StartOfLine(e.text, b.At.Start)
	return e.text[line:lex(e.text, line).Start]
}
