package dsl

import (
	"maps"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// broken stands for a source whose error has been reported, so that its uses add no more.
const broken ir.Ref = -2

// A symbol is what the name of an input, an array or a let stands for.
type symbol struct {
	name  string
	at    token
	ref   ir.Ref         // for an array, its first element
	array int            // an array's length
	whole ir.Ref         // an array as a vector, once it has been used as one
	codes map[string]int // a categorical input's categories
}

// A scope holds the names of sources and vectors.
type scope struct {
	symbols map[string]*symbol
	unknown map[string][]*report
	onUse   func(token) // hears of each use of a name, and of each E neuron that uses all inputs
}

func newScope() scope {
	return scope{symbols: map[string]*symbol{}, unknown: map[string][]*report{}, onUse: func(token) {}}
}

func (c *checker) declare(s *symbol) bool {
	if earlier := c.symbols[s.name]; earlier != nil {
		c.redeclared(cite(s.name), s.at, earlier.at)
		return false
	}
	c.symbols[s.name] = s
	return true
}

func (c *checker) redeclared(what string, at, earlier token) {
	c.errorf(at, "%s is declared twice", what).note(earlier, "the earlier declaration is here")
}

// lookUp returns nil for an unknown name. Only its first few uses are reported, to leave room for other errors.
func (c *checker) lookUp(t token) *symbol {
	const usesShown = 5
	c.onUse(t)
	name := c.spelling(t)
	s := c.symbols[string(name)]
	if s == nil {
		if uses := c.unknown[string(name)]; len(uses) < usesShown {
			c.unknown[string(name)] = append(uses, c.errorf(t, "unknown name %s", cite(string(name))))
		}
	}
	return s
}

// explainUnknown completes the errors about unknown names, now that all declarations have been seen.
func (c *checker) explainUnknown() {
	if c.lenient || len(c.unknown) == 0 {
		return
	}
	known := slices.Sorted(maps.Keys(c.symbols))
	for name, uses := range c.unknown {
		later, hint := c.symbols[name], suggest(name, known)
		if _, isClass := c.numberOf[name]; isClass {
			hint = "; it is a class, and a synapse reads only inputs and lets"
		}
		for _, use := range uses {
			if later == nil {
				use.message += hint
				continue
			}
			use.message = cite(name) + " is used before it is declared"
			use.note(later.at, "it is declared here")
		}
	}
}

// reference resolves a name with its index, if it has one. The result may be a vector.
func (c *checker) reference(ph *phrase, r *reference) value {
	at := ph.at(r.Name.Text)
	s := c.lookUp(at)
	switch {
	case s == nil || s.ref == broken:
	case s.codes != nil:
		return c.indicator(ph, r, s)
	case r.Category != nil:
		c.errorf(at, "%s has no categories", cite(s.name)).note(s.at, "it is declared here")
	case r.Index == nil && s.array > 0:
		return value{ref: c.wholeArray(s, at)}
	case r.Index == nil:
		return value{ref: s.ref}
	case s.array > 0:
		return value{ref: s.ref + ir.Ref(c.whole(ph.at(r.Index), 0, s.array-1, "the index"))}
	default:
		if vector, ok := c.net.Defs[s.ref].Expr.(ir.Vector); ok {
			return value{expr: ir.Entry{Vector: s.ref, Index: c.whole(ph.at(r.Index), 0, len(vector.Entries)-1, "the index")}}
		}
		c.errorf(at, "%s is a number, and has no entries", cite(s.name)).note(s.at, "it is declared here")
	}
	return value{ref: broken}
}

func (c *checker) indicator(ph *phrase, r *reference, s *symbol) value {
	switch {
	case r.Category != nil:
		if code, ok := c.category(ph.at(r.Category.Text), s); ok {
			return value{expr: ir.Indicator{Input: int(s.ref), Code: code}}
		}
	case r.Index != nil:
		c.errorf(ph.at(r.Index), "%s takes the name of a category; one that looks like a number is written in quotes", cite(s.name))
	default:
		in := c.net.Inputs[s.ref]
		example := in.Category(min(1, len(in.Categories)))
		c.errorf(ph.at(r.Name.Text), "%s is categorical, not a number; %s[%s] is 1 for that category and else 0",
			cite(s.name), shorten(quote(s.name)), shorten(quote(example)))
	}
	return value{ref: broken}
}

func (c *checker) category(at token, s *symbol) (code int, ok bool) {
	name := c.spelling(at)
	if code, ok = s.codes[string(name)]; !ok && !c.lenient {
		c.errorf(at, "%s has no category %s%s", cite(s.name), cite(string(name)),
			suggest(string(name), append(slices.Clip(c.net.Inputs[s.ref].Categories), ir.OtherCategory))).note(s.at, "its categories are listed here")
	}
	return code, ok
}

func (c *checker) wholeArray(s *symbol, at token) ir.Ref {
	if s.whole == 0 {
		entries := make([]ir.Ref, s.array)
		for i := range entries {
			entries[i] = s.ref + ir.Ref(i)
		}
		s.whole = c.share(value{expr: ir.Vector{Entries: entries}}, at)
	}
	return s.whole
}

func (c *checker) let(ph *phrase, l *let) {
	pos := c.pos(ph.tokens[0].start)
	name, at := c.nameOf(ph, &l.Name)
	if name == "" {
		c.errorf(at, "a let needs a name that is not empty")
	}
	v := c.expression(ph, &l.Value, 0)
	if v.expr == nil && v.ref != broken {
		v.expr = ir.Linear{Terms: []ir.Term{{Coefficient: 1, Source: v.ref}}}
		if vector, ok := c.net.Defs[v.ref].Expr.(ir.Vector); ok {
			v.expr = vector
			c.copyEntries(len(vector.Entries), at)
		}
	}
	if v.expr != nil {
		v.ref = c.define(ir.Def{Name: name, Pos: pos, Expr: v.expr})
	}
	c.declare(&symbol{name: name, at: at, ref: v.ref})
}
