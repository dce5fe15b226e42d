package netgen

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// SumCases returns the cases of [SumNet] for the first seeds, with about so many rows each.
func SumCases(seeds, rows int) []Case {
	cases := make([]Case, seeds)
	for i := range cases {
		cases[i] = NewCase(uint64(i), SumNet(uint64(i)), rows)
	}
	return cases
}

// ShapedCases returns cases that cycle through the shapes of trained, retrained and imported nets,
// for which the kernels have paths of their own that [SumNet] seldom reaches.
func ShapedCases(seeds, rows int) []Case {
	shapes := []func(*generator){
		(*generator).sharedBoxes, (*generator).boxesOnSums, (*generator).slopedMix, (*generator).fenced,
		(*generator).retiredClass, (*generator).manyCategories, (*generator).rulesAlone, (*generator).lightWeights,
	}
	cases := make([]Case, seeds)
	for i := range cases {
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(i), 4))}
		shapes[i%len(shapes)](g)
		cases[i] = NewCase(uint64(i), g.net, rows)
	}
	return cases
}

// Forest returns a scorecard of two classes with so many dendrites, and many thresholds for each input.
// Each dendrite is narrow in the last input, as a deep tree's are, and weighs up to limit.
func Forest(seed uint64, inputs, dendrites int, limit int32) *ir.Net {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 5))}
	g.inputs(inputs-1, false)
	g.net, g.onGrid = ir.New(append(g.net.Inputs, ir.Input{Name: "band", StandIn: new(0.5)})), false
	g.addNeuron(g.sum(0))
	forest := g.sum(dendrites)
	for i := range forest.Blocks {
		dendrite, lo := &forest.Blocks[i], g.number()
		dendrite.Weight, dendrite.Synapses = g.weight(limit), append(dendrite.Synapses, ir.Within(ir.Ref(inputs-1), lo, lo+0.3))
	}
	g.addNeuron(forest)
	return g.net
}

// sharedBoxes has neurons that repeat some of the boxes of the first, with other weights.
func (g *generator) sharedBoxes() {
	g.inputs(2+g.IntN(12), false)
	first, share := g.sum(pick(g.Rand, 20, 600)), pick(g.Rand, 0.2, 1)
	for range 2 + g.IntN(6) {
		neuron := g.sum(g.IntN(20))
		for _, box := range first.Blocks {
			if g.chance(share) {
				box.Weight = g.weight(5000)
				neuron.Blocks = append(neuron.Blocks, box)
			}
		}
		g.addNeuron(neuron)
	}
	g.policy()
}

// lightWeights has weights as a trained net does: nearly all fit a byte. With the least, scores often tie.
func (g *generator) lightWeights() {
	g.inputs(2+g.IntN(20), false)
	classes, limit := 2+g.IntN(4), pick[int32](g.Rand, 1, 127)
	for range classes {
		neuron := g.sum(g.IntN(pick(g.Rand, 3, 2000/classes)))
		neuron.Weight = g.weight(limit)
		for i := range neuron.Blocks {
			if neuron.Blocks[i].Weight = g.weight(limit); i == 0 {
				neuron.Blocks[i].Weight = g.weight(3 * limit)
			}
		}
		g.addNeuron(neuron)
	}
	g.policy()
}

// boxesOnSums has dendrites that also test sums and curves of the inputs.
func (g *generator) boxesOnSums() {
	g.scorecard(pick(g.Rand, 2, 8, 17, 200), 60)
	var sources []ir.Ref
	for i, in := range g.net.Inputs {
		if !in.Categorical() {
			sources = append(sources, ir.Ref(i))
		}
	}
	for k := 0; k < 5 && len(sources) > 0; k++ {
		var expr ir.Expr = g.curve(pick(g.Rand, sources...))
		if g.chance(0.6) {
			expr = ir.Linear{Terms: []ir.Term{{Coefficient: 1, Source: pick(g.Rand, sources...)}, {Coefficient: g.number(), Source: pick(g.Rand, sources...)}}}
		}
		source, dendrites := g.let(expr), g.net.Neurons[0].Blocks
		sources = append(sources, source)
		for i := range dendrites {
			if g.chance(0.3) {
				dendrites[i].Synapses = append(dendrites[i].Synapses, ir.AtMost(source, g.number()))
			}
		}
	}
	g.policy()
}

