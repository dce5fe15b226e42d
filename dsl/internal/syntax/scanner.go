package syntax

import (
	"unicode"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
)

// lex returns the first token at or after an offset, with nothing folded or left out but spaces.
func lex(text string, at int) token {
	for at < len(text) && (text[at] == ' ' || text[at] == '\t') {
		at++
	}
	if at == len(text) {
		return tokenAt(endOfText, at, at)
	}
	c := text[at]
	switch {
	case c == '>' && at+1 < len(text) && text[at+1] == '=':
		return tokenAt(atLeast, at, at+2)
	case c == '<' && at+1 < len(text) && text[at+1] == '=':
		return tokenAt(atMost, at, at+2)
	case punctuation[c] != 0:
		return tokenAt(punctuation[c], at, at+1)
	case isDigit(c) || c == '.' && at+1 < len(text) && isDigit(text[at+1]):
		return tokenAt(numeral, at, skipNumber(text, at))
	case c == '#':
		return tokenAt(comment, at, source.EndOfLine(text, at))
	case c == '"':
		end, closed := skipQuoted(text, at)
		if !closed {
			return tokenAt(illegal, at, end)
		}
		return tokenAt(quoted, at, end)
	}
	if end := skipWord(text, at); end > at {
		return tokenAt(wordKind(text[at:end]), at, end)
	}
	return lexOther(text, at)
}

// lexOther passes over unusual spaces, such as those that come with text pasted from a document.
func lexOther(text string, start int) token {
	at := start
	for {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r != '\n' && unicode.IsSpace(r) {
			at += size
		} else if at > start {
			return lex(text, at)
		} else {
			return tokenAt(illegal, at, at+size)
		}
	}
}

// A scanner yields the tokens that the grammar sees. It drops comments and the line ends that end
// no statement, and folds each list, body and run of terms into one token.
type scanner struct {
	text     string // the file, up to the end of the range that is being scanned
	at       int
	nested   bool // the range lies within one statement
	brackets int  // how many "[" are open
	previous kind
}

// within returns a scanner for a range that lies within one statement.
func within(text string, start, end int) scanner {
	return scanner{text: text[:end], at: start, nested: true}
}

// plain returns the next token without folding.
func (s *scanner) plain() token {
	for {
		t := lex(s.text, s.at)
		s.at = t.End
		switch t.kind {
		case comment:
			continue
		case lineEnd:
			if s.nested || s.brackets > 0 || s.previous.continues() {
				continue
			}
		case openBracket:
			s.brackets++
		case closeBracket:
			s.brackets = max(0, s.brackets-1)
		case openBrace, closeBrace, semicolon:
			s.brackets = 0
		}
		s.previous = t.kind
		return t
	}
}

func (s *scanner) next() token {
	at, previous := s.at, s.previous
	t := s.plain()
	switch t.kind {
	case openParen:
		return s.foldList(t)
	case openBrace:
		return s.foldBody(t)
	case sign:
		if s.at < len(s.text) && isDigit(s.text[s.at]) && s.brackets > 0 {
			break // the sign of an interval's end, which starts no term
		}
		run := *s
		run.at, run.previous = at, previous
		for run.term(nil) {
			t.kind, t.End = terms, run.at
			*s = run
		}
	}
	return t
}

// foldList finds the ")" of an open parenthesis. One that has none stays as it is.
func (s *scanner) foldList(open token) token {
	depth := 1
	for at := open.End; at < len(s.text); at++ {
		switch s.text[at] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				s.at, s.previous = at+1, list
				return tokenAt(list, open.Start, s.at)
			}
		case '#', '"':
			at = lex(s.text, at).End - 1
		case '{', '}':
			s.at = at
			return open
		}
	}
	s.at = len(s.text)
	return open
}

// foldBody finds the "}" of an open brace. A body that has none runs to the end of the text.
func (s *scanner) foldBody(open token) token {
	at := open.End
	for depth := 1; depth > 0 && at < len(s.text); at++ {
		switch s.text[at] {
		case '{':
			depth++
		case '}':
			depth--
		case '#', '"':
			at = lex(s.text, at).End - 1
		}
	}
	s.at, s.previous = at, body
	return tokenAt(body, open.Start, at)
}

// term reads a signed term such as "- 2*x[3]" into ph, which may be nil. If there is none, it
// reports false and leaves the scanner anywhere.
func (s *scanner) term(ph *phrase) bool {
	first := s.plain()
	if first.kind != sign {
		return false
	}
	ph.add(first)
	t := s.plain()
	if t.kind == sign {
		ph.add(t)
		t = s.plain()
	}
	if t.kind == numeral {
		ph.add(t)
		if t = s.plain(); t.kind != star {
			return false
		}
		ph.add(t)
		t = s.plain()
	} else if !t.kind.isName() {
		return false
	}
	ph.add(t)

	index := *s
	if t = index.plain(); t.kind == openBracket {
		ph.add(t)
		for t.kind != closeBracket && !t.kind.endsStatement() && t.kind != openBrace {
			t = index.plain()
			ph.add(t)
		}
		*s = index
	}
	return true
}

func (k kind) endsStatement() bool {
	return k == lineEnd || k == semicolon || k == closeBrace || k == endOfText
}
