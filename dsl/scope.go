package dsl

import (
	"maps"
	"slices"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// broken stands for a source whose error has been reported, so that its uses add no more.
const broken ir.Ref = -2

// A symbol is what the name of an input, an array or a let stands for.
type symbol struct {
	mention
	ref   ir.Ref         // for an array, its first element
	array int            // an array's length
	whole ir.Ref         // an array as a vector, once it has been used as one
	codes map[string]int // a categorical input's categories
}

// A scope holds the names of sources and vectors.
type scope struct {
	symbols map[string]*symbol
	unknown map[string][]*source.Report

	anyCategorical bool // of the inputs

	// In a file of rules alone, the inputs are inferred: see [checker.inferInputs].
	inferred bool
	gapOf    map[int]int
}

func newScope() scope {
	return scope{symbols: map[string]*symbol{}, unknown: map[string][]*source.Report{}}
}

func (c *checker) declare(s *symbol) bool {
	if earlier := c.symbols[s.name]; earlier != nil {
		c.redeclared(source.Cite(s.name), s.at, earlier.at)
		return false
	}
	c.symbols[s.name] = s
	return true
}

func (c *checker) redeclared(what string, at, earlier source.Span) {
	c.Errorf(at, "%s is declared twice", what).Note(earlier, "the earlier declaration is here")
}

// lookUp returns nil for an unknown name. Only its first few uses are reported, to leave room for other errors.
func (c *checker) lookUp(n *syntax.Name) *symbol {
	const usesShown = 5
	s := c.symbols[n.Text]
	if s == nil {
		if uses := c.unknown[n.Text]; len(uses) < usesShown {
			c.unknown[n.Text] = append(uses, c.Errorf(n.At, "unknown name %s", source.Cite(n.Text)))
		}
	}
	return s
}

// explainUnknown completes the errors about unknown names, now that all declarations have been seen.
func (c *checker) explainUnknown() {
	if c.Lenient || len(c.unknown) == 0 {
		return
	}
	known := slices.Sorted(maps.Keys(c.symbols))
	for name, uses := range c.unknown {
		later, hint := c.symbols[name], source.Suggest(name, known)
		if c.isClass(name) {
			hint = "; it is a class, and a synapse reads only inputs and lets"
		}
		for _, use := range uses {
			if later == nil {
				use.Message += hint
				continue
			}
			use.Message = source.Cite(name) + " is used before it is declared"
			use.Note(later.at, "it is declared here")
		}
	}
}

// reference resolves a name with its index, if it has one. The result may be a vector.
func (c *checker) reference(r *syntax.Reference) value {
	at := r.Name.At
	s := c.lookUp(&r.Name)
	switch {
	case s == nil || s.ref == broken:
	case s.codes != nil:
		return c.indicator(r, s)
	case r.Category != nil:
		c.Errorf(at, "%s has no categories", source.Cite(s.name)).Note(s.at, "it is declared here")
	case r.Index == nil && s.array > 0:
		return value{ref: c.wholeArray(s, at)}
	case r.Index == nil:
		return value{ref: s.ref}
	case s.array > 0:
		return value{ref: s.ref + ir.Ref(c.whole(r.Index, 0, s.array-1, "the index"))}
	default:
		if vector, ok := c.net.Defs[s.ref].Expr.(ir.Vector); ok {
			return value{expr: ir.Entry{Vector: s.ref, Index: c.whole(r.Index, 0, len(vector.Entries)-1, "the index")}}
		}
		c.Errorf(at, "%s is a number, and has no entries", source.Cite(s.name)).Note(s.at, "it is declared here")
	}
	return value{ref: broken}
}

func (c *checker) indicator(r *syntax.Reference, s *symbol) value {
	switch {
	case r.Category != nil:
		if code, ok := c.category(r.Category, s); ok {
			return value{expr: ir.Indicator{Input: int(s.ref), Code: code}}
		}
	case r.Index != nil:
		c.numberAsCategory(r.Index.At, s)
	default:
		in := c.net.Inputs[s.ref]
		example := in.Category(min(1, len(in.Categories)))
		c.Errorf(r.Name.At, "%s is categorical, not a number; %[2]s[%[3]s] is 1 for that category and else 0, and %[2]s in (%[3]s) tests for it",
			source.Cite(s.name), spell(s.name), spell(example))
	}
	return value{ref: broken}
}

func (c *checker) numberAsCategory(at source.Span, s *symbol) {
	c.Errorf(at, "%s takes the name of a category; one that looks like a number is written in quotes", source.Cite(s.name))
}

func (c *checker) category(n *syntax.Name, s *symbol) (code int, ok bool) {
	if code, ok = s.codes[n.Text]; !ok && !c.Lenient {
		in := &c.net.Inputs[s.ref]
		c.Errorf(n.At, "%s has no category %s%s", source.Cite(s.name), source.Cite(n.Text),
			source.Suggest(n.Text, append(slices.Clip(in.Categories), in.Category(0)))).Note(s.at, "its categories are listed here")
	}
	return code, ok
}

func (c *checker) wholeArray(s *symbol, at source.Span) ir.Ref {
	if s.whole == 0 {
		entries := make([]ir.Ref, s.array)
		for i := range entries {
			entries[i] = s.ref + ir.Ref(i)
		}
		s.whole = c.share(value{expr: ir.Vector{Entries: entries}}, at)
	}
	return s.whole
}

func (c *checker) let(keyword source.Span, l *syntax.Let) {
	pos, m := c.Pos(keyword.Start), mentionOf(&l.Name)
	if m.name == "" {
		c.Errorf(m.at, "a let needs a name that is not empty")
	}
	v := c.expression(&l.Value)
	if v.expr == nil && v.ref != broken {
		v.expr = ir.Linear{Terms: []ir.Term{{Coefficient: 1, Source: v.ref}}}
		if vector, ok := c.net.Defs[v.ref].Expr.(ir.Vector); ok {
			v.expr = vector
			c.copyEntries(len(vector.Entries), m.at)
		}
	}
	name := m.name
	if adopted := c.symbols[name]; adopted != nil && adopted.at == (source.Span{}) {
		delete(c.symbols, name) // the file's own name hides the net's
		name += "\x00"
	}
	if v.expr != nil {
		v.ref = c.define(ir.Def{Name: name, Pos: pos, Expr: v.expr})
	}
	c.declare(&symbol{mention: m, ref: v.ref})
}

// adopt starts from the sources and classes of a net that stands in no file. It leaves that net alone.
func (c *checker) adopt(net *ir.Net) {
	c.net = net.Clone()
	c.net.Rules, c.net.RuleClasses = nil, slices.Clip(net.RuleClasses)
	c.anyCategorical = slices.ContainsFunc(net.Inputs, ir.Input.Categorical)
	for _, class := range net.Classes() {
		c.declareClass(mention{name: class})
	}
	for r, def := range net.Defs {
		s := &symbol{mention: mention{name: def.Name}, ref: ir.Ref(r)}
		if r < len(net.Inputs) {
			s.name, s.codes = net.Inputs[r].Name, codesOf(&net.Inputs[r])
		} else if def.Name == "" {
			continue
		}
		c.symbols[s.name] = s
	}
	for _, array := range net.Arrays {
		c.symbols[array.Name] = &symbol{mention: mention{name: array.Name}, ref: ir.Ref(array.First), array: array.Len}
	}
}

// codesOf returns the code of each category, or nil for a numeric input.
func codesOf(in *ir.Input) map[string]int {
	if !in.Categorical() {
		return nil
	}
	codes := map[string]int{}
	for code := range len(in.Categories) + 1 {
		codes[in.Category(code)] = code
	}
	return codes
}
