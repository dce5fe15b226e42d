package train

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// outOfRange returns a rule that gives the otherwise class outside a box in which all the net's firing
// lies. A sum fitted near the data knows nothing of such rows. It reports false if it finds no box.
func outOfRange(net *ir.Net) (rule ir.Rule, ok bool) {
	if net.Otherwise == nil || slices.ContainsFunc(net.Rules, func(r ir.Rule) bool { return r.Name == dsl.RuleOutOfRange }) {
		return rule, false
	}
	fires := ir.Block{Join: ir.Max}
	for _, neuron := range net.Neurons {
		fires.Blocks = append(fires.Blocks, neuron.Block)
	}
	rule = ir.Rule{Class: net.OtherwiseClass(), Block: ir.Block{Name: dsl.RuleOutOfRange, Inhibitory: true}}
	for i := range net.Inputs {
		// An inhibitory rule also holds on its faces, so those move out a little.
		if e := extent(&fires, ir.Ref(i)); e.Lo <= e.Hi && e != ir.Unbounded() {
			rule.Synapses = append(rule.Synapses, ir.Within(ir.Ref(i), outward(e.Lo, -1), outward(e.Hi, 1)))
		}
	}
	return rule, len(rule.Synapses) > 0
}

// outward returns a short number a little beyond x, in the direction of the sign.
func outward(x, sign float64) float64 {
	if math.IsInf(x, 0) {
		return x
	}
	step := 1e-4 * max(math.Abs(x), 1e-6)
	return geometry.Shortest(x+2*sign*step, step)
}

// extent returns an interval outside which a source keeps the block from firing.
func extent(b *ir.Block, source ir.Ref) ir.Interval {
	if b.Inhibitory || b.Join == ir.Sum {
		return ir.Unbounded()
	}
	all := ir.Unbounded()
	if b.IsMax() {
		all.Lo, all.Hi = all.Hi, all.Lo
	}
	join := func(member ir.Interval) {
		if b.IsMax() {
			all = ir.Interval{Lo: min(all.Lo, member.Lo), Hi: max(all.Hi, member.Hi)}
		} else {
			all = ir.Interval{Lo: max(all.Lo, member.Lo), Hi: min(all.Hi, member.Hi)}
		}
	}
	for _, s := range b.Synapses {
		if s.Source != source {
			s.Interval = ir.Unbounded()
		}
		join(s.Interval)
	}
	for i := range b.Blocks {
		join(extent(&b.Blocks[i], source))
	}
	return all
}
