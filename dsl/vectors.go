package dsl

import "github.com/lsnnc/lsnnc/ir"

// vector reads a list of sources, into which vectors are spliced.
func (c *checker) vector(list token, bytes bool, depth int) value {
	if c.isEmpty(list) {
		c.errorf(list, "a vector may not be empty")
	}
	var item phrase
	var entries []ir.Ref
	sound := true
	for s := within(c.text, list); c.nextItem(&s, &item); {
		ref := broken
		if e := c.expressions.parse(c.parser, &item); e != nil {
			ref = c.share(c.expression(&item, e, depth+1), item.tokens[0])
		}
		inner, isVector := c.asVector(ref)
		switch {
		case !isVector:
			entries, sound = append(entries, ref), sound && ref != broken
		case !bytes && sound && entries == nil && item.stop.kind == endOfText:
			return value{ref: ref}
		default:
			spliced := c.splice(ref, inner, item.whole())
			entries, sound = append(entries, spliced...), sound && spliced != nil
		}
	}
	if !sound || entries == nil {
		return value{ref: broken}
	}
	return value{expr: ir.Vector{Entries: entries, Bytes: bytes}}
}

// splice returns sources for the entries of a vector, or nil after an error.
func (c *checker) splice(ref ir.Ref, vector ir.Vector, at token) []ir.Ref {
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
		c.errorf(at, "name this vector with let, to use it inside another")
		return nil
	}
	entries := make([]ir.Ref, len(vector.Entries))
	for i := range entries {
		entries[i] = c.share(value{expr: ir.Entry{Vector: ref, Index: i}}, at)
	}
	return entries
}

// copyEntries keeps a few lines from doubling a vector until memory runs out.
func (c *checker) copyEntries(n int, at token) (ok bool) {
	if c.spliced += n; c.spliced > maxSpliced {
		c.refuse(at, "a file copies at most %d entries from vectors into other vectors", maxSpliced)
	}
	return c.spliced <= maxSpliced
}
