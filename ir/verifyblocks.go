package ir

import (
	"fmt"
	"math"
)

func (v *verifier) classes() {
	n := v.net
	policy := len(n.Rules) > 0 && n.Otherwise != nil
	v.require((len(n.Neurons) >= 1 || policy) && len(n.Neurons) <= MaxNeurons, Pos{},
		fmt.Sprintf("a net has 1 to %d neurons, or else rules and an otherwise class", MaxNeurons))
	classes := n.Classes()
	v.distinct("class", classes)
	for i := range n.Neurons {
		v.neuron(&n.Neurons[i].Block)
	}
	var names []string
	for _, rule := range n.Rules {
		v.require(rule.Class >= 0 && rule.Class < len(classes), rule.Pos, "the rule names no class")
		v.block(&rule.Block, 1)
		if rule.Name != "" {
			names = append(names, rule.Name)
		}
	}
	v.distinct("the rule", names)
}

func (v *verifier) neuron(b *Block) {
	v.require(len(b.Synapses) == 0, b.Pos, "a neuron holds only dendrites")
	if b.Join != Sum {
		v.block(b, 1)
		return
	}
	const tooHeavy = "a weight or a base must lie within ±1,000,000,000"
	points := math.Abs(float64(b.Weight))
	v.require(points <= MaxWeight, b.Pos, tooHeavy)
	for _, dendrite := range b.Blocks {
		if dendrite.Adds {
			weight := math.Abs(float64(dendrite.Weight))
			v.require(weight <= MaxWeight, dendrite.Pos, tooHeavy)
			points += weight
			dendrite.Adds, dendrite.Weight = false, 0
		}
		v.block(&dendrite, 2)
	}
	v.require(points < MaxPoints, b.Pos, "the weights of a neuron must total less than 2^53")
}

func (v *verifier) block(b *Block, depth int) {
	if depth > MaxDepth {
		v.require(false, b.Pos, fmt.Sprintf("blocks nest at most %d deep", MaxDepth))
		return
	}
	v.require(len(b.Synapses)+len(b.Blocks) > 0, b.Pos, "a block may not be empty")
	v.require(b.Join == Min || b.Join == Max, b.Pos, "only a neuron may be a sum")
	v.require(!b.Adds && b.Weight == 0, b.Pos, "only a dendrite of a sum adds a weight")
	for _, s := range b.Synapses {
		if v.isPredicate(s.Source) {
			v.require(s.Interval == IsTrue(0).Interval || s.Interval == IsFalse(0).Interval, s.Pos, "a test is either true or false")
		} else {
			v.number(s.Source, Ref(len(v.net.Defs)), s.Pos)
		}
		v.interval(s.Interval, s.Pos)
		v.require(s.HasLo() || s.HasHi(), s.Pos, "a synapse needs a finite end")
		v.require(s.LoSlope >= 0 && s.HiSlope >= 0 && finite(s.LoSlope) && finite(s.HiSlope), s.Pos, "a slope must be positive")
	}
	for i := range b.Blocks {
		v.block(&b.Blocks[i], depth+1)
	}
}

const couldOverflow = "this could overflow on inputs within ±1e100"

func (v *verifier) overflow() {
	ranges := v.net.Ranges()
	for r, span := range ranges {
		// Later definitions would only repeat the fault.
		if !v.require(finite(span.Lo) && finite(span.Hi), v.net.Defs[r].Pos, couldOverflow) {
			return
		}
	}
	for _, root := range v.net.Roots() {
		v.magnitude(root, ranges)
	}
}

// magnitude bounds the size of a block's value, and requires that to be finite.
func (v *verifier) magnitude(b *Block, ranges []Interval) (most float64) {
	for _, s := range b.Synapses {
		span, size := ranges[s.Source], 0.0
		lo, hi := s.Slopes()
		if s.HasLo() {
			size = lo * max(span.Hi-s.Lo, s.Lo-span.Lo)
		}
		if s.HasHi() {
			size = max(size, hi*max(span.Hi-s.Hi, s.Hi-span.Lo))
		}
		if v.require(finite(size), s.Pos, couldOverflow) {
			most = max(most, size)
		}
	}
	total := float64(MaxPoints)
	for i := range b.Blocks {
		size := v.magnitude(&b.Blocks[i], ranges)
		most = max(most, size)
		if !b.Blocks[i].Adds {
			total += size
		}
	}
	if b.Join == Sum {
		v.require(finite(total), b.Pos, couldOverflow)
		return total
	}
	return most
}
