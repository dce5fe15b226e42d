package dsl

import (
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// classes is the namespace of the net's answers.
type classes struct {
	numberOf map[string]int
	declared []mention // in the order of their numbers

	answers       []mention // the class of each rule
	ruleNames     map[string]source.Span
	listed        []mention // by the classes statement
	outcomes      []mention
	fewestNeurons int
}

func newClasses() classes {
	return classes{numberOf: map[string]int{}, ruleNames: map[string]source.Span{}}
}

func (c *checker) isClass(name string) bool {
	_, ok := c.numberOf[name]
	return ok
}

func (c *checker) declareClass(m mention) {
	if c.isClass(m.name) {
		c.redeclared("the class "+source.Cite(m.name), m.at, c.declared[c.numberOf[m.name]].at)
	} else {
		c.numberOf[m.name] = len(c.declared)
	}
	c.declared = append(c.declared, m)
}

func (c *checker) neuron(b *syntax.Block) {
	class := mentionOf(b.Head.Class)
	if len(c.net.Neurons) == ir.MaxNeurons {
		c.Refusef(class.at, "a net has at most %d neurons", ir.MaxNeurons)
	}
	c.declareClass(class)
	c.recalls = append(c.recalls, recalled{at: class.at})
	block := c.block(b, 0)
	block.Name = class.name
	c.net.Neurons = append(c.net.Neurons, ir.Neuron{Block: block})
}

func (c *checker) rule(b *syntax.Block) {
	rule := ir.Rule{Block: c.block(b, 0)}
	if b.Head.Rule != nil {
		m := mentionOf(b.Head.Rule)
		if earlier, ok := c.ruleNames[m.name]; ok {
			c.redeclared("the rule "+source.Cite(m.name), m.at, earlier)
		} else if m.name == "" {
			c.Errorf(m.at, "a rule's name may not be empty")
		}
		rule.Name, c.ruleNames[m.name] = m.name, m.at
	}
	c.answers = append(c.answers, mentionOf(b.Head.Answer))
	c.net.Rules = append(doubled(c.net.Rules), rule)
}

func (c *checker) otherwise(keyword source.Span, class *syntax.Name) {
	if c.once("otherwise", keyword) {
		c.net.Otherwise = new(mentionOf(class).name)
	}
}

func (c *checker) classList(list *[]mention, what string, keyword source.Span, names *syntax.Items[syntax.Name]) {
	first := c.once(what, keyword)
	for name := range names.All() {
		if first && c.hasRoom(len(*list), what, name.At) {
			*list = append(*list, mentionOf(name))
		}
	}
}

// numberClasses declares the classes that have no neuron. Those that only rules give come last: as
// the classes statement lists them, then the outcomes, then in the order of the named rules.
func (c *checker) numberClasses() {
	if name := c.net.Otherwise; name != nil && !c.isClass(*name) {
		c.declareClass(mention{*name, c.seen["otherwise"]})
	}
	var named []mention
	for i, m := range c.answers {
		if c.net.Rules[i].Name != "" {
			named = append(named, m)
		}
	}
	given := map[string]bool{}
	for _, m := range slices.Concat(c.outcomes, named) {
		given[m.name] = true
	}
	stated := slices.Concat(c.listed, c.outcomes)
	for i, m := range append(stated, named...) {
		if !given[m.name] || c.isClass(m.name) || c.Stopped || !c.hasRoom(len(c.net.RuleClasses)+1, "outcomes", m.at) {
			continue
		}
		if i >= len(stated) && len(c.net.RuleClasses) < mostCompared && !c.Lenient {
			c.checkSpelling(m)
		}
		c.declareClass(m)
		c.net.RuleClasses = append(c.net.RuleClasses, m.name)
	}
}

// mostCompared bounds the work of comparing each new class with each other class.
const mostCompared = 1000

// checkSpelling refuses a new class that looks like a slip for another. Names that differ only in
// their digits, or by a prefix as in "unpaid", are meant to differ.
func (c *checker) checkSpelling(m mention) {
	var others []string
	for _, class := range c.declared[:min(len(c.declared), mostCompared)] {
		a, b := m.name, class.name
		if len(a) < len(b) {
			a, b = b, a
		}
		prefixed := len(a) >= len(b)+2 && strings.HasSuffix(a, b)
		if !prefixed && strings.Trim(a, "0123456789") != strings.Trim(b, "0123456789") {
			others = append(others, class.name)
		}
	}
	if meant, ok := source.Nearest(m.name, others); ok {
		c.Errorf(m.at, "unknown class %s; did you mean %s? If it is a new class, add the statement: outcomes %s",
			source.Cite(m.name), source.Cite(meant), spell(m.name))
	}
}

// class resolves a mention. An error ends with the hint, unless a known class is close.
func (c *checker) class(m mention, hint string) (number int, ok bool) {
	if number, ok = c.numberOf[m.name]; !ok && !c.Stopped && !c.Lenient {
		known := c.net.Classes()
		if _, near := source.Nearest(m.name, known); near {
			hint = ""
		}
		c.Errorf(m.at, "unknown class %s%s%s", source.Cite(m.name), source.Suggest(m.name, known), hint)
	}
	return number, ok
}

func (c *checker) resolveAnswers() {
	for i, m := range c.answers {
		c.net.Rules[i].Class, _ = c.class(m, "; only a rule with a name brings a new class, as in rule "+spell(m.name)+" NAME { … }")
	}
}
