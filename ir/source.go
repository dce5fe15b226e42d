package ir

import (
	"math"
	"strconv"
)

// A Ref is an index into [Net.Defs]. Input i is Ref(i).
type Ref int32

// AllInputs stands for the vector of all inputs in a [Signed] sum.
const AllInputs Ref = -1

// A Def is a source or a vector. One with a name is a let; one without is written in place
// wherever it is used, and may be shared.
type Def struct {
	Name string
	Pos  Pos
	Expr Expr
}

// An Expr is a [Read], [Indicator], [Member], [Missing], [Linear], [Signed], [Metric], [Curve],
// [Entry] or [Vector]. All but the last are numbers.
type Expr interface {
	// Operands calls visit on each definition that the expression reads.
	Operands(visit func(Ref))
	// renumbered returns a copy that reads to[r] where this one reads r.
	renumbered(to []Ref) Expr
}

// Read is the value of an input, the paper's N neuron. No source may read a categorical input so.
type Read int

// An Indicator is 1 when a categorical input holds the category with this code, and else 0.
type Indicator struct{ Input, Code int }

// A Member is 1 when a categorical input holds one of the Codes, which rise, and else 0. It has no
// name, and only [IsTrue] and [IsFalse] read it: they are "c in (A, B)" and "c not in (A, B)".
type Member struct {
	Input int
	Codes []int
}

// Missing is 1 when an input that has a stand-in is missing, and else 0. It is read as a [Member]
// is: "x is missing" and "x is not missing".
type Missing struct{ Input int }

// Linear is the sum of its terms from left to right, each product rounded, and then Constant.
// A term reads an input, an indicator, a named source or an entry of a named vector.
type Linear struct {
	Terms    []Term
	Constant float64
}

// A Term is one product of a [Linear] sum.
type Term struct {
	Coefficient float64
	Source      Ref
}

// Signed is the paper's neuron E<Index> over a vector or over [AllInputs].
type Signed struct {
	Index  uint64 // from 1 to 2^(n-1)
	Vector Ref
}

// Negates reports whether entry j of n is subtracted: the signs are the bits of Index-1.
func (s Signed) Negates(j, n int) bool { return (s.Index-1)>>(n-1-j)&1 == 1 }

// Sign is the coefficient of entry j of n: 1 or -1.
func (s Signed) Sign(j, n int) float64 {
	if s.Negates(j, n) {
		return -1
	}
	return 1
}

// A Norm says how a [Metric] combines its gaps.
type Norm uint8

// The two lattice metrics.
const (
	D1   Norm = iota // the sum, from left to right
	DInf             // the largest
)

// String is the norm's name in the language.
func (n Norm) String() string { return [...]string{D1: "d1", DInf: "dinf"}[n] }

// A Metric is the distance from a vector to a box, which is a point when each Lo equals its Hi.
type Metric struct {
	Norm   Norm
	Vector Ref
	Point  []Interval
}

// An Interval is closed, with Lo ≤ Hi. Lo may be -Inf and Hi may be +Inf.
type Interval struct{ Lo, Hi float64 }

// Gap is the distance from v to the interval.
func (i Interval) Gap(v float64) float64 { return max(0, i.Lo-v, v-i.Hi) }

// A Curve is a monotone piecewise-linear function of a source, level beyond its first and last
// knots. It has at least two knots; X rises strictly from each to the next, and Y never falls.
type Curve struct {
	Source Ref
	Knots  []Knot
}

// A Knot is a corner of a [Curve].
type Knot struct{ X, Y float64 }

// Slope is the slope to the right of knot k: rise over run, lowered by the few floats that it may
// take for the segment not to overshoot the next knot. So rounding leaves the curve monotone.
func (c Curve) Slope(k int) float64 {
	if k == len(c.Knots)-1 {
		return 0
	}
	from, to := c.Knots[k], c.Knots[k+1]
	run := to.X - from.X
	slope := (to.Y - from.Y) / run
	for finite(slope) && from.Y+float64(slope*run) > to.Y {
		slope = math.Nextafter(slope, 0)
	}
	return slope
}

// At is the curve's value at v, reckoned from the last knot that is not beyond v.
func (c Curve) At(v float64) float64 {
	v = max(v, c.Knots[0].X)
	k := len(c.Knots) - 1
	for c.Knots[k].X > v {
		k--
	}
	return c.Knots[k].Y + float64(c.Slope(k)*(v-c.Knots[k].X))
}

// An Entry is one entry of a named vector, counted from 0.
type Entry struct {
	Vector Ref
	Index  int
}

// A Vector lists sources. With Bytes, each is clamped to 0…255 and rounded half to even.
type Vector struct {
	Entries []Ref
	Bytes   bool
}

// ElementName is the name of element i of an [Array].
func ElementName(array string, i int) string { return array + "[" + strconv.Itoa(i) + "]" }

// Entries returns the sources of a vector, which may be [AllInputs].
func (n *Net) Entries(vector Ref) []Ref {
	if vector != AllInputs {
		return n.Defs[vector].Expr.(Vector).Entries
	}
	all := make([]Ref, len(n.Inputs))
	for i := range all {
		all[i] = Ref(i)
	}
	return all
}
