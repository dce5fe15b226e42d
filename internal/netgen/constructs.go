package netgen

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// interval has at least one finite end.
func (g *generator) interval() ir.Interval {
	a, b := g.number(), g.number()
	span := ir.Interval{Lo: min(a, b), Hi: max(a, b)}
	switch g.IntN(6) {
	case 0:
		span.Lo = math.Inf(-1)
	case 1:
		span.Hi = math.Inf(1)
	}
	return span
}

func (g *generator) linear() ir.Linear {
	var sum ir.Linear
	for range 1 + g.IntN(4) {
		sum.Terms = append(sum.Terms, ir.Term{Coefficient: pick(g.Rand, 1, -1, g.number()), Source: pick(g.Rand, g.terms...)})
	}
	sum.Constant = pick(g.Rand, 0, g.number())
	return sum
}

func (g *generator) curve(source ir.Ref) ir.Curve {
	knots := []ir.Knot{{X: g.number() - 2, Y: g.number()}}
	for range 1 + g.IntN(5) {
		last := knots[len(knots)-1]
		knots = append(knots, ir.Knot{X: last.X + 0.25 + math.Abs(g.number()), Y: last.Y + math.Abs(g.number())})
	}
	return ir.Curve{Source: source, Knots: knots}
}

func (g *generator) newVector() ir.Vector {
	vector := ir.Vector{Bytes: g.chance(0.3)}
	for range 1 + g.IntN(4) {
		entry := pick(g.Rand, g.terms...)
		if g.chance(0.3) {
			entry = g.source()
		}
		vector.Entries = append(vector.Entries, entry)
	}
	return vector
}

func (g *generator) vector() ir.Ref {
	if len(g.vectors) > 0 && g.chance(0.8) {
		return pick(g.Rand, g.vectors...)
	}
	return g.net.Define("", g.newVector())
}

func (g *generator) metric(norm ir.Norm, vector ir.Ref) ir.Metric {
	metric := ir.Metric{Norm: norm, Vector: vector}
	boxed := g.chance(0.5)
	for range g.net.Entries(vector) {
		c := g.number()
		entry := ir.Interval{Lo: c, Hi: c}
		if boxed && g.chance(0.5) {
			entry = g.interval()
		}
		metric.Point = append(metric.Point, entry)
	}
	return metric
}

func (g *generator) signed() ir.Signed {
	vector := ir.AllInputs
	if g.chance(0.3) || len(g.net.Inputs) > ir.MaxSigned || slices.ContainsFunc(g.net.Inputs, ir.Input.Categorical) {
		vector = g.vector()
	}
	return ir.Signed{Index: 1 + g.Uint64N(1<<(len(g.net.Entries(vector))-1)), Vector: vector}
}

func (g *generator) expr() ir.Expr {
	switch g.IntN(6) {
	case 0:
		return g.signed()
	case 1:
		return g.metric(ir.D1, g.vector())
	case 2:
		return g.metric(ir.DInf, g.vector())
	case 3:
		return g.curve(pick(g.Rand, g.terms...))
	default:
		return g.linear()
	}
}

func (g *generator) source() ir.Ref {
	if g.whole || g.chance(0.5) {
		return pick(g.Rand, g.terms...)
	}
	return g.net.Define("", g.expr())
}

func (g *generator) synapse(source ir.Ref, sloped bool) ir.Synapse {
	s := ir.Synapse{Source: source, Interval: g.interval()}
	if sloped && s.HasLo() {
		s.LoSlope = 0.25 + math.Abs(g.number())
	}
	if sloped && s.HasHi() {
		s.HiSlope = 0.25 + math.Abs(g.number())
	}
	return s
}

// block makes a dendrite, rule or branch of up to width members, with up to depth levels below it.
func (g *generator) block(width, depth int) ir.Block {
	block := ir.Block{Join: maxIf(g.chance(0.3)), Inhibitory: g.chance(0.3)}
	for range 1 + g.IntN(width) {
		if depth > 0 && g.chance(0.25) {
			block.Blocks = append(block.Blocks, g.block(width, depth-1))
		} else {
			block.Synapses = append(block.Synapses, g.synapse(g.source(), g.chance(0.1)))
		}
	}
	return block
}

func maxIf(isMax bool) ir.Join {
	if isMax {
		return ir.Max
	}
	return ir.Min
}
