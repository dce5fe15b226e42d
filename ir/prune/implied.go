package prune

import (
	"math/bits"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// dropImplied deletes the synapses that the other members of their own block imply, and the blocks
// that are empty. For a plain dendrite that is one linear programme a synapse, however large the net.
func dropImplied(net *ir.Net, options Options, budget int64) int64 {
	p := newProver(net, options.Keep, budget)
	var needed map[*proof.Node]bool
	p.tries = func(member *proof.Node) bool { return !member.IsBlock() && !needed[member] }
	p.enters = p.tries
	widest := affordableWidth(net)
	var visit func(*proof.Node)
	visit = func(block *proof.Node) {
		if block.IsLeaf() || block.Atomic {
			return
		}
		left := len(block.Members)
		block.Members = slices.DeleteFunc(block.Members, func(member *proof.Node) bool {
			if left == 1 || !member.IsBlock() || p.overBudget() || p.mayBePivotal(block, member) {
				return false
			}
			left--
			return true
		})
		// Synapses come first among the members.
		if !block.Members[0].IsBlock() && len(block.Members) <= widest && !isBox(block, net) && !p.overBudget() {
			needed = p.solvers[0].Facets(nonControlling(p.tests[0], block, block))
			p.reduce(block)
		}
		for _, member := range block.Members {
			if member.IsBlock() {
				visit(member)
			}
		}
	}
	for i, root := range p.roots {
		p.setObligations(p.localObligation(i))
		if d := p.summand(i); d != nil && d.Adds && !p.overBudget() && p.solvers[0].Solve(questionWork, proof.Fires.Of(root)) == proof.Infeasible {
			d.Weight = 0
		} else {
			visit(root)
		}
	}
	work := p.finish()
	dropZeroWeights(net)
	return work
}

// isBox reports whether the block bounds inputs in their order, once at each end at most. No side
// of a box implies another.
func isBox(block *proof.Node, net *ir.Net) bool {
	last := -1
	for _, member := range block.Members {
		place := 2 * int(member.Source)
		if (member.Factor < 0) != block.Max {
			place++
		}
		if !member.IsLeaf() || int(member.Source) >= len(net.Inputs) || place <= last {
			return false
		}
		last = place
	}
	return true
}

// affordableWidth is the most members that a block may have for the pass to look into it. A block
// costs the square of its width, so in a very large net the narrow ones still get their turn.
func affordableWidth(net *ir.Net) int {
	const affordable = 2e8
	var costs [bits.UintSize]int64 // by the bits in the width
	for _, root := range net.Roots() {
		root.Walk(func(b *ir.Block) {
			if isConjunction(net, b) {
				return
			}
			width := ends(b) + len(b.Blocks)
			costs[bits.Len(uint(width))] += int64(width) * int64(ends(b))
		})
	}
	total, length := int64(0), 0
	for length < 30 && total+costs[length+1] <= affordable {
		length++
		total += costs[length]
	}
	return 1<<length - 1
}
