package dsl

import (
	"iter"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// Parse reads a net and checks it. The name appears only in errors, which are [Diagnostics].
// The net passes [ir.Net.Verify], and its blocks, synapses and definitions have their places.
func Parse(name string, src []byte) (*ir.Net, error) {
	f, err := newFile(name, src)
	if err != nil {
		return nil, err
	}
	return parseFile(f)
}

func parseFile(f *source.File) (*ir.Net, error) {
	c := newChecker(f)
	c.statements(syntax.Net(f))
	c.finish()
	if err := c.verify(); err != nil {
		return nil, err
	}
	return c.net, nil
}

// A checker gives meaning to a file's syntax: it resolves names, and builds the net.
type checker struct {
	*source.File
	net *ir.Net
	scope
	sources
	classes
	readouts

	open        [ir.MaxDepth]ir.Block // room to collect the members of each open block
	afterInputs *source.Span          // the first statement that follows the inputs
}

func newChecker(f *source.File) *checker {
	return &checker{File: f, net: ir.New(nil), scope: newScope(), sources: newSources(), classes: newClasses(), readouts: newReadouts()}
}

// A mention is a name at a place.
type mention struct {
	name string
	at   source.Span
}

// mentionOf copies a name, so that a net does not keep its whole file in memory.
func mentionOf(n *syntax.Name) mention { return mention{strings.Clone(n.Text), n.At} }

// word spans the keyword that starts a node.
func (c *checker) word(n syntax.Node) source.Span { return syntax.FirstWord(c.File, n) }

// verify returns the errors found, or else the faults that only the whole net shows.
func (c *checker) verify() error {
	if err := errorsOf(c.File); err != nil {
		return err
	}
	for _, fault := range c.net.Faults() {
		if !c.Stopped {
			c.Errorf(syntax.WordAt(c.File, fault.Pos), "%s", fault.Message)
		}
	}
	return errorsOf(c.File)
}

// netOrRules reads a file that may lack a version, inputs and neurons, if it has rules.
func (c *checker) netOrRules() {
	c.statements(syntax.NetOrRules(c.File))
	if len(c.net.Rules) == 0 || len(c.listed) > 0 {
		c.finish()
	} else {
		c.numberClasses()
	}
}

func (c *checker) statements(all iter.Seq[*syntax.Statement]) {
	for s := range all {
		if s.Inputs == nil && c.afterInputs == nil {
			c.afterInputs = new(c.word(s))
		}
		c.statement(s)
	}
}

func (c *checker) statement(s *syntax.Statement) {
	switch keyword := c.word(s); {
	case s.Version != nil:
		c.Errorf(s.At, "the version stands once, as the first statement")
	case s.Inputs != nil:
		c.declareInputs(keyword, s.Inputs)
	case s.Missing != nil:
		c.gaps(keyword, s.Missing)
	case s.Let != nil:
		c.let(keyword, s.Let)
	case s.Block != nil:
		c.root(s.Block)
	case s.Otherwise != nil:
		c.otherwise(keyword, s.Otherwise)
	case s.Classes != nil:
		c.classList(&c.listed, "classes", keyword, s.Classes)
	case s.Outcomes != nil:
		c.classList(&c.outcomes, "outcomes", keyword, s.Outcomes)
	case s.Neurons != nil:
		c.once("neurons", keyword)
		c.fewestNeurons = c.whole(s.Neurons, 0, ir.MaxNeurons, "the number of neurons")
	case s.Table != nil:
		c.table(keyword, s.Table)
	case s.Trained != nil:
		c.provenance(keyword, s.Trained)
	case s.Probabilities != nil:
		c.probabilities(keyword, s.Probabilities)
	case s.Membership != nil:
		c.membership(keyword, s.Membership)
	case s.Outputs != nil:
		c.declareOutputs(s.Outputs)
	case s.Image != nil:
		c.image(s.At, s.Image)
	default:
		panic("dsl: unknown statement")
	}
}

// finish checks what may refer to later statements.
func (c *checker) finish() {
	c.numberClasses()
	c.explainUnknown()
	if c.Malformed() {
		return
	}
	if len(c.net.Inputs) == 0 && len(c.net.Neurons)+len(c.net.Rules) > 0 && len(c.symbols) == 0 {
		c.Errorf(*c.afterInputs, `the net has no inputs; declare them after the version, as in "input x, y"`)
	}
	if c.hasAllClasses() {
		c.resolveAnswers()
		c.finishReadouts()
	}
}
