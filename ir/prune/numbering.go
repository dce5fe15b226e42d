package prune

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// A key spells out a definition or a block, so that equal keys mean equal values.
type key []byte

func (k key) int(i int) key { return binary.AppendVarint(k, int64(i)) }

func (k key) ints(list []int) key {
	k = k.int(len(list))
	for _, i := range list {
		k = k.int(i)
	}
	return k
}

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

// A key of more than longKey bytes is kept as its digest, since a memory's would be as large as its pictures.
const longKey = 1024

// valueNumbers maps each definition to the first one that does the same operations on the same
// values, as value numbering does in a compiler.
func valueNumbers(net *ir.Net) []ir.Ref {
	first := make([]ir.Ref, len(net.Defs))
	seen := make(map[string]ir.Ref, len(net.Defs))
	var k key
	for r, def := range net.Defs {
		k = k[:0]
		def.Expr.Operands(func(operand ir.Ref) { k = k.int(int(first[operand])) })
		k = k.int(-1).constants(def.Expr)
		if len(k) > longKey {
			digest := sha256.Sum256(k)
			k = append(k[:0].int(-2), digest[:]...)
		}
		number, ok := seen[string(k)]
		if !ok {
			number = ir.Ref(r)
			seen[string(k)] = number
		}
		first[r] = number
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
	case ir.Member:
		k = append(k, 'M').int(e.Input).ints(e.Codes)
	case ir.Missing:
		k = append(k, 'g').int(e.Input)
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
	default:
		panic(fmt.Sprintf("prune: unknown source %T", e))
	}
	return k
}

// block appends all that decides the value of b.
func (k key) block(b *ir.Block, numbers []ir.Ref) key {
	k = k.flag(b.IsMax()).flag(b.Inhibitory).int(len(b.Synapses)).int(len(b.Blocks))
	for i := range b.Synapses {
		s := &b.Synapses[i]
		k = k.int(int(numbers[s.Source])).floats(s.Lo, s.Hi).floats(s.Slopes())
	}
	for i := range b.Blocks {
		k = k.block(&b.Blocks[i], numbers)
	}
	return k
}

// conditions appends all that decides whether a conjunction fires.
func (k key) conditions(net *ir.Net, conditions []ir.Condition, numbers []ir.Ref) key {
	for _, c := range conditions {
		c = proof.Canonical(net, c)
		k = k.int(int(numbers[c.Source])).floats(c.Lo, c.Hi).ints(c.Codes).flag(c.Except).flag(c.Missing)
	}
	return k
}
