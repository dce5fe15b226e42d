package netgen

import (
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// WideCases returns cases with 300 inputs, which explanations weigh in other ways: nets over bytes,
// alone and with a scorecard, and unions of boxes and balls, or boxes with such holes.
func WideCases(seeds, rows int) []Case {
	const inputs = 300
	cases := make([]Case, seeds)
	for i := range cases {
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(i), 6))}
		switch i % 7 {
		case 0, 1, 2:
			g.byteNet(byteShape{inputs: inputs, curved: i%7 == 1, dim: 9, classes: 3, most: 4})
			if i%7 == 2 {
				g.mixIn(20)
			}
		case 6:
			g.byteNet(byteShape{inputs: inputs, classes: 3, most: 4})
		default:
			g.wideRegions(inputs, i%7 == 3)
		}
		if g.chance(0.3) {
			g.net.Otherwise = new("unknown")
		}
		cases[i] = NewCase(uint64(i), g.net, rows)
	}
	return cases
}

func (g *generator) wideRegions(inputs int, holes bool) {
	g.inputs(inputs, true)
	vector := g.let(ir.Vector{Entries: g.terms})
	region := func(kind int) (b ir.Block) {
		point := make([]ir.Interval, inputs)
		for i := range point {
			point[i].Lo = g.number() - 1
			point[i].Hi = point[i].Lo + 2
			if g.chance(0.8) {
				b.Synapses = append(b.Synapses, ir.Synapse{Source: ir.Ref(i), Interval: point[i], HiSlope: float64(2 * (kind % 2))})
			}
		}
		if kind >= 2 {
			b.Synapses = []ir.Synapse{ir.AtMost(g.net.Define("", ir.Metric{Norm: ir.Norm(kind % 2), Vector: vector, Point: point}), 6)}
		}
		return b
	}
	for range 3 {
		neuron, kind := ir.Block{Join: maxIf(!holes)}, g.IntN(4)
		for range 1 + g.IntN(10) {
			dendrite := region(kind)
			dendrite.Inhibitory = holes
			neuron.Blocks = append(neuron.Blocks, dendrite)
		}
		if holes {
			neuron.Blocks = slices.Insert(neuron.Blocks, 0, region(0))
		}
		g.addNeuron(neuron)
	}
	if g.chance(0.3) {
		fence := region(0)
		fence.Inhibitory = true
		g.net.Rules = []ir.Rule{{Block: fence}}
	}
}
