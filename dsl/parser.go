package dsl

// maxPhrase is more tokens than any phrase of the grammar has, so a phrase that is cut to this
// length still holds its first error.
const maxPhrase = 28

// A phrase is the tokens of a statement, of an item of a list, or of a term of a sum.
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

// at returns the token that a leaf of the phrase's tree stands for.
func (ph *phrase) at(l leaf) token { return ph.tokens[l.Pos.Offset] }

// whole spans the phrase, which is not empty.
func (ph *phrase) whole() token { return span(ph.tokens[0], ph.tokens[ph.len-1]) }

// opens reports whether the phrase is followed by members.
func (ph *phrase) opens() bool { return ph.stop.kind == openBrace }

func span(first, last token) token { return token{first.kind, first.start, last.end} }

// A parser cuts a file into phrases, as its caller asks for them. No tree of the whole file is
// ever held. It knows nothing of what names mean.
type parser struct {
	*reporter
	scanner scanner

	statements         production[statement]
	inputs             production[input]
	members            production[member]
	expressions        production[expression]
	metricArguments    production[metricArguments]
	coordinates        production[coordinate]
	knots              production[knot]
	pairs              production[pair]
	terms              production[term]
	references         production[reference]
	names              production[name]
	numbers            production[number]
	tableMembers       production[tableMember]
	probabilityMembers production[probabilityMember]
}

func newParser(f *file) *parser {
	return &parser{reporter: &reporter{file: f}, scanner: scanner{text: f.text}}
}

// nextStatement reads a statement that stands outside all blocks. It reports false at the end.
func (p *parser) nextStatement(ph *phrase) bool {
	for !p.read(ph, true) {
		if ph.stop.kind != closeBrace || p.stopped {
			return false
		}
		p.syntaxError(ph.stop, `this "}" closes no block`)
	}
	return true
}

// nextMember reads a statement of the block that opener began. It reports false after the "}".
func (p *parser) nextMember(ph *phrase, opener token) bool {
	if p.read(ph, false) {
		return true
	}
	if ph.stop.kind != closeBrace && !p.stopped {
		p.syntaxError(ph.stop, `the file ends inside a block: it is cut short, or a "}" is missing`).
			note(opener, "the block starts here")
		p.stopped = true
	}
	return false
}

// read reads the next statement, or else reports false with a "}" or the end of the text in ph.stop.
func (p *parser) read(ph *phrase, outermost bool) bool {
	ph.len = 0
	for !p.stopped {
		t := p.scanner.next()
		if t.kind.endsStatement() {
			ph.stop = t
			if ph.len > 0 {
				if t.kind == closeBrace {
					p.scanner.at = t.start
				}
				return true
			}
			if t.kind == closeBrace || t.kind == endOfText {
				break
			}
			continue
		}
		if outermost && t.kind != openBrace && takesItems(ph) {
			if ph.len == 1 {
				ph.add(token{items, t.start, t.end})
			}
			ph.tokens[1].end = t.end
			continue
		}
		ph.add(t)
		if t.kind == openBrace {
			ph.stop = t
			return true
		}
	}
	return false
}

func takesItems(ph *phrase) bool {
	first := ph.tokens[0].kind
	return ph.len > 0 && (first == wordInput || first == wordOutput || first == wordClasses)
}

// skipMembers passes over the members of a statement, if it has any, and returns its whole extent.
func (p *parser) skipMembers(ph *phrase) token {
	if !ph.opens() {
		return ph.whole()
	}
	var inner phrase
	for depth := 1; depth > 0 && !p.stopped; {
		if !p.nextMember(&inner, ph.whole()) {
			depth--
		} else if inner.opens() {
			depth++
		}
	}
	return span(ph.tokens[0], inner.stop)
}

// countMembers looks ahead to the end of the open block.
func (p *parser) countMembers() (plain, blocks int) {
	ahead := newParser(p.file)
	ahead.scanner = p.scanner
	for ph := new(phrase); ahead.read(ph, false); ahead.skipMembers(ph) {
		if ph.opens() {
			blocks++
		} else {
			plain++
		}
	}
	return plain, blocks
}

// countTerms looks ahead to the end of a run.
func countTerms(run scanner) (n int) {
	for run.term(nil) {
		n++
	}
	return n
}

// nextItem reads up to a comma of a list. It reports false at the end, where a comma may stand.
func (p *parser) nextItem(s *scanner, ph *phrase) bool {
	p.readUntil(comma, s, ph)
	return !p.stopped && (ph.len > 0 || ph.stop.kind == comma)
}

// contents reads all that a list holds as one phrase.
func (p *parser) contents(list token, ph *phrase) {
	s := within(p.text, list)
	p.readUntil(endOfText, &s, ph)
}

func (p *parser) readUntil(stop kind, s *scanner, ph *phrase) {
	for ph.len = 0; ; ph.add(ph.stop) {
		ph.stop = s.next()
		if ph.stop.kind == endOfText || ph.stop.kind == stop && s.brackets == 0 {
			return
		}
	}
}

// nextTerm reads a term of a run. It reports false at the end.
func (p *parser) nextTerm(s *scanner, ph *phrase) bool {
	ph.len = 0
	found := s.term(ph)
	ph.stop = token{endOfText, s.at, s.at}
	return found && !p.stopped
}
