package dsl

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/ir"
)

// sources finds the unnamed definition that an expression already has.
type sources struct {
	seed       maphash.Seed
	byHash     map[uint64]ir.Ref // a collision takes the next free hash
	key, other []byte
	spliced    int

	termBuffer  []ir.Term
	pointBuffer []ir.Interval
}

func newSources() sources { return sources{seed: maphash.MakeSeed(), byHash: map[uint64]ir.Ref{}} }

// share returns the definition of a value, so that equal sources are computed once.
func (c *checker) share(v value, at source.Span) ir.Ref {
	if v.expr == nil {
		return v.ref
	}
	if sum, ok := v.expr.(ir.Linear); ok && len(sum.Terms) > ir.MaxInputs {
		return c.define(ir.Def{Pos: c.Pos(at.Start), Expr: sum}) // its key would be as large as itself
	}
	c.key = appendKey(c.key[:0], v.expr)
	for hash := maphash.Bytes(c.seed, c.key); ; hash++ {
		ref, taken := c.byHash[hash]
		if !taken {
			ref = c.define(ir.Def{Pos: c.Pos(at.Start), Expr: v.expr})
			c.byHash[hash] = ref
			return ref
		}
		if c.other = appendKey(c.other[:0], c.net.Defs[ref].Expr); bytes.Equal(c.key, c.other) {
			return ref
		}
	}
}

func (c *checker) define(def ir.Def) ir.Ref {
	c.net.Defs = append(doubled(c.net.Defs), def)
	return ir.Ref(len(c.net.Defs) - 1)
}

// doubled makes room for one more element. Left to itself, append grows a long slice in small
// steps, which leave four times its size in garbage.
func doubled[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return slices.Grow(s, len(s))
}

// appendKey encodes an expression so that only equal ones have equal keys.
func appendKey(key []byte, expr ir.Expr) []byte {
	word := func(x uint64) { key = binary.LittleEndian.AppendUint64(key, x) }
	floats := func(a, b float64) { word(math.Float64bits(a)); word(math.Float64bits(b)) }
	switch e := expr.(type) {
	case ir.Indicator:
		key = append(key, 'i')
		floats(float64(e.Input), float64(e.Code))
	case ir.Member:
		key = append(key, 'M')
		word(uint64(e.Input))
		for _, code := range e.Codes {
			word(uint64(code))
		}
	case ir.Missing:
		key = append(key, 'g')
		word(uint64(e.Input))
	case ir.Entry:
		key = append(key, 'e')
		floats(float64(e.Vector), float64(e.Index))
	case ir.Signed:
		key = append(key, 's')
		word(e.Index)
		word(uint64(e.Vector))
	case ir.Linear:
		key = append(key, 'l')
		word(math.Float64bits(e.Constant))
		for _, term := range e.Terms {
			floats(term.Coefficient, float64(term.Source))
		}
	case ir.Metric:
		key = append(key, 'm', byte(e.Norm))
		word(uint64(e.Vector))
		for _, entry := range e.Point {
			floats(entry.Lo, entry.Hi)
		}
	case ir.Curve:
		key = append(key, 'c')
		word(uint64(e.Source))
		for _, knot := range e.Knots {
			floats(knot.X, knot.Y)
		}
	case ir.Vector:
		key = append(key, 'v')
		if e.Bytes {
			key[0] = 'b'
		}
		for _, entry := range e.Entries {
			word(uint64(entry))
		}
	default:
		panic(fmt.Sprintf("dsl: unknown source %T", e))
	}
	return key
}
