package prune

import (
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// dropCoveredBlocks deletes the dendrites and branches that never decide their own neuron or rule,
// such as one that several siblings cover together.
func dropCoveredBlocks(net *ir.Net, options Options, budget int64) int64 {
	p := newProver(net, options.Keep, budget)
	p.dropIdleRules()
	p.siftRoots((*proof.Node).IsBlock, func(i int) []stake { return []stake{p.ownStake(i)} })
	return p.finish()
}

// dropIdleBlocks also deletes those that decide only where a rule or another neuron gives the answer.
func dropIdleBlocks(net *ir.Net, options Options, budget int64) int64 {
	p := newProver(net, options.Keep, budget)
	p.siftRoots((*proof.Node).IsBlock, p.stakes)
	return p.finish()
}

// dropIdleSynapses deletes the synapses that never decide anything, given all the rest of the net.
func dropIdleSynapses(net *ir.Net, options Options, budget int64) int64 {
	p := newProver(net, options.Keep, budget)
	p.siftRoots(func(n *proof.Node) bool { return !n.IsBlock() }, p.stakes)
	return p.finish()
}

// siftRoots tries each of the chosen members, at any depth, with all the blocks around it as context.
func (p *prover) siftRoots(tries func(*proof.Node) bool, stakes func(root int) []stake) {
	p.tries = tries
	p.enters = func(n *proof.Node) bool { return questionsIn(n, tries) > 0 }
	for _, root := range p.roots {
		p.questions += questionsIn(root, tries)
	}
	for i, root := range p.roots {
		if p.enters(root) && !p.overspent() {
			p.setStakes(stakes(i)...)
			p.sift(root)
		}
	}
}

// questionsIn counts the chosen members below a node that are not the only one of their block.
func questionsIn(n *proof.Node, tries func(*proof.Node) bool) (count int64) {
	for _, member := range n.Members {
		count += questionsIn(member, tries)
		if len(n.Members) > 1 && tries(member) {
			count++
		}
	}
	return count
}

// dropIdleRules deletes each rule that holds only where an earlier one does, or nowhere.
func (p *prover) dropIdleRules() {
	solver := p.space.NewSolver()
	var rules []ir.Rule
	var roots []*proof.Node
	for i, rule := range p.net.Rules {
		if p.overspent() || solver.Solve(questionWork, proof.Fires.Of(p.roots[i])) != proof.Impossible {
			rules, roots = append(rules, rule), append(roots, p.roots[i])
			solver.Assume(proof.Fires.Not().Of(p.roots[i]))
		}
	}
	p.net.Rules, p.roots = rules, append(roots, p.roots[len(p.net.Rules):]...)
}
