package prune

import (
	"encoding/binary"
	"math"

	"github.com/lsnnc/lsnnc/ir"
)

// A key spells out a definition or a block, so that equal keys mean equal values.
type key []byte

func (k key) int(i int) key { return binary.AppendVarint(k, int64(i)) }

func (k key) floats(values ...float64) key {
	for _, x := range values {
		k = binary.LittleEndian.AppendUint64(k, math.Float64bits(x))
	}
	return k
}

func (k key) flag(set bool) key {
	if set {
		return append(k, 1)
	}
	return append(k, 0)
}

// firstTwins maps each definition to the first one that does the same operations on the same values.
func firstTwins(net *ir.Net) []ir.Ref {
	first := make([]ir.Ref, len(net.Defs))
	seen := make(map[string]ir.Ref, len(net.Defs))
	var k key
	for r, def := range net.Defs {
		k = k[:0]
		def.Expr.Operands(func(operand ir.Ref) { k = k.int(int(first[operand])) })
		k = k.int(-1).constants(def.Expr)
		twin, ok := seen[string(k)]
		if !ok {
			twin = ir.Ref(r)
			seen[string(k)] = twin
		}
		first[r] = twin
	}
	return first
}

// constants appends the kind of an expression and all that it holds besides its operands.
func (k key) constants(expr ir.Expr) key {
	switch e := expr.(type) {
	case ir.Read:
		k = append(k, 'r').int(int(e))
	case ir.Indicator:
		k = append(k, 'i').int(e.Input).int(e.Code)
	case ir.Linear:
		k = append(k, 'l').floats(e.Constant)
		for _, term := range e.Terms {
			k = k.floats(term.Coefficient)
		}
	case ir.Signed:
		k = binary.AppendUvarint(append(k, 's'), e.Index)
	case ir.Metric:
		k = append(k, 'm', byte(e.Norm))
		for _, entry := range e.Point {
			k = k.floats(entry.Lo, entry.Hi)
		}
	case ir.Curve:
		k = append(k, 'c')
		for _, knot := range e.Knots {
			k = k.floats(knot.X, knot.Y)
		}
	case ir.Entry:
		k = append(k, 'e').int(e.Index)
	case ir.Vector:
		k = append(k, 'v').flag(e.Bytes)
	}
	return k
}

// block appends all that decides the value of b.
func (k key) block(b *ir.Block, twins []ir.Ref) key {
	k = k.flag(b.IsMax()).flag(b.Inhibitory).int(len(b.Synapses)).int(len(b.Blocks))
	for i := range b.Synapses {
		s := &b.Synapses[i]
		k = k.int(int(twins[s.Source])).floats(s.Lo, s.Hi).floats(s.Slopes())
	}
	for i := range b.Blocks {
		k = k.block(&b.Blocks[i], twins)
	}
	return k
}
