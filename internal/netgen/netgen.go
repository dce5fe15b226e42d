// Package netgen makes seeded random nets, and rows that probe them, for property tests.
package netgen

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/lsnnc/lsnnc/ir"
)

// Net returns a valid net. Successive seeds cycle through the shapes that back ends treat
// differently: small and large mixtures of every construct, nets over bytes, and unions of boxes.
func Net(seed uint64) *ir.Net {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	switch seed % 4 {
	case 0:
		g.mixture(2)
	case 1:
		g.mixture(7)
	case 2:
		g.byteNet(g.byteShape())
	case 3:
		g.unions()
	}
	g.finish()
	return g.net
}

type generator struct {
	*rand.Rand
	net     *ir.Net
	onGrid  bool     // whether all numbers are quarters, so that sums are exact and ties common
	whole   bool     // whether they are small whole numbers, and synapses read only terms
	terms   []ir.Ref // what a linear sum may read
	vectors []ir.Ref // the named vectors
}

func (g *generator) chance(p float64) bool { return g.Float64() < p }

func pick[T comparable](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func (g *generator) number() float64 {
	if g.whole {
		return float64(g.IntN(7) - 3)
	}
	if g.onGrid || g.chance(0.2) {
		return float64(g.IntN(25)-12) / 4
	}
	return g.NormFloat64() * 2
}

// inputs starts the net with n inputs. Unless plain, some are categorical or have stand-ins.
func (g *generator) inputs(n int, plain bool) {
	g.onGrid = g.chance(0.5)
	asArray := plain && g.chance(0.2)
	inputs := make([]ir.Input, n)
	for i := range inputs {
		in := &inputs[i]
		in.Name = fmt.Sprint("x", i+1)
		switch {
		case asArray:
			in.Name = ir.ElementName("x", i)
		case plain:
		case g.chance(0.25):
			in.Categories = []string{"red", "green", "sky blue"}[:1+g.IntN(3)]
			if g.chance(0.5) {
				in.StandIn = new(float64(g.IntN(2)))
			}
		case g.chance(0.3):
			in.StandIn = new(g.number())
		}
	}
	g.net = ir.New(inputs)
	if asArray {
		g.net.Arrays = []ir.Array{{Name: "x", Len: n}}
	}
	for i, in := range inputs {
		if !in.Categorical() {
			g.terms = append(g.terms, ir.Ref(i))
			continue
		}
		for code := range len(in.Categories) + 1 {
			g.terms = append(g.terms, g.net.Define("", ir.Indicator{Input: i, Code: code}))
		}
	}
}

func (g *generator) let(expr ir.Expr) ir.Ref {
	return g.net.Define(fmt.Sprint("v", len(g.net.Defs)), expr)
}

func (g *generator) addNeuron(block ir.Block) {
	block.Name = fmt.Sprint("class", len(g.net.Neurons))
	g.net.Neurons = append(g.net.Neurons, ir.Neuron{Block: block})
}

// finish adds, each by chance, the statements that any net may have.
func (g *generator) finish() {
	net := g.net
	if g.chance(0.5) {
		net.Otherwise = new("unknown")
	}
	for g.chance(0.25) {
		net.Rules = append(net.Rules, ir.Rule{Class: g.IntN(len(net.Classes())), Block: g.block(3, 1)})
	}
	if g.chance(0.5) {
		net.Softmax = &ir.Softmax{Scale: pick(g.Rand, 0.03125, 0.7, 40)}
		if g.chance(0.5) {
			net.Softmax.Offsets = g.numbers(len(net.Neurons))
			net.Softmax.Offsets[0] = 0.5
		}
	}
	if g.chance(0.25) {
		net.Membership = &ir.Interval{Lo: -1 - math.Abs(g.number()), Hi: 0}
	}
	if g.chance(0.15) {
		net.Memory = &ir.Memory{Outputs: []string{"y1", "y2", "y3"}}
		for j := range net.Neurons {
			net.Neurons[j].Recall = g.numbers(3)
		}
	}
}

func (g *generator) numbers(n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = g.number()
	}
	return values
}
