package dsl

import (
	"github.com/lsnnc/lsnnc/ir"
)

// A mention is a use of a class's name, which may come before the class does.
type mention struct {
	name string
	at   token
}

// classes is the namespace of the net's answers.
type classes struct {
	numberOf    map[string]int
	declared    []mention // the neurons, then the otherwise class
	ruleClasses []mention // one for each rule
	promised    []mention // by the classes statement
}

func newClasses() classes { return classes{numberOf: map[string]int{}} }

func (c *checker) declareClass(name string, at token) {
	if earlier, ok := c.numberOf[name]; ok {
		c.redeclared("the class "+cite(name), at, c.declared[earlier].at)
	} else {
		c.numberOf[name] = len(c.declared)
	}
	c.declared = append(c.declared, mention{name, at})
}

func (c *checker) neuron(ph *phrase, h *header) {
	name, at := c.nameOf(ph, h.Class)
	if len(c.net.Neurons) == ir.MaxNeurons {
		c.refuse(at, "a net has at most %d neurons", ir.MaxNeurons)
	}
	if otherwise, ok := c.seen["otherwise"]; ok {
		c.errorf(h.keyword(ph), "the neurons come before otherwise").note(otherwise, "move this to the end")
	}
	c.declareClass(name, at)
	c.recalls = append(c.recalls, recalled{at: at})
	block := c.block(ph, h, 0)
	block.Name = name
	c.net.Neurons = append(c.net.Neurons, ir.Neuron{Block: block})
}

func (c *checker) otherwise(ph *phrase, class *name) {
	name, at := c.nameOf(ph, class)
	if c.once("otherwise", ph.tokens[0]) {
		c.declareClass(name, at)
		c.net.Otherwise = &name
	}
}

func (c *checker) promise(keyword, items token) {
	first := c.once("classes", keyword)
	c.eachName(items, func(name string, at token) {
		if first && c.hasRoom(len(c.promised), "classes", at) {
			c.promised = append(c.promised, mention{name, at})
		}
	})
}

// class resolves a mention.
func (c *checker) class(m mention) (number int, ok bool) {
	if number, ok = c.numberOf[m.name]; !ok && !c.stopped && !c.lenient {
		c.errorf(m.at, "unknown class %s%s", cite(m.name), suggest(m.name, c.net.Classes()))
	}
	return number, ok
}

// hasAllClasses checks the classes statement. It reports false if the file seems to be cut short.
func (c *checker) hasAllClasses(end token) bool {
	if len(c.net.Neurons) == 0 {
		c.incomplete(end, "the file ends without a neuron: is it cut short?")
		return false
	}
	previous, present := -1, len(c.promised)
	for present > 0 && !c.isDeclared(c.promised[present-1]) {
		present--
	}
	for i, m := range c.promised {
		number, ok := c.numberOf[m.name]
		switch {
		case c.stopped:
		case i == present:
			c.incomplete(end, "the file ends without the class %s: is it cut short?", cite(m.name)).
				note(m.at, "it is listed here; if it was removed on purpose, remove it here too")
			return false
		case !ok:
			c.errorf(m.at, "the class %s is listed, but the net does not have it", cite(m.name))
		case number <= previous:
			c.errorf(m.at, "classes are listed once each, in the order of their neurons")
		default:
			previous = number
		}
	}
	return true
}

func (c *checker) isDeclared(m mention) bool {
	_, ok := c.numberOf[m.name]
	return ok
}
