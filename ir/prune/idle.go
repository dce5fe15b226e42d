package prune

import (
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/geometry"
)

// dropIdleBlocks deletes the dendrites, branches and rules that never decide anything, given all the
// rest of the net: those that are empty, covered by their siblings, or outdone by other neurons.
func dropIdleBlocks(net *ir.Net, options Options, budget int64) int64 {
	p := newProver(net, options.Keep, budget, 2e6)
	p.tries = (*geometry.Node).IsBlock
	p.enters = func(n *geometry.Node) bool { return slices.ContainsFunc(n.Members, p.tries) }
	p.dropIdleRules()
	p.siftRoots()
	return p.finish()
}

// dropIdleSynapses deletes the synapses that never decide anything, given all the rest of the net.
func dropIdleSynapses(net *ir.Net, options Options, budget int64) int64 {
	p := newProver(net, options.Keep, budget, 2e6)
	p.tries = func(n *geometry.Node) bool { return !n.IsBlock() }
	p.enters = func(*geometry.Node) bool { return true }
	p.siftRoots()
	return p.finish()
}

func (p *prover) siftRoots() {
	for i, root := range p.net.Roots() {
		if offersChoice(root) && !p.overspent() {
			p.setStakes(p.stakes(i)...)
			p.sift(p.roots[i])
		}
	}
}

// dropIdleRules deletes each rule that holds only where an earlier one does, or nowhere.
func (p *prover) dropIdleRules() {
	solver := p.space.NewSolver()
	var rules []ir.Rule
	var roots []*geometry.Node
	for i, rule := range p.net.Rules {
		if p.overspent() || solver.Solve(p.questionWork, fires.Of(p.roots[i])) != geometry.Impossible {
			rules, roots = append(rules, rule), append(roots, p.roots[i])
			solver.Assume(fires.Not().Of(p.roots[i]))
		}
	}
	p.net.Rules, p.roots = rules, append(roots, p.roots[len(p.net.Rules):]...)
}
