package netgen

import (
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// GridNet returns a valid net of one to three inputs, whose numbers are so few and so round that
// faces touch, scores tie and much is redundant. Every block and synapse has a place of its own.
func GridNet(seed uint64) *ir.Net {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 3)), whole: true}
	g.inputs(1+g.IntN(3), g.chance(0.5))
	vector := g.let(ir.Vector{Entries: []ir.Ref{g.source(), g.source()}, Bytes: g.chance(0.15)})
	kinds := pick(g.Rand, linearKinds, allKinds)
	for range g.IntN(6) {
		g.terms = append(g.terms, g.let(g.exactExpr(g.IntN(kinds), vector)))
	}
	for range 1 + g.IntN(3) {
		neuron := ir.Block{Join: maxIf(g.chance(0.5)), Inhibitory: g.chance(0.125)}
		for range 1 + g.IntN(4) {
			neuron.Blocks = append(neuron.Blocks, g.block(4, 2))
		}
		g.addNeuron(neuron)
	}
	g.finish()

	var place ir.Pos
	for _, root := range g.net.Roots() {
		root.Walk(func(b *ir.Block) { place.Line++; b.Pos = place })
	}
	g.net.EachSynapse(func(s *ir.Synapse) { place.Line++; s.Pos = place })
	return g.net
}

// How many of the first kinds of [generator.exactExpr] are linear, and how many there are.
const linearKinds, allKinds = 3, 7

// exactExpr returns a source that does not round on the rows of [GridRows].
func (g *generator) exactExpr(kind int, vector ir.Ref) ir.Expr {
	switch kind {
	case 0:
		return ir.Signed{Index: 1 + g.Uint64N(2), Vector: vector}
	case 1, 2:
		return g.linear()
	case 3:
		return ir.Curve{Source: g.source(), Knots: []ir.Knot{{X: -2, Y: -3}, {X: 0, Y: g.number()}, {X: 1, Y: 3}}}
	case 4:
		return ir.Entry{Vector: vector, Index: g.IntN(2)}
	}
	return g.metric(pick(g.Rand, ir.D1, ir.DInf), vector)
}

// GridRows returns a grid that holds the faces, edges and corners of a [GridNet], and far points.
func GridRows(net *ir.Net) [][]float64 {
	step := []float64{1. / 16, 1. / 4, 1}[len(net.Inputs)-1]
	rows := [][]float64{nil}
	for _, in := range net.Inputs {
		values := []float64{0, 1, 2, 3}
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
