package syntax

import (
	"strings"
	"unicode"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
)

// The layout that the formatter and the printer share.
const (
	LineWidth  = 100 // in bytes; only a long name or number runs past it
	IndentStep = 2
)

// A formatter copies tokens, and decides only on the space between them.
type formatter struct {
	text              []byte
	lineStart, indent int    // of the current line
	spaced            []bool // the offsets at which a sign adds or subtracts, or a "[" opens an interval
	open              []opener
	previous          kind // the last token, other than a comment or a line end
	unary             bool // that token is the sign of what follows it
	remarks           []remark
}

// An opener is a bracket of any kind that is still open, with the indentation of its line.
type opener struct {
	kind   kind
	indent int
}

// spacedTokens asks the grammar about the tokens that have two roles.
func spacedTokens(f *source.File) []bool {
	spaced, sumStart := make([]bool, len(f.Text)), -1
	inspectAll(NetOrRules(f), func(n Node) {
		switch start := n.base().At.Start; n.(type) {
		case *Sum:
			sumStart = start
		case *Term:
			spaced[start] = start != sumStart
		case *Constant, *Interval:
			spaced[start] = true
		}
	})
	return spaced
}

// Format lays out a file whose syntax is right.
func Format(file *source.File) []byte {
	text := file.Text
	f := formatter{text: make([]byte, 0, len(text)+len(text)/8), spaced: spacedTokens(file)}
	breaks, last := 0, lineEnd
	for t := lex(text, 0); t.kind != endOfText; t = lex(text, t.End) {
		switch {
		case t.kind == lineEnd:
			breaks++
			continue
		case len(f.text) == 0:
		case breaks > 0:
			if breaks > 1 && last != openBrace && t.kind != closeBrace {
				f.text = append(f.text, '\n')
			}
			f.lineStart, f.indent = len(f.text)+1, f.indentFor(t.kind)
			f.text = append(append(f.text, '\n'), strings.Repeat(" ", f.indent)...)
		case t.kind == comment:
			f.remarks = append(f.remarks, remark{f.lineStart, len(f.text)})
			f.text = append(f.text, ' ')
		case f.spaceBefore(t):
			f.text = append(f.text, ' ')
		}
		if t.kind == comment {
			f.text = append(f.text, strings.TrimRightFunc(text[t.Start:t.End], unicode.IsSpace)...)
		} else {
			f.text = append(f.text, text[t.Start:t.End]...)
			f.follow(t)
		}
		breaks, last = 0, t.kind
	}
	return alignRemarks(string(f.text)+"\n", f.remarks)
}

func (k kind) opens() bool  { return k == openBrace || k == openParen || k == openBracket }
func (k kind) closes() bool { return k == closeBrace || k == closeParen || k == closeBracket }

func (f *formatter) inParentheses() bool {
	return len(f.open) > 0 && f.open[len(f.open)-1].kind != openBrace
}

// indentFor is the indentation of a line that starts with a token of this kind.
func (f *formatter) indentFor(k kind) (indent int) {
	if len(f.open) > 0 {
		if indent = f.open[len(f.open)-1].indent; k.closes() {
			return indent
		}
		indent += IndentStep
	}
	newItem := f.previous == comma || f.previous.opens()
	if f.inParentheses() && !newItem && k != comment || f.previous.continues() && !(newItem && f.inParentheses()) {
		indent += IndentStep
	}
	return indent
}

func (f *formatter) spaceBefore(t token) bool {
	switch k := t.kind; {
	case f.unary, f.previous == star, f.previous == openParen, f.previous == openBracket:
		return false
	case k == comma, k == semicolon, k == star, k == closeParen, k == closeBracket:
		return false
	case k == closeBrace:
		return f.previous != openBrace
	case k == openParen:
		return f.previous != eNeuron && (f.previous < wordBytes || f.previous > wordCurve)
	case k == openBracket:
		return f.spaced[t.Start]
	}
	return true
}

// follow takes note of a token that has been written.
func (f *formatter) follow(t token) {
	f.previous, f.unary = t.kind, t.kind == sign && !f.spaced[t.Start]
	if t.kind.opens() {
		f.open = append(f.open, opener{t.kind, f.indent})
	} else if t.kind.closes() {
		f.open = f.open[:len(f.open)-1]
	}
}

// A remark is a comment at the end of a line of code: where that line starts, and where its code ends.
type remark struct{ line, at int }

// alignRemarks starts the comments of consecutive lines in one column.
func alignRemarks(text string, remarks []remark) []byte {
	var aligned []byte
	copied := 0
	width := func(r remark) int { return source.Columns(text[r.line:r.at]) }
	for len(remarks) > 0 {
		n, widest := 1, width(remarks[0])
		for ; n < len(remarks) && remarks[n].line == source.EndOfLine(text, remarks[n-1].at)+1; n++ {
			if w := width(remarks[n]); max(w, widest) <= LineWidth {
				widest = max(widest, w)
			} else {
				break
			}
		}
		for _, r := range remarks[:n] {
			aligned = append(append(aligned, text[copied:r.at]...), strings.Repeat(" ", widest-width(r)+1)...)
			copied = r.at
		}
		remarks = remarks[n:]
	}
	return append(aligned, text[copied:]...)
}
