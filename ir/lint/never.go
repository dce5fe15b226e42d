package lint

import (
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

func never(solver *proof.Solver, claims ...proof.Claim) bool {
	return solver.Solve(questionWork, claims...) == proof.Infeasible
}

func (l *linter) loneNeuron() {
	if len(l.net.Neurons) == 1 && l.net.Otherwise == nil {
		neuron := &l.net.Neurons[0]
		l.warn(neuron.Pos, `%q is the only neuron and there is no "otherwise", so it is the answer even where it does not fire`, neuron.Name)
	}
}

// deadRules finds the rules that hold nowhere, or only where an earlier one does.
func (l *linter) deadRules() {
	solver := l.space.NewSolver()
	for i := range l.net.Rules {
		rule := l.node(&l.net.Rules[i].Block)
		if rule == nil {
			return
		}
		if never(solver, proof.Fires.Of(rule)) {
			l.warn(l.net.Rules[i].Pos, "this rule can never apply: no input meets it without meeting an earlier rule")
		}
		solver.Assume(proof.Fires.Not().Of(rule))
	}
}

// deadParts finds the dendrites that fire nowhere, the inhibitory ones that fire everywhere, and the
// neurons whose dendrites fire but never together.
func (l *linter) deadParts() {
	solver := l.space.NewSolver()
	for j := range l.net.Neurons {
		neuron := &l.net.Neurons[j].Block
		if l.graded() && neuron.Join != ir.Sum {
			continue
		}
		if l.deadDendrites(solver, neuron) || neuron.Join == ir.Sum || neuron.IsMax() || neuron.Inhibitory || len(neuron.Blocks) == 1 {
			continue
		}
		if node := l.node(neuron); node != nil && never(solver, proof.Fires.Of(node)) {
			l.warn(neuron.Pos, `neuron %q can never fire: no input meets all its dendrites at once; with "any" after its name, one is enough`, neuron.Name)
		}
	}
}

// deadDendrites reports whether it found one that fires nowhere.
func (l *linter) deadDendrites(solver *proof.Solver, neuron *ir.Block) (found bool) {
	for k := range neuron.Blocks {
		dendrite := &neuron.Blocks[k]
		if neuron.Join == ir.Sum && !dendrite.Adds { // its value counts below 0 too
			continue
		}
		switch node := l.node(dendrite); {
		case node == nil:
			return found
		case never(solver, proof.Fires.Of(node)):
			found = true
			l.warn(dendrite.Pos, "dendrite %s of neuron %q can never fire", nameOf(dendrite, k), neuron.Name)
		case dendrite.Inhibitory && !l.trained() && !l.warnsWithin(dendrite) && never(solver, proof.Fires.Not().Of(node)):
			l.warn(dendrite.Pos, "dendrite %s of neuron %q can never inhibit: %s", nameOf(dendrite, k), neuron.Name, noInside)
		}
	}
	return found
}

const noInside = "no input lies inside it, and its faces count as outside"

// deadHoles finds the inhibitory branches that fire everywhere.
func (l *linter) deadHoles() {
	solver := l.space.NewSolver()
	check := func(b *ir.Block) {
		for i := range b.Blocks {
			b.Blocks[i].Walk(func(branch *ir.Block) {
				if !branch.Inhibitory || l.warnsWithin(branch) {
					return
				}
				if node := l.node(branch); node != nil && never(solver, proof.Fires.Not().Of(node)) {
					l.warn(branch.Pos, "this branch can never inhibit: %s", noInside)
				}
			})
		}
	}
	for i := range l.net.Rules {
		check(&l.net.Rules[i].Block)
	}
	for j := 0; j < len(l.net.Neurons) && !l.trained(); j++ {
		for k := range l.net.Neurons[j].Blocks {
			check(&l.net.Neurons[j].Blocks[k])
		}
	}
}

func nameOf(dendrite *ir.Block, index int) string {
	if dendrite.Name != "" {
		return strconv.Quote(dendrite.Name)
	}
	return strconv.Itoa(index + 1)
}

// losers finds the classes that are the answer for no input. A neuron wins where, at some level that
// it reaches, the earlier neurons are below and the later ones are not above.
func (l *linter) losers() {
	if l.net.Table != nil { // a trainer gives every class a neuron, however rare it is
		return
	}
	roots := l.nodes(l.net.Roots())
	if roots == nil {
		return
	}
	rules, neurons := roots[:len(l.net.Rules)], roots[len(l.net.Rules):]
	solver := l.space.NewSolver()
	solver.Assume(proof.Fires.Not().Each(rules)...)
	if l.net.Otherwise != nil {
		solver.Assume(proof.LevelAtLeast(0))
	}
	for j, node := range neurons {
		if l.done() {
			return
		}
		named := j == l.net.OtherwiseClass() || slices.ContainsFunc(l.net.Rules, func(rule ir.Rule) bool { return rule.Class == j })
		wins := append(proof.BeatsLevel.Not().Each(neurons[j+1:]), proof.ReachesLevel.Of(node))
		if !named && never(solver, wins...) {
			l.warn(l.net.Neurons[j].Pos, "neuron %q can never win: every input gets another answer", l.net.Neurons[j].Name)
		}
		solver.Assume(proof.ReachesLevel.Not().Of(node))
	}
}
