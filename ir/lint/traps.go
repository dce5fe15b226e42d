package lint

import (
	"slices"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
)

// traps finds, by their form alone, the inhibitions that do not do what they seem to.
func (l *linter) traps() {
	for _, root := range l.net.Roots() {
		l.inhibitedIndicators(root, false)
	}
	for j := range l.net.Neurons {
		neuron := &l.net.Neurons[j].Block
		if neuron.Join != ir.Max || neuron.Inhibitory || len(neuron.Blocks) == 1 {
			continue
		}
		for k := range neuron.Blocks {
			if d := &neuron.Blocks[k]; d.Inhibitory && !l.done() {
				l.warn(d.Pos, `inhibitory dendrite %s makes the "any" neuron %q fire everywhere outside it; to cut a hole, write it as an "inhibitory branch" inside each of the other dendrites`, nameOf(d, k), neuron.Name)
			}
		}
	}
}

// inhibitedIndicators finds the tests of a category that are worth 0 at best. As 0 fires, and so does
// -0, their negation holds for every row.
func (l *linter) inhibitedIndicators(b *ir.Block, negated bool) {
	negated = negated != b.Inhibitory
	for _, s := range b.Synapses {
		e, isIndicator := l.net.Defs[s.Source].Expr.(ir.Indicator)
		isTest := s.Contains(0) != s.Contains(1) && (s.Lo == 1 || s.Hi == 0)
		if !negated || !isIndicator || !isTest || l.trained() && s.HasLo() && s.HasHi() || l.done() {
			continue
		}
		// The right form is worded in a net of its own, as this one must gain no definition.
		alone := ir.New(l.net.Inputs[e.Input:][:1])
		member := alone.Define("", ir.Member{Codes: []int{e.Code}})
		right := ir.IsTrue(member)
		if s.Contains(0) {
			right = ir.IsFalse(member)
		}
		l.warn(s.Pos, "inhibiting this excludes no row, since it is worth 0 at best and 0 fires; in its place, write %s", dsl.NewWording(alone).Synapse(&right))
	}
	for i := range b.Blocks {
		l.inhibitedIndicators(&b.Blocks[i], negated && !b.Blocks[i].Adds)
	}
}

// warnsWithin reports whether there is a warning about one of the block's synapses.
func (l *linter) warnsWithin(b *ir.Block) (found bool) {
	b.Walk(func(b *ir.Block) {
		for _, s := range b.Synapses {
			found = found || s.Pos != ir.Pos{} && slices.ContainsFunc(l.warnings, func(w ir.Fault) bool { return w.Pos == s.Pos })
		}
	})
	return found
}
