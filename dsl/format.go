package dsl

import (
	"bytes"
	"unicode"
)

// Format lays a file out in the standard way: two spaces a level, single spaces between words,
// no more than one empty line in a row, and comments at the ends of neighbouring lines aligned.
// It keeps every token, comment and line break, so it changes no meaning, and formatting twice
// changes nothing more.
//
// The file may be a net or rules alone. Its syntax must be right, but its names need not be.
func Format(name string, src []byte) ([]byte, error) {
	f, err := newFile(name, src)
	if err != nil {
		return nil, err
	}
	c := newChecker(f)
	c.lenient = true
	if c.netOrRules(); len(c.syntax) > 0 {
		return nil, c.err()
	}
	return format(f.text), nil
}

// A formatter copies tokens, and decides only on the space between them.
type formatter struct {
	page
	open      []opener
	previous  kind // the last token, other than a comment or a line end
	operand   bool // that token ends an operand, so that a sign after it adds or subtracts
	unary     bool // that token is the sign of what follows it
	statement kind // the first word of the outermost statement
	remarks   []remark
}

// An opener is a bracket of any kind that is still open, with the indentation of its line.
type opener struct {
	kind   kind
	indent int
}

func format(text []byte) []byte {
	f := formatter{page: page{text: make([]byte, 0, len(text)+len(text)/8)}}
	breaks, last := 0, lineEnd
	for t := lex(text, 0); t.kind != endOfText; t = lex(text, t.end) {
		switch {
		case t.kind == lineEnd:
			breaks++
			continue
		case len(f.text) == 0:
		case breaks > 0:
			if breaks > 1 && last != openBrace && t.kind != closeBrace {
				f.paragraph()
			}
			f.line(f.indentFor(t.kind))
		case t.kind == comment:
			f.remarks = append(f.remarks, remark{f.lineStart, len(f.text)})
			f.write(" ")
		case f.spaceBefore(t.kind):
			f.write(" ")
		}
		if t.kind == comment {
			f.text = append(f.text, bytes.TrimRightFunc(text[t.start:t.end], unicode.IsSpace)...)
		} else {
			f.text = append(f.text, text[t.start:t.end]...)
			f.follow(t.kind, breaks > 0)
		}
		breaks, last = 0, t.kind
	}
	return alignRemarks(append(f.text, '\n'), f.remarks)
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
		indent += indentStep
	}
	newItem := f.previous == comma || f.previous.opens()
	if f.inParentheses() && !newItem && k != comment || f.previous.continues() && !(newItem && f.inParentheses()) {
		indent += indentStep
	}
	return indent
}

func (f *formatter) spaceBefore(k kind) bool {
	switch {
	case f.unary, f.previous == star, f.previous == openParen, f.previous == openBracket:
		return false
	case k == comma, k == semicolon, k == star, k == closeParen, k == closeBracket:
		return false
	case k == closeBrace:
		return f.previous != openBrace
	case k == openParen:
		return f.previous != eNeuron && (f.previous < wordBytes || f.previous > wordCurve)
	case k == openBracket:
		return !f.previous.isName() || f.statement == wordMembership
	}
	return true
}

// follow takes note of a token that has been written.
func (f *formatter) follow(k kind, startsLine bool) {
	starts := f.previous == endOfText || f.previous == semicolon || f.previous == openBrace || f.previous == closeBrace ||
		startsLine && !f.inParentheses() && !f.previous.continues()
	if starts {
		f.operand = false
		if len(f.open) == 0 {
			f.statement = k
		}
	}
	f.unary = k == sign && !f.operand

	// A word that follows an operand, such as weight, is a keyword. Sums occur only in lets and blocks.
	hasSums := f.statement != wordProbabilities && f.statement != wordInput
	f.operand = hasSums && (k.isName() && !f.operand || k == numeral || k == eNeuron || k == closeParen || k == closeBracket)

	if k.opens() {
		f.open = append(f.open, opener{k, f.indent})
	} else if k.closes() {
		f.open = f.open[:len(f.open)-1]
	}
	f.previous = k
}

// A remark is a comment at the end of a line of code: where that line starts, and where its code ends.
type remark struct{ line, at int }

// alignRemarks starts the comments of consecutive lines in one column.
func alignRemarks(text []byte, remarks []remark) []byte {
	if len(remarks) == 0 {
		return text
	}
	var aligned []byte
	copied := 0
	width := func(r remark) int { return columns(string(text[r.line:r.at])) }
	for len(remarks) > 0 {
		n, widest := 1, width(remarks[0])
		for ; n < len(remarks) && remarks[n].line == endOfLine(text, remarks[n-1].at)+1; n++ {
			if w := width(remarks[n]); max(w, widest) <= lineWidth {
				widest = max(widest, w)
			} else {
				break
			}
		}
		for _, r := range remarks[:n] {
			aligned = appendSpaces(append(aligned, text[copied:r.at]...), widest-width(r)+1)
			copied = r.at
		}
		remarks = remarks[n:]
	}
	return append(aligned, text[copied:]...)
}
