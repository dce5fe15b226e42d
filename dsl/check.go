package dsl

import (
	"bytes"

	"github.com/lsnnc/lsnnc/ir"
)

// version is the format that this package reads and writes.
const version = "1"

// Parse reads a net and checks it. The name appears only in errors, which are [Diagnostics].
// The net passes [ir.Net.Verify], and its blocks, synapses and definitions have their places.
func Parse(name string, src []byte) (*ir.Net, error) {
	f, err := newFile(name, src)
	if err != nil {
		return nil, err
	}
	return parseFile(f)
}

func parseFile(f *file) (*ir.Net, error) {
	c := newChecker(f)
	c.wholeNet()
	if err := c.verify(); err != nil {
		return nil, err
	}
	return c.net, nil
}

// A checker gives meaning to the trees of a parser: it resolves names, and builds the net.
type checker struct {
	*parser
	net *ir.Net
	scope
	sources
	classes
	readouts

	stack       [ir.MaxDepth]ir.Block // room to collect the members of each open block
	afterInputs *token                // the first statement that follows the inputs
}

func newChecker(f *file) *checker {
	return &checker{parser: newParser(f), net: ir.New(nil), scope: newScope(), sources: newSources(), classes: newClasses(), readouts: newReadouts()}
}

// verify returns the errors found, or else the faults that only the whole net shows.
func (c *checker) verify() error {
	if err := c.err(); err != nil {
		return err
	}
	for _, fault := range c.net.Faults() {
		if !c.stopped {
			c.errorf(c.tokenAt(fault.Pos), "%s", fault.Message)
		}
	}
	return c.err()
}

func (c *checker) wholeNet() {
	if c.version() {
		c.body()
		c.finish()
	}
}

// netOrRules reads a file that may lack a version, inputs and neurons, if it has rules.
func (c *checker) netOrRules() {
	if !firstKind(c.text).startsRules() && !c.version() {
		return
	}
	c.body()
	if len(c.net.Rules) == 0 || len(c.promised) > 0 {
		c.finish()
	}
}

func (k kind) startsRules() bool { return k == wordRule || k == wordInhibitory || k == wordLet }

// firstKind is the kind of the first token of a text's first statement.
func firstKind(text []byte) kind {
	for s := (scanner{text: text}); ; {
		if t := s.plain(); t.kind != lineEnd && t.kind != semicolon {
			return t.kind
		}
	}
}

// version reads the first statement. Without the right one, nothing else can be trusted.
func (c *checker) version() bool {
	var ph phrase
	if !c.read(&ph, true) && ph.stop.kind == endOfText {
		c.syntaxError(ph.stop, `the file is empty; a net starts with "lnn %s"`, version)
		return false
	}
	if ph.len == 0 {
		ph.add(ph.stop)
	}
	first, number := ph.tokens[0], ph.tokens[1]
	switch {
	case first.kind != wordLnn:
		c.syntaxError(first, `%s: a net starts with "lnn %s"`, c.foreign(first), version)
	case ph.len > 1 && number.kind == numeral && string(c.bytes(number)) != version:
		c.syntaxError(number, "the file has format version %s, but this lsnnc reads only version %s; a newer lsnnc may read it",
			shorten(string(c.bytes(number))), version)
	default:
		return c.statements.parse(c.parser, &ph) != nil
	}
	return false
}

// foreign says what a file is that does not start with a version.
func (c *checker) foreign(first token) string {
	switch start := c.text[:min(len(c.text), 4096)]; {
	case first.kind.isReserved() && lex(c.text, first.end).kind != comma && lex(c.text, first.end).kind != semicolon:
		return "the version is missing"
	case bytes.IndexByte(start, 0) >= 0:
		return "this is not a net, nor UTF-8 text"
	case bytes.ContainsAny(start, ",;\t") && !bytes.ContainsAny(start, "{}"):
		return "this looks like a table of data, not a net"
	}
	return "this is not a net"
}

// body reads statements to the end of the file.
func (c *checker) body() {
	var ph phrase
	for c.nextStatement(&ph) {
		s := c.statements.parse(c.parser, &ph)
		if s == nil {
			c.skipMembers(&ph)
			continue
		}
		if s.Inputs == nil && c.afterInputs == nil {
			c.afterInputs = new(ph.tokens[0])
		}
		c.statement(&ph, s)
	}
}

func (c *checker) statement(ph *phrase, s *statement) {
	switch {
	case s.Version != nil:
		c.errorf(ph.whole(), "the version stands once, as the first statement")
	case s.Inputs != nil:
		c.declareInputs(ph.tokens[0], ph.at(s.Inputs))
	case s.Let != nil:
		c.let(ph, s.Let)
	case s.Block != nil:
		c.root(ph, s.Block)
	case s.Otherwise != nil:
		c.otherwise(ph, s.Otherwise)
	case s.Classes != nil:
		c.promise(ph.tokens[0], ph.at(s.Classes))
	case s.Table:
		c.table(ph.tokens[0])
	case s.Probabilities:
		c.probabilities(ph.tokens[0])
	case s.Membership != nil:
		c.membership(ph, s.Membership)
	case s.Outputs != nil:
		c.declareOutputs(ph.at(s.Outputs))
	case s.Image != nil:
		c.image(ph, s.Image)
	}
}

// finish checks what may refer to later statements.
func (c *checker) finish() {
	c.explainUnknown()
	if c.stopped || len(c.syntax) > 0 {
		return
	}
	end := token{endOfText, len(c.text), len(c.text)}
	if len(c.net.Inputs) == 0 && len(c.net.Neurons) > 0 && len(c.symbols) == 0 {
		c.errorf(*c.afterInputs, `the net has no inputs; declare them after the version, as in "input x, y"`)
	}
	if c.hasAllClasses(end) {
		for i, m := range c.ruleClasses {
			c.net.Rules[i].Class, _ = c.class(m)
		}
		c.finishReadouts()
	}
}
