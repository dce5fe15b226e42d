package dsl

import (
	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// maxSpliced is how many entries a file may copy from one vector into another.
const maxSpliced = 1 << 24

// vector reads a list of sources, into which vectors are spliced.
func (c *checker) vector(list *syntax.List[syntax.Expression], bytes bool) value {
	if list.Empty() {
		c.Errorf(list.At, "a vector may not be empty")
	}
	var entries []ir.Ref
	sound := true
	for e := range list.All() {
		ref := c.share(c.expression(e), e.At)
		inner, isVector := c.asVector(ref)
		switch {
		case !isVector:
			entries, sound = append(entries, ref), sound && ref != broken
		case !bytes && sound && entries == nil && list.Ends(e.At):
			return value{ref: ref}
		default:
			spliced := c.splice(ref, inner, e.At)
			entries, sound = append(entries, spliced...), sound && spliced != nil
		}
	}
	if !sound || entries == nil {
		return value{ref: broken}
	}
	return value{expr: ir.Vector{Entries: entries, Bytes: bytes}}
}

// splice returns sources for the entries of a vector, or nil after an error.
func (c *checker) splice(ref ir.Ref, vector ir.Vector, at source.Span) []ir.Ref {
	cost := len(vector.Entries)
	if vector.Bytes {
		cost *= 16 // each entry needs a definition
	}
	switch {
	case !c.copyEntries(cost, at):
		return nil
	case !vector.Bytes:
		return vector.Entries
	case c.net.Defs[ref].Name == "":
		c.Errorf(at, "name this vector with let, to use it inside another")
		return nil
	}
	entries := make([]ir.Ref, len(vector.Entries))
	for i := range entries {
		entries[i] = c.share(value{expr: ir.Entry{Vector: ref, Index: i}}, at)
	}
	return entries
}

// copyEntries keeps a few lines from doubling a vector until memory runs out.
func (c *checker) copyEntries(n int, at source.Span) (ok bool) {
	if c.spliced += n; c.spliced > maxSpliced {
		c.Refusef(at, "a file copies at most %d entries from vectors into other vectors", maxSpliced)
	}
	return c.spliced <= maxSpliced
}
