package syntax

import (
	"reflect"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
)

// maxPhrase is more tokens than any phrase of the grammar has, so a phrase that is cut to this
// length still holds its first error.
const maxPhrase = 28

// A phrase is what the grammar parses at one time: a statement, an item of a list, or a term of a sum.
type phrase struct {
	tokens [maxPhrase]token
	shape  [maxPhrase]byte
	len    int
	stop   token // what ended the phrase
}

func (ph *phrase) add(t token) {
	if ph != nil && ph.len < maxPhrase {
		ph.tokens[ph.len], ph.shape[ph.len] = t, byte(t.kind)
		ph.len++
	}
}

// A parser cuts a file into phrases, and holds the latest.
type parser struct {
	*source.File
	phrase
	caches              map[reflect.Type]any // for each type T, its *cache[T]
	braces, parentheses int                  // how many are open around the phrase
	exhausted           bool                 // the phrase reaches the end of the file
}

// nextStatement reads a statement that stands outside all blocks. It reports false at the end.
func (p *parser) nextStatement(s *scanner) bool {
	for !p.read(s) {
		if p.stop.kind != closeBrace || p.Stopped {
			return false
		}
		p.SyntaxErrorf(p.stop.Span, `this "}" closes no block`)
	}
	return true
}

// nextMember reads a statement of the block whose "{" is at an offset. It reports false after the "}".
func (p *parser) nextMember(s *scanner, brace int) bool {
	opener := source.Span{Start: brace, End: brace + 1}
	switch found := p.read(s); {
	case found && p.belongsOutside():
		p.SyntaxErrorf(p.tokens[0].Span, `this cannot stand inside a block; is a "}" missing above it?`).
			Note(opener, "this block is still open")
	case !found && p.stop.kind != closeBrace && !p.Stopped:
		p.SyntaxErrorf(p.stop.Span, `the file ends inside a block: it is cut short, or a "}" is missing`).
			Note(opener, "the block starts here")
	default:
		return found
	}
	p.Stopped = true
	return false
}

// belongsOutside reports whether the phrase is a statement that no block may hold.
func (p *parser) belongsOutside() bool {
	first := p.tokens[0].kind
	if first == wordInhibitory && p.len > 1 {
		first = p.tokens[1].kind
	}
	switch first {
	case wordNeuron, wordRule:
		return p.stop.kind == body
	case wordLet, wordOtherwise, wordInput:
		return p.len > 1 && p.tokens[1].kind.isName()
	}
	return false
}

// read reads the next statement, or else reports false with a "}" or the end of the text in p.stop.
func (p *parser) read(s *scanner) bool {
	for p.len = 0; !p.Stopped; {
		t := s.next()
		p.stop, p.exhausted = t, s.at == len(p.Text)
		switch {
		case !t.kind.endsStatement():
		case p.len > 0:
			if t.kind == closeBrace {
				s.at = t.Start
			}
			return true
		case t.kind == closeBrace || t.kind == endOfText:
			return false
		default:
			continue
		}
		switch {
		case t.kind == body:
			p.add(t)
			return true
		case p.braces > 0 || p.len == 0 || !p.tokens[0].kind.takesItems():
			p.add(t)
		case p.len == 1:
			p.add(token{items, t.Span})
		default:
			p.tokens[1].End = t.End
		}
	}
	return false
}

func (k kind) takesItems() bool {
	return k == wordInput || k == wordOutput || k == wordClasses || k == wordOutcomes
}

// nextItem reads up to a comma of a list. It reports false at the end, where a comma may stand.
func (p *parser) nextItem(s *scanner) bool {
	p.readUntil(comma, s)
	return !p.Stopped && (p.len > 0 || p.stop.kind == comma)
}

func (p *parser) readUntil(stop kind, s *scanner) {
	for p.len = 0; ; p.add(p.stop) {
		p.stop = s.next()
		if p.stop.kind == endOfText || p.stop.kind == stop && s.brackets == 0 {
			return
		}
	}
}

// nextTerm reads a term of a run. It reports false at the end.
func (p *parser) nextTerm(s *scanner) bool {
	p.len = 0
	found := s.term(&p.phrase)
	p.stop = tokenAt(endOfText, s.at, s.at)
	return found && !p.Stopped
}
