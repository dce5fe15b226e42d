package prune

import (
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// An obligation is one way in which the value of a rule or neuron can matter. Where the context holds, a
// deletion must not change the truth of the test, which compares that value with 0 or the level.
type obligation struct {
	test    proof.Claim
	context []proof.Claim
}

// onlyFiringMatters reports whether a neuron's score matters only by its sign. A lone neuron with no
// otherwise is the answer everywhere; it keeps its firing, as all else would delete it whole.
func onlyFiringMatters(net *ir.Net, keep Keep) bool {
	return keep == Firing || len(net.Neurons) == 1 && net.Softmax == nil && net.Membership == nil
}

// localObligation is one obligation that covers all those of root i, and names no other root.
func (p *prover) localObligation(i int) obligation {
	switch net, summand := p.net, p.summand(i); {
	case summand != nil && summand.Adds:
		return obligation{test: proof.Fires}
	case summand != nil:
		return obligation{test: proof.ReachesLevel}
	case i < len(net.Rules) || onlyFiringMatters(net, p.keep):
		return obligation{test: proof.Fires}
	case net.Softmax != nil || net.Otherwise == nil:
		return obligation{test: proof.ReachesLevel}
	case net.Membership != nil:
		return obligation{proof.ReachesLevel, []proof.Claim{proof.LevelAtLeast(min(0, net.Membership.Lo))}}
	}
	return obligation{proof.ReachesLevel, []proof.Claim{proof.LevelAtLeast(0)}}
}

// obligations lists exactly where root i matters, counting the rules and then the neurons.
func (p *prover) obligations(i int) []obligation {
	rules, neurons := p.roots[:len(p.net.Rules)], p.roots[len(p.net.Rules):][:len(p.net.Neurons)]
	if i < len(rules) {
		return []obligation{{proof.Fires, proof.Fires.Not().Each(rules[:i])}}
	}
	if onlyFiringMatters(p.net, p.keep) || p.net.Softmax != nil || p.summand(i) != nil {
		return []obligation{p.localObligation(i)}
	}
	var obligations []obligation
	if m := p.net.Membership; m != nil {
		obligations = append(obligations, obligation{proof.ReachesLevel, []proof.Claim{proof.LevelAtLeast(m.Lo), proof.LevelAtMost(m.Hi)}})
	}

	// The level is the score to beat: the best of the other neurons, and of 0 if there is an otherwise.
	// A tie is enough against those declared later and against 0, but not against those declared earlier.
	j := i - len(rules)
	earlier, later := neurons[:j:j], neurons[j+1:len(neurons):len(neurons)]
	if p.net.Otherwise != nil {
		later = append(later, proof.Constant(0))
	}
	against := func(rivals []*proof.Node, test proof.Claim) {
		if len(rivals) == 0 {
			return
		}
		context := append(proof.Fires.Not().Each(rules), proof.ReachesLevel.Of(proof.Maximum(rivals...)))
		context = append(context, proof.BeatsLevel.Not().Each(later)...)
		// With a tie as the test, the earlier neurons are below the level; else they may be on it.
		belowOrOn := proof.ReachesLevel.Not()
		belowOrOn.Strict = !test.Strict
		obligations = append(obligations, obligation{test, append(context, belowOrOn.Each(earlier)...)})
	}
	against(later, proof.ReachesLevel)
	against(earlier, proof.BeatsLevel)
	return obligations
}
