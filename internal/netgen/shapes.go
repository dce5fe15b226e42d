package netgen

import (
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// mixture draws on every construct, with up to width members in a block.
func (g *generator) mixture(width int) {
	g.inputs(1+g.IntN(5), g.chance(0.5))
	for range g.IntN(2 * width) {
		if g.chance(0.6) {
			g.terms = append(g.terms, g.let(g.expr()))
			continue
		}
		vector := g.newVector()
		name := g.let(vector)
		g.vectors = append(g.vectors, name)
		g.terms = append(g.terms, g.net.Define("", ir.Entry{Vector: name, Index: g.IntN(len(vector.Entries))}))
	}
	for range 1 + g.IntN(3) {
		neuron := ir.Block{Join: maxIf(g.chance(0.5)), Inhibitory: g.chance(0.15)}
		for k := range 1 + g.IntN(width) {
			dendrite := g.block(width, 2)
			if g.chance(0.2) {
				dendrite.Name = fmt.Sprint("part", k)
			}
			neuron.Blocks = append(neuron.Blocks, dendrite)
		}
		g.addNeuron(neuron)
	}
	if g.chance(0.2) {
		g.addNeuron(g.net.Neurons[0].Clone()) // a tie on every row
	}
}

// A byteShape gives the size of a net over bytes.
type byteShape struct {
	inputs        int
	curved        bool // whether some inputs go through curves
	dim           int  // the number of sums in the vector, or 0 to take the inputs as they are
	classes, most int  // the neurons, and the most dendrites in each
}

// byteShape picks sizes around the kernels' strides.
func (g *generator) byteShape() byteShape {
	return byteShape{
		inputs:  pick(g.Rand, 1, 3, 4, 5, 8, 9, 16, 21, 40),
		curved:  g.chance(0.4),
		dim:     pick(g.Rand, 0, 1, 2, 4, 7, 8, 9, 16, 24, 33, 60),
		classes: 1 + g.IntN(6),
		most:    pick(g.Rand, 1, 3, 20, 50),
	}
}

// byteNet has the form that the default trainer writes.
func (g *generator) byteNet(shape byteShape) {
	g.inputs(shape.inputs, g.chance(0.7))
	entries := slices.Clone(g.terms)
	for j, entry := range entries {
		if shape.curved && g.chance(0.6) {
			entries[j] = g.let(g.curve(entry))
		}
	}
	if shape.dim > 0 {
		entries = g.denseSums(entries, shape.dim, 16, 128)
	}
	z, boxed := g.let(ir.Vector{Entries: entries, Bytes: true}), g.chance(0.5)
	for range shape.classes {
		neuron := ir.Block{Join: ir.Max}
		for range 1 + g.IntN(shape.most) {
			point := make([]ir.Interval, len(entries))
			for j := range point {
				point[j].Lo = float64(pick(g.Rand, 0, 255, g.IntN(256), 96+g.IntN(64), 96+g.IntN(64)))
				point[j].Hi = point[j].Lo
				if boxed && g.chance(0.5) {
					point[j].Hi = min(255, point[j].Lo+float64(g.IntN(60)))
				}
			}
			distance := g.net.Define("", ir.Metric{Norm: ir.D1, Vector: z, Point: point})
			radius := float64(len(entries)*50 + g.IntN(len(entries)*20) - 60)
			neuron.Blocks = append(neuron.Blocks, ir.Block{Synapses: []ir.Synapse{ir.AtMost(distance, radius)}})
		}
		g.addNeuron(neuron)
	}
	if g.chance(0.3) {
		g.addNeuron(g.net.Neurons[0].Clone())
	}
	if g.chance(0.3) { // a fence around the range that was seen
		fence := ir.Block{Inhibitory: true}
		for _, source := range g.terms[:1+g.IntN(min(4, len(g.terms)))] {
			fence.Synapses = append(fence.Synapses, ir.Within(source, -2.5, 2.75))
		}
		g.net.Rules = append(g.net.Rules, ir.Rule{Block: fence})
	}
}

// denseSums defines n sums over most of the features, in their order.
func (g *generator) denseSums(features []ir.Ref, n int, scale, offset float64) []ir.Ref {
	sums := make([]ir.Ref, n)
	for i := range sums {
		sum := ir.Linear{Constant: offset + g.number()}
		for j, feature := range features {
			if j == 0 || g.chance(0.9) {
				sum.Terms = append(sum.Terms, ir.Term{Coefficient: scale * g.number() / 2, Source: feature})
			}
		}
		sums[i] = g.net.Define("", sum)
	}
	return sums
}

// unions has the shapes that the published methods write: a neuron joins many boxes and balls,
// or cuts them out of a first one.
func (g *generator) unions() {
	g.inputs(1+g.IntN(12), g.chance(0.7))
	vector := g.let(ir.Vector{Entries: g.terms})
	sources := slices.Clone(g.terms)
	for range g.IntN(12) {
		sources = append(sources, g.net.Define("", g.signed()))
	}
	sloped, most := g.chance(0.3), pick(g.Rand, 3, 12, 45)
	onlyBoxes, joined := g.chance(0.5), g.chance(0.5)
	region := func() ir.Block {
		over, kind := sources, g.IntN(8)
		if onlyBoxes {
			kind = -1
		}
		switch kind {
		case 0, 1:
			distance := g.net.Define("", g.metric(pick(g.Rand, ir.D1, ir.DInf), vector))
			return ir.Block{Synapses: []ir.Synapse{ir.AtMost(distance, 2*math.Abs(g.number()))}}
		case 2:
			over = append(g.denseSums(g.terms, pick(g.Rand, 3, 16, 70), 1, 0), g.terms[:g.IntN(2)]...)
		}
		var box ir.Block
		for j, source := range over {
			if j == 0 || g.chance(0.6) {
				box.Synapses = append(box.Synapses, g.synapse(source, sloped))
			}
		}
		return box
	}
	for range 1 + g.IntN(4) {
		neuron := ir.Block{Join: maxIf(joined != g.chance(0.1)), Blocks: []ir.Block{region()}}
		for range g.IntN(most) {
			dendrite := region()
			dendrite.Inhibitory = !neuron.IsMax()
			if g.chance(0.3) && !(onlyBoxes && joined) {
				hole := region()
				hole.Inhibitory = true
				dendrite = ir.Block{Blocks: []ir.Block{dendrite, hole}}
			}
			neuron.Blocks = append(neuron.Blocks, dendrite)
		}
		g.addNeuron(neuron)
	}
}
