// Package proof decides whether some input makes a set of claims about blocks true at once.
//
// Over the reals, "this block is worth at least t" is an and/or formula of linear inequalities. A
// [Solver] searches its cases with a simplex method in float64, and believes that a case is
// impossible only after checking Farkas's certificate in exact arithmetic. So rounding, and the
// bound on work, can cost a proof but can never make a false one.
package proof

import (
	"github.com/lsnnc/lsnnc/ir"
)

// A Node is a block with its inhibitions pushed down to the synapses: the minimum or maximum of its
// members or, with none, a leaf worth Factor·(Source − Bound). A leaf is one end of a synapse.
type Node struct {
	Members []*Node
	Factor  float64
	Bound   float64
	Source  ir.Ref
	Max     bool
	Negated bool // an odd number of inhibitions lies on it or above it, so it is part of a hole
	Atomic  bool // a test "or missing", which is written as one synapse, and so stays or goes whole

	high    bool // which end of its synapse a leaf is
	synapse *ir.Synapse
	block   *ir.Block
}

// nothing is the source that is always 0.
const nothing ir.Ref = -1

// Constant returns a leaf that is worth c everywhere.
func Constant(c float64) *Node { return &Node{Source: nothing, Factor: 1, Bound: -c} }

// Maximum returns the node that is worth the most of one or more members.
func Maximum(members ...*Node) *Node { return &Node{Max: true, Members: members} }

func minimum(members ...*Node) *Node { return &Node{Members: members} }

func atLeast(source ir.Ref, bound float64) *Node {
	return &Node{Source: source, Factor: 1, Bound: bound}
}

func atMost(source ir.Ref, bound float64) *Node {
	return &Node{Source: source, Factor: -1, Bound: bound}
}

// Node returns a node that is worth what b is. That of a sum is a leaf, on a variable of its own.
func (s *Space) Node(b *ir.Block) *Node {
	if b.Join != ir.Sum {
		return newNode(s.net, b, false)
	}
	if b.Inhibitory {
		return atMost(s.sum(b), 0)
	}
	return atLeast(s.sum(b), 0)
}

func newNode(net *ir.Net, b *ir.Block, negated bool) *Node {
	isMax, negated := b.PushNegation(negated)
	sign := 1.0
	if negated {
		sign = -1
	}
	n := &Node{Max: isMax, Negated: negated, block: b}
	_, n.Atomic = net.AsOrMissing(b)
	leaves := make([]Node, 0, 2*len(b.Synapses))
	for i := range b.Synapses {
		s := &b.Synapses[i]
		lo, hi := s.Slopes()
		parent := n
		if b.IsMax() && s.HasLo() && s.HasHi() {
			parent = &Node{Max: !n.Max, Negated: negated, synapse: s}
			n.Members = append(n.Members, parent)
		}
		if s.HasLo() {
			leaves = append(leaves, Node{Source: s.Source, Factor: sign * lo, Bound: s.Lo, Negated: negated, synapse: s})
			parent.Members = append(parent.Members, &leaves[len(leaves)-1])
		}
		if s.HasHi() {
			leaves = append(leaves, Node{Source: s.Source, Factor: -sign * hi, Bound: s.Hi, Negated: negated, synapse: s, high: true})
			parent.Members = append(parent.Members, &leaves[len(leaves)-1])
		}
	}
	for i := range b.Blocks {
		n.Members = append(n.Members, newNode(net, &b.Blocks[i], negated))
	}
	return n
}

// IsLeaf reports whether the node has no members.
func (n *Node) IsLeaf() bool { return len(n.Members) == 0 }

// IsBlock reports whether the node stands for a block, rather than for a synapse or one of its ends.
func (n *Node) IsBlock() bool { return n.block != nil }

// At is what a leaf is worth when its source is v. It is rounded as the reference evaluator rounds.
func (n *Node) At(v float64) float64 { return float64(n.Factor * (v - n.Bound)) }

// Block returns the block that the node was made from, without the members deleted since.
func (n *Node) Block() ir.Block {
	b := *n.block
	b.Synapses, b.Blocks = nil, nil
	var last *ir.Synapse
	addEnd := func(leaf *Node) {
		s := leaf.synapse
		if s != last {
			b.Synapses = append(b.Synapses, ir.Synapse{Source: s.Source, Pos: s.Pos, Interval: ir.Unbounded()})
			last = s
		}
		if kept := &b.Synapses[len(b.Synapses)-1]; leaf.high {
			kept.Hi, kept.HiSlope = s.Hi, s.HiSlope
		} else {
			kept.Lo, kept.LoSlope = s.Lo, s.LoSlope
		}
	}
	for _, member := range n.Members {
		switch {
		case member.IsBlock():
			b.Blocks = append(b.Blocks, member.Block())
		case member.IsLeaf():
			addEnd(member)
		default:
			for _, end := range member.Members {
				addEnd(end)
			}
		}
	}
	return b
}
