package prune

import (
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// questionWork is the most that the proof about one member may cost.
const questionWork = 10e6

// A prover deletes the members of blocks that it can prove never to be pivotal.
//
// A member of a minimum is pivotal where it alone fails the test, and a member of a maximum
// where it alone passes. A member deeper down is pivotal where it is so in its block, and that block
// is so in its own, as far up as the prover cares to look: leaving out a condition is always safe.
type prover struct {
	net      *ir.Net
	keep     Keep
	space    *proof.Space
	roots    []*proof.Node // the rules, the neurons, and then the summands
	summands []*ir.Block   // the dendrites of sums, but for those that are known by their conditions
	budget   int64

	tries  func(*proof.Node) bool // which members to try deleting
	enters func(*proof.Node) bool // which members to look into

	questions, asked int64 // how many members there are to try, if that is known, and how many were
	gaveUp           bool

	solvers []*proof.Solver // one for each obligation, with its context assumed
	tests   []proof.Claim
}

func newProver(net *ir.Net, keep Keep, budget int64) *prover {
	p := &prover{net: net, keep: keep, space: proof.NewSpace(net), budget: budget}
	for _, root := range net.Roots() {
		p.roots = append(p.roots, p.space.Node(root))
	}
	for dendrite := range summands(net) {
		if !isConjunction(net, dendrite) {
			p.summands, p.roots = append(p.summands, dendrite), append(p.roots, p.space.Node(dendrite))
		}
	}
	p.space.Work += 150 * int64(parts(net))
	return p
}

// summand returns the dendrite of a sum that root i stands for, or nil.
func (p *prover) summand(i int) *ir.Block {
	if i -= len(p.net.Rules) + len(p.net.Neurons); i >= 0 {
		return p.summands[i]
	}
	return nil
}

// finish writes the surviving members back to the net, and returns the work done.
func (p *prover) finish() int64 {
	for i, block := range append(p.net.Roots(), p.summands...) {
		if block.Join != ir.Sum {
			*block = p.roots[i].Block()
		}
	}
	if p.gaveUp {
		return p.budget + 1
	}
	return p.space.Work
}

// overBudget reports whether the budget is gone, or is going too fast to last for all the questions.
func (p *prover) overBudget() bool {
	allowed := p.budget
	if p.asked < p.questions {
		allowed = min(allowed, p.budget/8+p.budget/p.questions*p.asked)
	}
	p.gaveUp = p.gaveUp || p.space.Work > allowed
	return p.gaveUp
}

// setObligations starts afresh with these obligations.
func (p *prover) setObligations(obligations ...obligation) {
	p.tests = p.tests[:0]
	for i, obligation := range obligations {
		if i == len(p.solvers) {
			p.solvers = append(p.solvers, p.space.NewSolver())
		}
		p.solvers[i].Retract(proof.Mark{})
		p.solvers[i].Assume(obligation.context...)
		p.tests = append(p.tests, obligation.test)
	}
}

// reduce deletes what it can from the members of parent, and from within them.
func (p *prover) reduce(parent *proof.Node) {
	if !parent.Atomic {
		parent.Members = p.survivors(parent, parent.Members, true)
	}
}

// survivors reduces some members, last first, while the solvers assume that the parent's other members
// are non-controlling. Halving gives each member all the others as context in n·log n steps. If these members
// are all that is left of the parent, one of them survives.
func (p *prover) survivors(parent *proof.Node, members []*proof.Node, allThatIsLeft bool) []*proof.Node {
	if p.overBudget() {
		return members
	}
	if len(members) == 1 {
		if !allThatIsLeft && p.tries(members[0]) && !p.mayBePivotal(parent, members[0]) {
			return members[:0]
		}
		if !members[0].IsLeaf() && p.enters(members[0]) {
			p.reduce(members[0])
		}
		return members
	}
	front, back := members[:len(members)/2], members[len(members)/2:]
	p.assumeNonControlling(parent, front, func() { back = p.survivors(parent, back, false) })
	p.assumeNonControlling(parent, back, func() { front = p.survivors(parent, front, allThatIsLeft && len(back) == 0) })
	return append(front, back...)
}

// nonControlling is the claim that a member leaves the outcome of the test to the parent's other members.
func nonControlling(test proof.Claim, parent, member *proof.Node) proof.Claim {
	if parent.Max {
		test = test.Not()
	}
	return test.Of(member)
}

func (p *prover) assumeNonControlling(parent *proof.Node, members []*proof.Node, do func()) {
	for i, test := range p.tests {
		defer p.solvers[i].Retract(p.solvers[i].Mark())
		for _, member := range members {
			p.solvers[i].Assume(nonControlling(test, parent, member))
		}
	}
	do()
}

func (p *prover) mayBePivotal(parent, member *proof.Node) bool {
	p.asked++
	for i, test := range p.tests {
		if p.solvers[i].Solve(questionWork, nonControlling(test, parent, member).Not()) != proof.Infeasible {
			return true
		}
	}
	return false
}
