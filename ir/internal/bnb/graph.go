package bnb

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// A Value is a number that depends on the row. Equal computations, in one net or in two, are one Value.
type Value int32

// Zero is 0 on every row.
const Zero Value = 0

type op uint8

const (
	opSum    op = iota // points, plus the weights of the terms that hold, plus each operand in turn
	opInput            // the variable of test, or constant where test holds, which is at a gap
	opTest             // 1 where test holds, and else 0
	opLinear           // the operands times the coefficients, plus constant
	opCurve
	opByte
	opD1
	opDInf
	opLeaf // one end of a synapse: factor·(operand − constant)
	opMin
	opMax
)

// A node is the operation that gives a Value. Its operands come before it.
type node struct {
	op       op
	operands []Value

	constant, factor float64
	coefficients     []float64
	point            []ir.Interval
	curve            ir.Curve
	test             literal
	points           int64
	terms            []weightedTerm // in the order of their numbers

	variable int  // that holds its value, or -1
	whole    bool // it is a whole number, and so small that no sum of such numbers is rounded
}

// A term is a conjunction of literals, given by their numbers, on distinct variables.
type term []int32

type weightedTerm struct {
	term   int32
	weight int64
}

// A graph numbers nodes, terms and literals, and gives equal ones the same number.
type graph struct {
	nodes    []node
	terms    []term
	literals []literal
	numbers  map[string]int32
}

func newGraph() graph {
	g := graph{numbers: map[string]int32{}}
	g.add(node{op: opSum})
	return g
}

// intern returns the number of the item with this key, and appends the item if it is new.
func intern[T node | term | literal](g *graph, list *[]T, item T, key []byte) int32 {
	number, known := g.numbers[string(key)]
	if !known {
		number = int32(len(*list))
		*list, g.numbers[string(key)] = append(*list, item), number
	}
	return number
}

func appendWholes[T ~int32 | ~int64 | ~uint64 | ~int](key []byte, list ...T) []byte {
	key = binary.AppendUvarint(key, uint64(len(list)))
	for _, i := range list {
		key = binary.AppendUvarint(key, uint64(i))
	}
	return key
}

func appendFloats(key []byte, list ...float64) []byte {
	for _, x := range list {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(x))
	}
	return key
}

func (l literal) appendKey(key []byte) []byte {
	return appendWholes(appendWholes(key, l.variable), l.cells...)
}

// term numbers a conjunction.
func (g *graph) term(literals ...literal) int32 {
	var t term
	for _, l := range literals {
		t = append(t, intern(g, &g.literals, l, l.appendKey([]byte{'l'})))
	}
	slices.Sort(t)
	return intern(g, &g.terms, t, appendWholes([]byte{'t'}, t...))
}

func (g *graph) add(n node) Value {
	switch n.op {
	case opMin, opMax:
		slices.Sort(n.operands)
		if n.operands = slices.Compact(n.operands); len(n.operands) == 1 {
			return n.operands[0]
		}
	case opSum:
		n.terms = mergeTerms(n.terms)
	}
	key := appendWholes([]byte{'n', byte(n.op)}, n.operands...)
	key = n.test.appendKey(appendWholes(appendFloats(key, n.constant, n.factor), n.points))
	key = appendFloats(key, n.coefficients...)
	for _, i := range n.point {
		key = appendFloats(key, i.Lo, i.Hi)
	}
	for _, knot := range n.curve.Knots {
		key = appendFloats(key, knot.X, knot.Y)
	}
	for _, t := range n.terms {
		key = appendWholes(key, int64(t.term), t.weight)
	}
	n.variable, n.whole = -1, g.isWhole(&n)
	if n.op == opInput {
		n.variable = n.test.variable
	}
	return Value(intern(g, &g.nodes, n, key))
}

// mergeTerms adds up the weights of equal terms, and drops those that cancel.
func mergeTerms(terms []weightedTerm) []weightedTerm {
	slices.SortFunc(terms, func(a, b weightedTerm) int { return int(a.term - b.term) })
	merged := terms[:0]
	for _, t := range terms {
		if last := len(merged) - 1; last >= 0 && merged[last].term == t.term {
			merged[last].weight += t.weight
		} else {
			merged = append(merged, t)
		}
	}
	return slices.DeleteFunc(merged, func(t weightedTerm) bool { return t.weight == 0 })
}

// isWhole recognises distances over bytes, and what is made of them. The limits keep a distance
// below 2²⁴, a leaf below 2⁴⁵ and a sum below 2⁵².
func (g *graph) isWhole(n *node) bool {
	small := func(x, limit float64) bool { return x == math.Trunc(x) && math.Abs(x) <= limit }
	all := func(holds func(*node) bool) bool {
		return !slices.ContainsFunc(n.operands, func(v Value) bool { return !holds(&g.nodes[v]) })
	}
	whole := func(operand *node) bool { return operand.whole }
	switch n.op {
	case opByte, opTest:
		return true
	case opD1, opDInf:
		odd := func(i ir.Interval) bool { return i.HasLo() && !small(i.Lo, 1<<10) || i.HasHi() && !small(i.Hi, 1<<10) }
		return len(n.point) <= 1<<12 && !slices.ContainsFunc(n.point, odd) && all(func(o *node) bool { return o.op == opByte })
	case opLeaf:
		return small(n.factor, 1<<20) && small(n.constant, 1<<24) && all(whole)
	case opMin, opMax:
		return all(whole)
	case opSum:
		return len(n.operands) == 0 || len(n.operands) <= 1<<6 && n.weight() < 1<<51 && all(whole)
	}
	return false
}

// weight bounds the magnitude of a sum's points.
func (n *node) weight() int64 {
	total := max(n.points, -n.points)
	for _, t := range n.terms {
		total += max(t.weight, -t.weight)
	}
	return total
}
