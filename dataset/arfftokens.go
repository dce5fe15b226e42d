package dataset

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// A token is a word, a quoted string or a brace of ARFF. The zero token ends a line.
type token struct {
	text   []byte
	quoted bool
}

// is reports whether the token is this keyword or sign.
func (t token) is(word string) bool { return !t.quoted && strings.EqualFold(string(t.text), word) }

func (t token) isEnd() bool { return !t.quoted && len(t.text) == 0 }

func (t token) isValue() bool { return !t.isEnd() && !t.is("{") && !t.is("}") }

// A tokenizer is the rest of a line, which it splits as Weka has Java's StreamTokenizer do it:
// commas are blanks, % starts a comment anywhere outside quotes, and a line's end closes a quote.
type tokenizer []byte

func (z *tokenizer) next() token {
	text := *z
	for len(text) > 0 && (text[0] <= ' ' || text[0] == ',') {
		text = text[1:]
	}
	if len(text) == 0 || text[0] == '%' {
		*z = nil
		return token{}
	}
	n := 1
	switch text[0] {
	case '\'', '"':
		*z = text[1:]
		return token{z.quoted(text[0]), true}
	case '{', '}':
	default:
		for n < len(text) && text[n] > ' ' && strings.IndexByte(`,%'"{}`, text[n]) < 0 {
			n++
		}
	}
	*z = text[n:]
	return token{text: text[:n]}
}

func (z *tokenizer) quoted(quote byte) []byte {
	if content, rest, _ := bytes.Cut(*z, []byte{quote}); bytes.IndexByte(content, '\\') < 0 {
		*z = rest
		return content
	}
	var content []byte
	for len(*z) > 0 {
		b := z.take()
		switch {
		case b == quote:
			return content
		case b != '\\' || len(*z) == 0:
			content = append(content, b)
		case (*z)[0]-'0' < 8:
			content = utf8.AppendRune(content, z.octal())
		default:
			if b = z.take(); strings.IndexByte("abfnrtv", b) >= 0 {
				b = "\a\b\f\n\r\t\v"[strings.IndexByte("abfnrtv", b)]
			}
			content = append(content, b)
		}
	}
	return content
}

// octal reads up to three digits, for a character up to \377.
func (z *tokenizer) octal() (r rune) {
	for digits := 0; digits < 3 && r < 0o40 && len(*z) > 0 && (*z)[0]-'0' < 8; digits++ {
		r = 8*r + rune(z.take()-'0')
	}
	return r
}

func (z *tokenizer) take() byte {
	b := (*z)[0]
	*z = (*z)[1:]
	return b
}
