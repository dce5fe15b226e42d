// Package gridnet makes small random nets whose numbers are so few and so round that faces touch,
// scores tie and much is redundant, and a grid of rows on which their arithmetic is exact.
package gridnet

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// Net returns a valid net of one to three inputs. Every part has a place of its own.
func Net(seed uint64) *ir.Net {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 3))}
	g.defineSources()
	for j := range 1 + g.IntN(3) {
		neuron := ir.Block{Name: fmt.Sprint("c", j), Pos: g.pos(), Any: g.oneIn(2), Inhibitory: g.oneIn(8)}
		for range 1 + g.IntN(4) {
			neuron.Blocks = append(neuron.Blocks, g.block(2))
		}
		g.net.Neurons = append(g.net.Neurons, ir.Neuron{Block: neuron})
	}
	if !g.oneIn(3) {
		g.net.Otherwise = new("none")
	}
	for g.oneIn(4) {
		g.net.Rules = append(g.net.Rules, ir.Rule{Class: g.IntN(len(g.net.Classes())), Block: g.block(1)})
	}
	if g.oneIn(8) {
		g.net.Softmax = &ir.Softmax{Scale: 1}
	}
	if g.oneIn(8) {
		g.net.Membership = &ir.Interval{Lo: -1, Hi: 0}
	}
	return g.net
}

// Rows returns a grid that holds the faces, edges and corners of such a net, and far points.
func Rows(net *ir.Net) [][]float64 {
	step := []float64{1. / 16, 1. / 4, 1}[len(net.Inputs)-1]
	rows := [][]float64{nil}
	for _, in := range net.Inputs {
		values := []float64{0, 1, 2}
		if !in.Categorical() {
			values = []float64{-64, 64, -0.125, 1.125}
			for v := -4.0; v <= 4; v += step {
				values = append(values, v)
			}
		}
		var longer [][]float64
		for _, row := range rows {
			for _, v := range values {
				longer = append(longer, append(slices.Clone(row), v))
			}
		}
		rows = longer
	}
	return rows
}

type generator struct {
	*rand.Rand
	net     *ir.Net
	sources []ir.Ref
	line    int32
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }
func (g *generator) number() float64  { return float64(g.IntN(7) - 3) }
func (g *generator) source() ir.Ref   { return g.sources[g.IntN(len(g.sources))] }

func (g *generator) pos() ir.Pos {
	g.line++
	return ir.Pos{Line: g.line, Column: 1}
}

func (g *generator) let(expr ir.Expr) ir.Ref {
	ref := g.net.Define(fmt.Sprint("v", len(g.net.Defs)), expr)
	g.net.Defs[ref].Pos = g.pos()
	return ref
}

func (g *generator) defineSources() {
	inputs := make([]ir.Input, 1+g.IntN(3))
	for i := range inputs {
		inputs[i].Name = fmt.Sprint("x", i)
		if g.oneIn(8) {
			inputs[i].Categories = []string{"a", "b"}
		}
	}
	g.net = ir.New(inputs)
	for i, in := range inputs {
		if !in.Categorical() {
			g.sources = append(g.sources, ir.Ref(i))
			continue
		}
		for range 3 {
			g.sources = append(g.sources, g.net.Define("", ir.Indicator{Input: i, Code: g.IntN(3)}))
		}
	}
	vector, linear := g.let(ir.Vector{Entries: []ir.Ref{g.source(), g.source()}, Bytes: g.oneIn(6)}), g.oneIn(2)
	for range g.IntN(6) {
		g.sources = append(g.sources, g.let(g.expr(vector, linear)))
	}
}

func (g *generator) expr(vector ir.Ref, linear bool) ir.Expr {
	kind := g.IntN(6)
	if linear {
		kind = g.IntN(3)
	}
	switch kind {
	case 0:
		return ir.Signed{Index: 1 + g.Uint64N(2), Vector: vector}
	case 1, 2:
		sum := ir.Linear{Constant: g.number()}
		for range 1 + g.IntN(2) {
			sum.Terms = append(sum.Terms, ir.Term{Coefficient: g.number() / 2, Source: g.source()})
		}
		return sum
	case 3:
		return ir.Curve{Source: g.source(), Knots: []ir.Knot{{X: -2, Y: -3}, {X: 0, Y: g.number()}, {X: 1, Y: 3}}}
	case 4:
		if g.oneIn(2) {
			return ir.Entry{Vector: vector, Index: g.IntN(2)}
		}
	}
	c := g.number()
	return ir.Metric{Norm: ir.Norm(g.IntN(2)), Vector: vector, Point: []ir.Interval{{Lo: c, Hi: c}, g.interval()}}
}

func (g *generator) interval() ir.Interval {
	a, b := g.number(), g.number()
	span := ir.Interval{Lo: min(a, b), Hi: max(a, b)}
	switch g.IntN(3) {
	case 0:
		span.Lo = math.Inf(-1)
	case 1:
		span.Hi = math.Inf(1)
	}
	return span
}

func (g *generator) block(depth int) ir.Block {
	block := ir.Block{Pos: g.pos(), Any: g.oneIn(4), Inhibitory: g.oneIn(4)}
	for range 1 + g.IntN(4) {
		if depth > 0 && g.oneIn(5) {
			block.Blocks = append(block.Blocks, g.block(depth-1))
			continue
		}
		s := ir.Synapse{Source: g.source(), Pos: g.pos(), Interval: g.interval()}
		if s.HasLo() && g.oneIn(10) {
			s.LoSlope = 2
		}
		if s.HasHi() && g.oneIn(10) {
			s.HiSlope = 0.5
		}
		block.Synapses = append(block.Synapses, s)
	}
	return block
}
