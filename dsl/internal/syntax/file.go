package syntax

import (
	"iter"
	"reflect"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/ir"
)

// Version is the format that this package reads.
const Version = "1"

// Net yields the statements that follow a file's version.
func Net(f *source.File) iter.Seq[*Statement] { return statements(f, true) }

// NetOrRules is [Net] for a file that may leave out its version if it starts with a rule or a let.
func NetOrRules(f *source.File) iter.Seq[*Statement] {
	s := scanner{text: f.Text}
	t := s.plain()
	for t.kind == lineEnd || t.kind == semicolon {
		t = s.plain()
	}
	return statements(f, t.kind != wordRule && t.kind != wordInhibitory && t.kind != wordLet)
}

// Members yields the members of a text that is the inside of a block.
func Members(f *source.File) iter.Seq[*Member] {
	return func(yield func(*Member) bool) {
		p, s := newParser(f), scanner{text: f.Text}
		p.braces = 1
		for c := cacheOf[Member](p); p.nextStatement(&s) && c.parse(p, yield); {
		}
	}
}

func newParser(f *source.File) *parser { return &parser{File: f, caches: map[reflect.Type]any{}} }

func statements(f *source.File, versioned bool) iter.Seq[*Statement] {
	return func(yield func(*Statement) bool) {
		p, s := newParser(f), scanner{text: f.Text}
		if versioned && !p.version(&s) {
			p.Stopped = true // without the right version, nothing else can be trusted
		}
		for c := cacheOf[Statement](p); p.nextStatement(&s) && c.parse(p, yield); {
		}
	}
}

func (p *parser) version(s *scanner) bool {
	if !p.read(s) && p.stop.kind == endOfText {
		p.SyntaxErrorf(p.stop.Span, `the file is empty; a net starts with "lnn %s"`, Version)
		return false
	}
	if p.len == 0 {
		p.add(p.stop)
	}
	first, number := p.tokens[0], p.tokens[1]
	switch {
	case first.kind != wordLnn:
		p.SyntaxErrorf(lex(p.Text, first.Start).Span, `%s: a net starts with "lnn %s"`, p.foreign(first), Version)
	case p.len > 1 && number.kind == numeral && p.Slice(number.Span) != Version:
		p.SyntaxErrorf(number.Span, "the file has format version %s, but this lsnnc reads only version %s; a newer lsnnc may read it",
			source.Shorten(p.Slice(number.Span)), Version)
	default:
		return cacheOf[Statement](p).find(p) != nil
	}
	return false
}

// foreign says what a file is that does not start with a version.
func (p *parser) foreign(first token) string {
	switch start, second := p.Text[:min(len(p.Text), 4096)], lex(p.Text, first.End).kind; {
	case first.kind.isReserved() && second != comma && second != semicolon:
		return "the version is missing"
	case strings.Contains(start, "\x00"):
		return "this is not a net, nor UTF-8 text"
	case strings.ContainsAny(start, ",;\t") && !strings.ContainsAny(start, "{}"):
		return "this looks like a table of data, not a net"
	}
	return "this is not a net"
}

// WordAt spans the token at a place, or the nearest one that the file has.
func WordAt(f *source.File, pos ir.Pos) source.Span { return lex(f.Text, f.Offset(pos)).Span }
