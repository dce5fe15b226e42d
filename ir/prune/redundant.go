package prune

import (
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// dropCoveredBlocks deletes the dendrites and branches that never decide their own neuron or rule,
// such as one that several siblings cover together.
func dropCoveredBlocks(net *ir.Net, options Options, budget int64) int64 {
	p := newProver(net, options.Keep, budget)
	p.dropRedundantRules()
	p.reduceRoots((*proof.Node).IsBlock, func(i int) []obligation { return []obligation{p.localObligation(i)} })
	return p.finish()
}

// dropRedundantBlocks also deletes those that decide only where a rule or another neuron gives the answer.
func dropRedundantBlocks(net *ir.Net, options Options, budget int64) int64 {
	p := newProver(net, options.Keep, budget)
	p.reduceRoots((*proof.Node).IsBlock, p.obligations)
	return p.finish()
}

// dropRedundantSynapses deletes the synapses that never decide anything, given all the rest of the net.
func dropRedundantSynapses(net *ir.Net, options Options, budget int64) int64 {
	p := newProver(net, options.Keep, budget)
	p.reduceRoots(func(n *proof.Node) bool { return !n.IsBlock() }, p.obligations)
	return p.finish()
}

// reduceRoots tries each of the chosen members, at any depth, with all the blocks around it as context.
func (p *prover) reduceRoots(tries func(*proof.Node) bool, obligations func(root int) []obligation) {
	p.tries = tries
	p.enters = func(n *proof.Node) bool { return questionsIn(n, tries) > 0 }
	for _, root := range p.roots {
		p.questions += questionsIn(root, tries)
	}
	for i, root := range p.roots {
		if p.enters(root) && !p.overBudget() {
			p.setObligations(obligations(i)...)
			p.reduce(root)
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

// dropRedundantRules deletes each rule that holds only where an earlier one does, or nowhere.
// The first rule of a class that only rules give stays, as it gives the class its number. So does the
// first of a net that has no neurons.
func (p *prover) dropRedundantRules() {
	solver := p.space.NewSolver()
	var rules []ir.Rule
	var roots []*proof.Node
	firstRuleClass, seen := len(p.net.Classes())-len(p.net.RuleClasses), map[int]bool{}
	for i, rule := range p.net.Rules {
		stays := rule.Class >= firstRuleClass && !seen[rule.Class] || i == 0 && len(p.net.Neurons) == 0
		seen[rule.Class] = true
		if stays || p.overBudget() || solver.Solve(questionWork, proof.Fires.Of(p.roots[i])) != proof.Infeasible {
			rules, roots = append(rules, rule), append(roots, p.roots[i])
			solver.Assume(proof.Fires.Not().Of(p.roots[i]))
		}
	}
	p.net.Rules, p.roots = rules, append(roots, p.roots[len(p.net.Rules):]...)
}
