package prune

import (
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/geometry"
)

// A stake is one way in which the value of a rule or neuron can matter. Where the context holds, a
// deletion must not change the truth of the test, which compares that value with 0 or the level.
type stake struct {
	test    geometry.Claim
	context []geometry.Claim
}

// onlyFiringMatters reports whether a neuron's score matters only by its sign. A lone neuron with no
// otherwise is the answer everywhere; it keeps its firing, as all else would delete it whole.
func onlyFiringMatters(net *ir.Net, keep Keep) bool {
	return keep == Firing || len(net.Neurons) == 1 && net.Softmax == nil && net.Membership == nil
}

// ownStake is one stake that covers all those of root i, and names no other root.
func (p *prover) ownStake(i int) stake {
	switch net := p.net; {
	case i < len(net.Rules) || onlyFiringMatters(net, p.keep):
		return stake{test: geometry.Fires}
	case net.Softmax != nil || net.Otherwise == nil:
		return stake{test: geometry.ReachesLevel}
	case net.Membership != nil:
		return stake{geometry.ReachesLevel, []geometry.Claim{geometry.LevelAtLeast(min(0, net.Membership.Lo))}}
	}
	return stake{geometry.ReachesLevel, []geometry.Claim{geometry.LevelAtLeast(0)}}
}

// stakes lists exactly where root i matters, counting the rules and then the neurons.
func (p *prover) stakes(i int) []stake {
	rules, neurons := p.roots[:len(p.net.Rules)], p.roots[len(p.net.Rules):]
	if i < len(rules) {
		return []stake{{geometry.Fires, geometry.Fires.Not().Each(rules[:i])}}
	}
	if onlyFiringMatters(p.net, p.keep) || p.net.Softmax != nil {
		return []stake{p.ownStake(i)}
	}
	var stakes []stake
	if m := p.net.Membership; m != nil {
		stakes = append(stakes, stake{geometry.ReachesLevel, []geometry.Claim{geometry.LevelAtLeast(m.Lo), geometry.LevelAtMost(m.Hi)}})
	}

	// The level is the score to beat: the best of the other neurons, and of 0 if there is an otherwise.
	// A tie is enough against those declared later and against 0, but not against those declared earlier.
	j := i - len(rules)
	earlier, later := neurons[:j:j], neurons[j+1:len(neurons):len(neurons)]
	if p.net.Otherwise != nil {
		later = append(later, geometry.Constant(0))
	}
	against := func(rivals []*geometry.Node, test geometry.Claim) {
		if len(rivals) == 0 {
			return
		}
		context := append(geometry.Fires.Not().Each(rules), geometry.ReachesLevel.Of(geometry.Maximum(rivals...)))
		context = append(context, geometry.BeatsLevel.Not().Each(later)...)
		// With a tie as the test, the earlier neurons are below the level; else they may be on it.
		belowOrOn := geometry.ReachesLevel.Not()
		belowOrOn.Strict = !test.Strict
		stakes = append(stakes, stake{test, append(context, belowOrOn.Each(earlier)...)})
	}
	against(later, geometry.ReachesLevel)
	against(earlier, geometry.BeatsLevel)
	return stakes
}
