package dsl

import (
	"unicode"
	"unicode/utf8"
)

// lex returns the first token at or after an offset, with nothing folded or left out but spaces.
func lex(text []byte, at int) token {
	for at < len(text) && (text[at] == ' ' || text[at] == '\t') {
		at++
	}
	if at == len(text) {
		return token{endOfText, at, at}
	}
	c := text[at]
	switch {
	case punctuation[c] != 0:
		return token{punctuation[c], at, at + 1}
	case isDigit(c) || c == '.' && at+1 < len(text) && isDigit(text[at+1]):
		return token{numeral, at, skipNumber(text, at)}
	case c == '#':
		return token{comment, at, endOfLine(text, at)}
	case c == '"':
		end, closed := skipQuoted(text, at)
		if !closed {
			return token{illegal, at, end}
		}
		return token{quoted, at, end}
	case c == '>' && at+1 < len(text) && text[at+1] == '=':
		return token{atLeast, at, at + 2}
	case c == '<' && at+1 < len(text) && text[at+1] == '=':
		return token{atMost, at, at + 2}
	}
	if end := skipWord(text, at); end > at {
		return token{wordKind(text[at:end]), at, end}
	}
	return lexOther(text, at)
}

// lexOther passes over unusual spaces, such as those that come with text pasted from a document.
func lexOther(text []byte, start int) token {
	at := start
	for {
		r, size := utf8.DecodeRune(text[at:])
		if r != '\n' && unicode.IsSpace(r) {
			at += size
		} else if at > start {
			return lex(text, at)
		} else {
			return token{illegal, at, at + size}
		}
	}
}

// A scanner yields the tokens that the grammar sees. It drops comments and the line ends that end
// no statement, and folds each list and each run of terms into one token.
type scanner struct {
	text     []byte // the file, up to the end of the range that is being scanned
	at       int
	nested   bool // the range lies within one statement
	brackets int  // how many "[" are open
	previous kind
}

// within returns a scanner for the tokens that were folded into t.
func within(text []byte, t token) scanner {
	if t.kind == list {
		t.start, t.end = t.start+1, t.end-1
	}
	return scanner{text: text[:t.end], at: t.start, nested: true}
}

// plain returns the next token without folding.
func (s *scanner) plain() token {
	for {
		t := lex(s.text, s.at)
		s.at = t.end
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
	case sign:
		if s.at < len(s.text) && isDigit(s.text[s.at]) && s.brackets > 0 {
			break // the sign of an interval's end, which starts no term
		}
		run := *s
		run.at, run.previous = at, previous
		for run.term(nil) {
			t.kind, t.end = terms, run.at
			*s = run
		}
	}
	return t
}

// foldList finds the ")" of an open parenthesis. One that has none stays as it is.
func (s *scanner) foldList(open token) token {
	depth := 1
	for at := open.end; at < len(s.text); at++ {
		switch s.text[at] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				s.at, s.previous = at+1, list
				return token{list, open.start, s.at}
			}
		case '#', '"':
			at = lex(s.text, at).end - 1
		case '{', '}':
			s.at = at
			return open
		}
	}
	s.at = len(s.text)
	return open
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
