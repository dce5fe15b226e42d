package ir

import (
	"fmt"
	"slices"
)

// A Join says how a block combines its members.
type Join uint8

// The joins. A switch over them panics on one that it does not know.
const (
	Min Join = iota
	Max      // written "any"
	Sum      // of a neuron alone: see [Block.Value]
)

// A Block is a neuron, dendrite, branch or rule. It is worth the join of its members, and
// Inhibitory negates that. Only a sum may be empty. A neuron's members are all blocks, its
// dendrites; blocks below a dendrite or a rule are branches.
type Block struct {
	Name       string // a neuron's class; optional for a dendrite or a rule; empty for a branch
	Pos        Pos
	Join       Join
	Inhibitory bool

	// Adds marks a dendrite of a sum that contributes Weight when it is worth at least 0, and else
	// nothing. The Weight of the sum itself is its base.
	Adds   bool
	Weight int32

	Synapses []Synapse
	Blocks   []Block
}

// IsMax tells the two lattice joins apart. It panics on a sum, which its caller must handle first.
func (b *Block) IsMax() bool {
	switch b.Join {
	case Min:
		return false
	case Max:
		return true
	}
	panic(fmt.Sprintf("ir: join %d is neither a minimum nor a maximum", b.Join))
}

// PushNegation moves the block's inhibition, and a negation from above it, down to its members by
// De Morgan's law, -min(p, q) = max(-p, -q). It returns the join that results, and their sign.
func (b *Block) PushNegation(negated bool) (isMax, membersNegated bool) {
	membersNegated = negated != b.Inhibitory
	return b.IsMax() != membersNegated, membersNegated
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
