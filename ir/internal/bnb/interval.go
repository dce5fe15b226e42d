package bnb

import (
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// intervals bounds some nodes on a box.
type intervals struct {
	*Problem
	order []Value       // the nodes to bound, operands first
	of    []ir.Interval // by node
	work  int64

	// unjustified lists the variables whose nodes may still lie outside the cells that the box gives them.
	unjustified []int
	visits      int // that the present call of excess may still make
}

// need chooses the nodes to bound: those on which the inequalities depend.
func (s *intervals) need(inequalities []*Inequality) {
	needed := make([]bool, len(s.nodes))
	needTerms := func(terms []weightedTerm) {
		for _, t := range terms {
			for _, l := range s.terms[t.term] {
				if v := s.literals[l].variable; v >= len(s.Inputs) {
					needed[s.variables[v].node] = true
				}
			}
		}
	}
	for _, i := range inequalities {
		e := i.expanded()
		needTerms(e.terms)
		for _, v := range slices.Concat(e.plus, e.minus) {
			needed[v] = true
		}
		if len(e.rounded) > 0 { // then the sums are also bounded whole
			for _, v := range slices.Concat(i.plus, i.minus) {
				needed[v] = true
				needTerms(s.nodes[v].terms)
			}
		}
	}
	s.of, s.order = make([]ir.Interval, len(s.nodes)), nil
	for v := Value(len(s.nodes) - 1); v >= 0; v-- {
		if !needed[v] {
			continue
		}
		if s.nodes[v].op != opSum {
			s.order = append(s.order, v)
		}
		for _, operand := range s.nodes[v].operands {
			needed[operand] = true
		}
	}
	slices.Reverse(s.order)
}

// update bounds the nodes on a box, and drops the cells that their variables cannot reach.
// It reports whether any row is left.
func (s *intervals) update(b box) bool {
	s.unjustified = s.unjustified[:0]
	for _, v := range s.order {
		n := &s.nodes[v]
		s.of[v] = s.evaluate(n, b)
		s.work += 10 + 3*int64(len(n.operands))
		if n.variable < len(s.Inputs) {
			continue
		}
		reach, cells := &s.variables[n.variable], b.cells(n.variable)
		reached := reach.cell(s.of[v].Hi) - reach.cell(s.of[v].Lo) + 1
		if !b.narrow(n.variable, s.of[v]) {
			return false
		}
		if cells.Count() < reached {
			s.unjustified = append(s.unjustified, n.variable)
		}
		s.of[v] = b.spans[n.variable]
		s.work += 50
	}
	return true
}

// evaluate repeats the reference evaluator's operation on the ends of the operands' intervals.
func (s *intervals) evaluate(n *node, b box) (r ir.Interval) {
	switch n.op {
	case opInput:
		switch cells, span := b.cells(n.variable), b.spans[n.variable]; {
		case cells.Within(n.test.cells):
			return point(n.constant)
		case cells.Meets(n.test.cells):
			return ir.Interval{Lo: min(span.Lo, n.constant), Hi: max(span.Hi, n.constant)}
		default:
			return span
		}
	case opTest:
		return b.truth(n.test)
	case opLinear:
		for k, operand := range n.operands {
			product := scaled(n.coefficients[k], s.of[operand])
			r.Lo, r.Hi = r.Lo+product.Lo, r.Hi+product.Hi
		}
		return ir.Interval{Lo: r.Lo + n.constant, Hi: r.Hi + n.constant}
	case opCurve:
		x := s.of[n.operands[0]]
		return ir.Interval{Lo: n.curve.At(x.Lo), Hi: n.curve.At(x.Hi)}
	case opByte:
		x, bytes := s.of[n.operands[0]], ir.Interval{Lo: 0, Hi: 255}
		return ir.Interval{Lo: math.RoundToEven(clamp(x.Lo, bytes)), Hi: math.RoundToEven(clamp(x.Hi, bytes))}
	case opD1, opDInf:
		for k, operand := range n.operands {
			x, to := s.of[operand], n.point[k]
			least, most := max(0, to.Lo-x.Hi, x.Lo-to.Hi), max(0, to.Lo-x.Lo, x.Hi-to.Hi)
			if n.op == opD1 {
				r.Lo, r.Hi = r.Lo+least, r.Hi+most
			} else {
				r.Lo, r.Hi = max(r.Lo, least), max(r.Hi, most)
			}
		}
		return r
	case opLeaf:
		x := s.of[n.operands[0]]
		return scaled(n.factor, ir.Interval{Lo: x.Lo - n.constant, Hi: x.Hi - n.constant})
	case opMin, opMax:
		r = s.of[n.operands[0]]
		for _, operand := range n.operands[1:] {
			if x := s.of[operand]; n.op == opMin {
				r.Lo, r.Hi = min(r.Lo, x.Lo), min(r.Hi, x.Hi)
			} else {
				r.Lo, r.Hi = max(r.Lo, x.Lo), max(r.Hi, x.Hi)
			}
		}
		return r
	}
	panic(fmt.Sprintf("bnb: no interval for operation %d", n.op))
}

func scaled(factor float64, x ir.Interval) ir.Interval {
	a, b := float64(factor*x.Lo), float64(factor*x.Hi)
	return ir.Interval{Lo: min(a, b), Hi: max(a, b)}
}

// truth bounds what is 1 where the literal holds, and else 0.
func (b box) truth(l literal) ir.Interval {
	switch cells := b.cells(l.variable); {
	case cells.Within(l.cells):
		return point(1)
	case cells.Meets(l.cells):
		return ir.Interval{Lo: 0, Hi: 1}
	}
	return point(0)
}

// score bounds any value, rounding included. It bounds the terms of a sum one by one, so it is
// loose until the box decides them all.
func (s *intervals) score(v Value, b box) ir.Interval {
	n := &s.nodes[v]
	if n.op != opSum {
		return s.of[v]
	}
	r := point(float64(n.points))
	for _, t := range n.terms {
		truth := point(1)
		for _, l := range s.terms[t.term] {
			own := b.truth(s.literals[l])
			truth.Lo, truth.Hi = min(truth.Lo, own.Lo), min(truth.Hi, own.Hi)
		}
		points := scaled(float64(t.weight), truth)
		r.Lo, r.Hi = r.Lo+points.Lo, r.Hi+points.Hi
	}
	for _, operand := range n.operands {
		r.Lo, r.Hi = r.Lo+s.of[operand].Lo, r.Hi+s.of[operand].Hi
	}
	s.work += 30 * int64(len(n.terms))
	return r
}
