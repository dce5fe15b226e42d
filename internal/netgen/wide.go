package netgen

import (
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// WideCases returns cases with 300 inputs, which explanations weigh in other ways: nets over bytes,
// alone and with a scorecard; unions of boxes and balls, or boxes with such holes; scorecards;
// distances between pictures; and boxes over wide sums, or over few inputs.
func WideCases(seeds, rows int) []Case {
	const inputs = 300
	cases := make([]Case, seeds)
	for i := range cases {
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(i), 6))}
		switch kind := i % 11; kind {
		case 0, 1, 2:
			g.byteNet(byteShape{inputs: inputs, curved: kind == 1, dim: 9, classes: 3, most: 4})
			if kind == 2 {
				g.mixIn(20)
			}
		case 6:
			g.byteNet(byteShape{inputs: inputs, classes: 3, most: 4})
		case 7:
			g.scorecard(inputs, 1500)
		case 8:
			g.contrasts(inputs)
		case 9:
			g.overWideSums(inputs)
		case 10:
			g.sparseBoxes(inputs)
		default:
			g.wideRegions(inputs, kind == 3)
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

// contrasts has distances between bytes, alone and in differences.
func (g *generator) contrasts(inputs int) {
	g.inputs(inputs-g.IntN(8), true)
	z := g.let(ir.Vector{Entries: g.terms, Bytes: true})
	var distances []ir.Ref
	for range 4 {
		point := make([]ir.Interval, len(g.net.Inputs))
		for i := range point {
			point[i].Lo = float64(pick(g.Rand, 0, 1, 2, 255, g.IntN(256)))
			point[i].Hi = point[i].Lo
		}
		distances = append(distances, g.let(ir.Metric{Vector: z, Point: point}))
	}
	for _, own := range distances[1:] {
		difference := g.net.Define("", ir.Linear{Terms: []ir.Term{{Coefficient: 1, Source: distances[0]}, {Coefficient: -1, Source: own}}})
		g.addNeuron(ir.Block{Join: ir.Max, Blocks: []ir.Block{
			{Synapses: []ir.Synapse{ir.AtMost(own, 22000)}},
			{Synapses: []ir.Synapse{ir.AtMost(own, 25000), ir.AtLeast(difference, 0)}},
		}})
	}
}

// overWideSums has boxes over inputs, and over sums and a distance that each read them all.
func (g *generator) overWideSums(inputs int) {
	g.inputs(inputs, true)
	all, point := slices.Clone(g.terms), slices.Repeat([]ir.Interval{{Lo: -1, Hi: float64(g.IntN(2) - 1)}}, inputs)
	sources := g.denseSums(all, pick(g.Rand, 2, 9), 1, 0)
	if g.chance(0.5) {
		sources = append(sources, g.let(ir.Metric{Vector: g.let(ir.Vector{Entries: all}), Point: point}))
	}
	g.boxesOver(append(sources, all[:3]...), 4)
}

// sparseBoxes has many boxes that each read a few inputs, or a function of each.
func (g *generator) sparseBoxes(inputs int) {
	g.inputs(inputs, true)
	sources := slices.Clone(g.terms)
	for i, input := range sources {
		if g.chance(0.3) {
			sources[i] = g.let(g.curve(input))
		} else if g.chance(0.5) {
			sources[i] = g.let(ir.Linear{Terms: []ir.Term{{Coefficient: -2, Source: input}}, Constant: g.number()})
		}
	}
	g.boxesOver(sources, 40)
}

func (g *generator) boxesOver(sources []ir.Ref, dendrites int) {
	for range 3 {
		neuron := ir.Block{Join: ir.Max}
		for range dendrites {
			var box ir.Block
			for _, i := range g.Perm(len(sources))[:3] {
				box.Synapses = append(box.Synapses, ir.AtLeast(sources[i], g.number()))
			}
			neuron.Blocks = append(neuron.Blocks, box)
		}
		g.addNeuron(neuron)
	}
}
