package netgen

import (
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// SumNet returns a valid net with summing neurons, tests of categories and gaps, and named rules.
// Successive seeds cycle through small and large scorecards, their mix with a net over bytes, and
// sums of any blocks beside other neurons.
func SumNet(seed uint64) *ir.Net {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 3))}
	switch seed % 4 {
	case 0:
		g.scorecard(1+g.IntN(5), 6)
	case 1:
		g.scorecard(2+g.IntN(20), pick(g.Rand, 40, 300, 700))
	case 2:
		g.byteNet(g.byteShape())
		g.mixIn(60)
	case 3:
		g.mixture(3)
		g.generalSums()
	}
	g.finish()
	g.policy()
	return g.net
}

func (g *generator) scorecard(inputs, dendrites int) {
	g.inputs(inputs, false)
	for range 1 + g.IntN(4) {
		g.addNeuron(g.sum(g.IntN(dendrites + 1)))
	}
}

// mixIn turns each neuron into a sum, whose last dendrite is what the neuron was.
func (g *generator) mixIn(dendrites int) {
	for j := range g.net.Neurons {
		neuron := &g.net.Neurons[j].Block
		sum, was := g.sum(g.IntN(dendrites)), *neuron
		sum.Name, was.Name = neuron.Name, ""
		sum.Blocks = append(sum.Blocks, was)
		*neuron = sum
	}
}

func (g *generator) generalSums() {
	for range 1 + g.IntN(2) {
		sum := g.sum(g.IntN(4))
		sum.Inhibitory = g.chance(0.2)
		for range g.IntN(5) {
			dendrite := g.block(3, 1)
			if g.chance(0.5) {
				dendrite.Blocks = append(dendrite.Blocks, g.conjunction(ir.NewBuilder(g.net)))
			}
			if g.chance(0.6) {
				dendrite.Adds, dendrite.Weight = true, g.weight(10)
			}
			sum.Blocks = slices.Insert(sum.Blocks, g.IntN(len(sum.Blocks)+1), dendrite)
		}
		g.addNeuron(sum)
	}
}

func (g *generator) weight(limit int32) int32 { return g.Int32N(2*limit+1) - limit }

func (g *generator) sum(dendrites int) ir.Block {
	limit := pick[int32](g.Rand, 2, 127, 30_000, ir.MaxWeight)
	sum, builder := ir.Block{Join: ir.Sum, Weight: g.weight(limit)}, ir.NewBuilder(g.net)
	for range dendrites {
		dendrite := g.conjunction(builder)
		dendrite.Adds, dendrite.Weight = true, g.weight(limit)
		sum.Blocks = append(sum.Blocks, dendrite)
	}
	return sum
}

func (g *generator) conjunction(builder *ir.Builder) ir.Block {
	for {
		conditions := make([]ir.Condition, 1+g.IntN(3))
		for k := range conditions {
			conditions[k] = g.condition(g.IntN(len(g.net.Inputs)))
		}
		if block, ok := builder.Conjunction(conditions); ok && len(block.Synapses)+len(block.Blocks) > 0 {
			return block
		}
	}
}

func (g *generator) condition(input int) ir.Condition {
	in := g.net.Inputs[input]
	c := ir.Condition{Source: ir.Ref(input), Interval: ir.Unbounded(), Missing: in.StandIn != nil && g.chance(0.5)}
	if in.Categorical() {
		c.Except = g.chance(0.5)
		for code := range len(in.Categories) + 1 {
			if g.chance(0.4) {
				c.Codes = append(c.Codes, code)
			}
		}
		return c
	}
	if g.chance(0.6) {
		if c.Lo = g.number(); g.chance(0.5) {
			c.Lo = ir.Above(c.Lo)
		}
	}
	if g.chance(0.6) {
		if c.Hi = g.number(); g.chance(0.2) {
			c.Hi = ir.Below(c.Hi)
		}
	}
	return c
}

// policy adds, each by chance, the rules for gaps, and answers that are no neuron's own.
func (g *generator) policy() {
	net := g.net
	if g.chance(0.3) {
		net.MaxMissing = new(g.IntN(len(net.Inputs)))
	}
	if g.chance(0.2) {
		net.Sentinels = []float64{-999, 0.25}[:1+g.IntN(2)]
	}
	if net.Otherwise == nil && g.chance(0.2) {
		net.Otherwise = new(net.Neurons[0].Name)
	}
	if g.chance(0.3) {
		rule := ir.Rule{Class: len(net.Classes()), Block: g.conjunction(ir.NewBuilder(net))}
		rule.Name = "policy"
		net.Rules, net.RuleClasses = append(net.Rules, rule), []string{"refer"}
	}
}
