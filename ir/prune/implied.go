package prune

import (
	"math/bits"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/geometry"
)

// dropImplied deletes the synapses that the other members of their own block imply. For a plain
// dendrite that is one linear programme a synapse.
func dropImplied(net *ir.Net, options Options, budget int64) int64 {
	p := newProver(net, options.Keep, budget)
	var needed map[*geometry.Node]bool
	p.tries = func(member *geometry.Node) bool { return !member.IsBlock() && !needed[member] }
	p.enters = p.tries
	widest := affordableWidth(net)
	var visit func(*geometry.Node)
	visit = func(block *geometry.Node) {
		// Synapses come first among the members.
		if !block.Members[0].IsBlock() && len(block.Members) <= widest {
			needed = p.solvers[0].Faces(standsBy(p.tests[0], block, block))
			p.sift(block)
		}
		for _, member := range block.Members {
			if member.IsBlock() {
				visit(member)
			}
		}
	}
	for i, root := range p.roots {
		p.setStakes(p.ownStake(i))
		visit(root)
	}
	return p.finish()
}

// affordableWidth is the most members that a block may have for the pass to look into it. A block
// costs the square of its width, so in a very large net the narrow ones still get their turn.
func affordableWidth(net *ir.Net) int {
	const affordable = 2e8
	var costs [bits.UintSize]int64 // by the bits in the width
	for _, root := range net.Roots() {
		root.Walk(func(b *ir.Block) {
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
