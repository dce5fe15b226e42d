package dsl

import (
	"slices"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
)

// hasAllClasses checks the classes statement. It reports false if the file seems to be cut short.
func (c *checker) hasAllClasses() bool {
	switch neurons := len(c.net.Neurons); {
	case neurons < c.fewestNeurons:
		c.Incompletef(c.End(), "the file ends after %d of its %d neurons: is it cut short?", neurons, c.fewestNeurons).
			Note(c.seen["neurons"], "they are counted here; if one was removed on purpose, change this too")
		return false
	case neurons == 0 && len(c.net.Rules) == 0:
		c.Incompletef(c.End(), "the file ends without a neuron or a rule: is it cut short?")
		return false
	case neurons == 0 && c.net.Otherwise == nil:
		c.Incompletef(c.End(), `the file ends without a neuron, or an "otherwise CLASS" for rows that no rule takes: is it cut short?`)
		return false
	}
	previous, present := -1, len(c.listed)
	for present > 0 && !c.isClass(c.listed[present-1].name) {
		present--
	}
	for i, m := range c.listed {
		number, ok := c.numberOf[m.name]
		switch {
		case c.Stopped:
		case i == present || !ok && c.lackNeurons(c.listed[i:present]):
			c.Incompletef(c.End(), "the file ends without the class %s: is it cut short?", source.Cite(m.name)).
				Note(m.at, "it is listed here; if it was removed on purpose, remove it here too")
			return false
		case !ok:
			c.Errorf(m.at, "the class %s is listed, but the net does not have it", source.Cite(m.name))
		case number <= previous:
			c.Errorf(m.at, "classes are listed once each, in the order of their neurons")
		default:
			previous = number
		}
	}
	return true
}

// lackNeurons reports whether none of the classes has a neuron.
func (c *checker) lackNeurons(classes []mention) bool {
	return !slices.ContainsFunc(classes, func(m mention) bool {
		number, ok := c.numberOf[m.name]
		return ok && number < len(c.net.Neurons)
	})
}
