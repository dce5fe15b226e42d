package syntax

import (
	"iter"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
)

// folded is what the scanner gave the grammar as one token, to be parsed on demand as parts of type T.
type folded[T any] struct {
	node
	p     *parser
	cache *cache[T]
}

func (f *folded[T]) complete(p *parser, _ []token) {
	if f.p == nil {
		f.p, f.cache = p, cacheOf[T](p)
	}
}

// inside returns a scanner for what stands between a list's parentheses.
func (f *folded[T]) inside() scanner { return within(f.p.Text, f.At.Start+1, f.At.End-1) }

// each parses the items that are left in s.
func (c *cache[T]) each(p *parser, s *scanner, yield func(*T) bool) {
	for p.nextItem(s) && c.parse(p, yield) {
	}
}

// A List is "(" T { "," T } [ "," ] ")", or "()".
type List[T any] struct {
	folded[T]
	Written bool `parser:"@List"`
}

// All yields the items.
func (l *List[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		s := l.inside()
		l.p.parentheses++
		l.cache.each(l.p, &s, yield)
		l.p.parentheses--
	}
}

// Empty reports whether nothing stands between the parentheses.
func (l *List[T]) Empty() bool {
	s := l.inside()
	return s.plain().kind == endOfText
}

// Ends reports whether nothing follows an item, not even a comma.
func (l *List[T]) Ends(item source.Span) bool {
	s := within(l.p.Text, item.End, l.At.End-1)
	return s.plain().kind == endOfText
}

// Headed is a [List] whose first item is of another type than the rest.
type Headed[H, T any] struct {
	folded[T]
	Written bool `parser:"@List"`
}

// Head yields the first item.
func (l *Headed[H, T]) Head() iter.Seq[*H] {
	return func(yield func(*H) bool) {
		if s := l.inside(); l.p.nextItem(&s) {
			l.p.parentheses++
			cacheOf[H](l.p).parse(l.p, yield)
			l.p.parentheses--
		}
	}
}

// Tail yields the other items.
func (l *Headed[H, T]) Tail() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		if s := l.inside(); l.p.nextItem(&s) {
			l.cache.each(l.p, &s, yield)
		}
	}
}

// A Group is "(" T ")".
type Group[T any] struct {
	folded[T]
	Written bool `parser:"@List"`
}

// All yields the one T.
func (g *Group[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		s := g.inside()
		g.p.readUntil(endOfText, &s)
		g.p.parentheses++
		g.cache.parse(g.p, yield)
		g.p.parentheses--
	}
}

// Items are T { "," T }, to the end of a statement.
type Items[T any] struct {
	folded[T]
	Written bool `parser:"@Items"`
}

// All yields the items.
func (l *Items[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		s := within(l.p.Text, l.At.Start, l.At.End)
		l.cache.each(l.p, &s, yield)
	}
}

// Terms are a run of a sum's terms, each with a sign.
type Terms struct {
	folded[Term]
	Written bool `parser:"@Terms"`
}

// All yields the terms.
func (l *Terms) All() iter.Seq[*Term] {
	return func(yield func(*Term) bool) {
		for s := within(l.p.Text, l.At.Start, l.At.End); l.p.nextTerm(&s) && l.cache.parse(l.p, yield); {
		}
	}
}

// A Body is "{" { T } "}", with a line end or a ";" after each T.
type Body[T any] struct {
	folded[T]
	Written bool `parser:"@Body"`
}

// All yields the members.
func (b *Body[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		b.p.braces++
		for s := (scanner{text: b.p.Text, at: b.At.Start + 1}); b.p.nextMember(&s, b.At.Start) && b.cache.parse(b.p, yield); {
		}
		b.p.braces--
	}
}

func (l *List[T]) inspect(visit func(Node))  { inspectAll(l.All(), visit) }
func (g *Group[T]) inspect(visit func(Node)) { inspectAll(g.All(), visit) }
func (l *Items[T]) inspect(visit func(Node)) { inspectAll(l.All(), visit) }
func (l *Terms) inspect(visit func(Node))    { inspectAll(l.All(), visit) }
func (b *Body[T]) inspect(visit func(Node))  { inspectAll(b.All(), visit) }

func (l *Headed[H, T]) inspect(visit func(Node)) {
	inspectAll(l.Head(), visit)
	inspectAll(l.Tail(), visit)
}
