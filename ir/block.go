package ir

import (
	"math"
	"slices"
)

// A Block is a neuron, dendrite, branch or rule. It is worth the minimum of its members, or with
// Any their maximum, and Inhibitory negates that. It is never empty. A neuron's members are all
// blocks, its dendrites; blocks below a dendrite or a rule are branches.
type Block struct {
	Name       string // a neuron's class; optional for a dendrite; empty for a branch or a rule
	Pos        Pos
	Any        bool
	Inhibitory bool
	Synapses   []Synapse
	Blocks     []Block
}

// A Synapse is one member of a block, worth min(s-Lo, Hi-s) for its source s. It stands for one
// of the paper's synapses at each finite end, and has at least one.
type Synapse struct {
	Source Ref
	Pos    Pos
	Interval

	// A slope, if not zero, is positive and multiplies the value at that end.
	LoSlope, HiSlope float64
}

// AtLeast is the synapse s >= lo.
func AtLeast(s Ref, lo float64) Synapse { return Within(s, lo, math.Inf(1)) }

// AtMost is the synapse s <= hi.
func AtMost(s Ref, hi float64) Synapse { return Within(s, math.Inf(-1), hi) }

// Within is the synapse s in [lo, hi].
func Within(s Ref, lo, hi float64) Synapse { return Synapse{Source: s, Interval: Interval{lo, hi}} }

// HasLo reports whether the low end is finite.
func (i Interval) HasLo() bool { return !math.IsInf(i.Lo, -1) }

// HasHi reports whether the high end is finite.
func (i Interval) HasHi() bool { return !math.IsInf(i.Hi, 1) }

// Slopes returns the factors at the two ends, which are 1 unless the synapse gives others.
func (s *Synapse) Slopes() (lo, hi float64) {
	lo, hi = 1, 1
	if s.LoSlope != 0 {
		lo = s.LoSlope
	}
	if s.HiSlope != 0 {
		hi = s.HiSlope
	}
	return lo, hi
}

// Value is what the synapse is worth when its source is v.
func (s *Synapse) Value(v float64) float64 {
	lo, hi := s.Slopes()
	return min(float64(lo*(v-s.Lo)), float64(hi*(s.Hi-v)))
}

// Walk calls visit on the block and then on each block below it.
func (b *Block) Walk(visit func(*Block)) {
	visit(b)
	for i := range b.Blocks {
		b.Blocks[i].Walk(visit)
	}
}

// Clone returns a copy that shares no members with b.
func (b *Block) Clone() Block {
	clone := *b
	clone.Synapses = slices.Clone(b.Synapses)
	clone.Blocks = slices.Clone(b.Blocks)
	for i := range b.Blocks {
		clone.Blocks[i] = b.Blocks[i].Clone()
	}
	return clone
}

// EachSynapse calls visit on every synapse of the rules and the neurons.
func (n *Net) EachSynapse(visit func(*Synapse)) {
	for _, root := range n.Roots() {
		root.Walk(func(b *Block) {
			for i := range b.Synapses {
				visit(&b.Synapses[i])
			}
		})
	}
}

// Clone returns a copy whose blocks and list of definitions can be changed without changing n.
func (n *Net) Clone() *Net {
	clone := *n
	clone.Defs = slices.Clone(n.Defs)
	clone.Rules = slices.Clone(n.Rules)
	clone.Neurons = slices.Clone(n.Neurons)
	for _, root := range clone.Roots() {
		*root = root.Clone()
	}
	return &clone
}