// slopedMix adds to each scorecard one dendrite that holds all the balls, with one slope.
func (g *generator) slopedMix() {
	shape := g.byteShape()
	shape.dim = max(1, shape.dim)
	g.byteNet(shape)
	slope := pick(g.Rand, 1, 3, 40, 0.3)
	for j := range g.net.Neurons {
		neuron, balls := &g.net.Neurons[j].Block, ir.Block{Join: ir.Max}
		for _, dendrite := range neuron.Blocks {
			balls.Synapses = append(balls.Synapses, dendrite.Synapses[0])
			balls.Synapses[len(balls.Synapses)-1].HiSlope = slope
		}
		sum := g.sum(g.IntN(50))
		if sum.Name = neuron.Name; j == 0 || g.chance(0.8) {
			sum.Blocks = append(sum.Blocks, balls)
		}
		*neuron = sum
	}
	g.policy()
}

// fenced has rules that each test one input at a time.
func (g *generator) fenced() {
	if g.chance(0.5) {
		g.scorecard(1+g.IntN(10), 30)
	} else {
		g.byteNet(g.byteShape())
	}
	g.policy()
	builder := ir.NewBuilder(g.net)
	for range 1 + g.IntN(3) {
		input := g.IntN(len(g.net.Inputs))
		c, inhibitory := g.condition(input), g.chance(0.5)
		if c.Interval = (ir.Interval{Lo: 2, Hi: ir.Unbounded().Hi}); inhibitory {
			c.Interval = ir.Interval{Lo: -2, Hi: 2.5}
		}
		if g.net.Inputs[input].Categorical() {
			c.Codes, c.Except = []int{0}, inhibitory
		}
		rule, _ := builder.Conjunction([]ir.Condition{c})
		rule.Inhibitory = inhibitory
		g.net.Rules = append(g.net.Rules, ir.Rule{Class: g.IntN(len(g.net.Neurons)), Block: rule})
	}
}

// retiredClass puts a neuron that is only a base among neurons that are no sums.
func (g *generator) retiredClass() {
	if g.chance(0.6) {
		g.byteNet(g.byteShape())
	} else {
		g.unions()
	}
	retired := ir.Block{Name: "retired", Join: ir.Sum, Weight: pick[int32](g.Rand, -ir.MaxWeight, -ir.MaxWeight, -1, 20)}
	g.net.Neurons = slices.Insert(g.net.Neurons, g.IntN(len(g.net.Neurons)+1), ir.Neuron{Block: retired})
	if g.chance(0.7) {
		g.net.Otherwise = new(pick(g.Rand, "retired", "class0", "unknown"))
	}
}

func (g *generator) manyCategories() {
	g.inputs(1+g.IntN(3), false)
	g.net.Inputs[0] = ir.Input{Name: "x1", Categories: make([]string, pick(g.Rand, 8, 70, 1000)), StandIn: new(2.0)}
	g.net = ir.New(g.net.Inputs)
	for k := range g.net.Inputs[0].Categories {
		g.net.Inputs[0].Categories[k] = fmt.Sprint("c", k)
	}
	g.addNeuron(g.sum(10))
	g.addNeuron(g.sum(30))
}

func (g *generator) rulesAlone() {
	g.inputs(1+g.IntN(5), false)
	g.net.Otherwise, g.net.RuleClasses = new("accept"), []string{"refer", "decline"}
	for k := range 1 + g.IntN(5) {
		rule := ir.Rule{Class: g.IntN(3), Block: g.conjunction(ir.NewBuilder(g.net))}
		rule.Name = fmt.Sprint("rule", k)
		g.net.Rules = append(g.net.Rules, rule)
	}
}
