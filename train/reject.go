package train

import (
	"math"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// addRejectRules answers with the net's otherwise class, which follows the table's classes, for rows
// that the neurons cannot tell from usual ones: bytes, curves and thresholds all level off.
func (j *job) addRejectRules() {
	outside := ir.Block{Name: dsl.RuleOutOfRange, Inhibitory: true}
	unseen := ir.Block{Name: dsl.RuleUnseenCategory, Join: ir.Max}
	for i, in := range j.net.Inputs {
		switch {
		case !j.reads(i):
		case in.Range != nil:
			outside.Synapses = append(outside.Synapses, widened(ir.Ref(i), in))
		case in.Categorical() && !j.hasRareCategory(i):
			tests := []ir.Synapse{ir.IsTrue(j.net.Define("", ir.Member{Input: i, Codes: []int{0}}))}
			if in.StandIn != nil && *in.StandIn == 0 {
				tests = append(tests, ir.IsFalse(j.net.Define("", ir.Missing{Input: i})))
			}
			unseen.Blocks = append(unseen.Blocks, ir.Block{Synapses: tests})
		}
	}
	for _, block := range []ir.Block{outside, unseen} {
		if len(block.Synapses)+len(block.Blocks) > 0 {
			j.net.Rules = append(j.net.Rules, ir.Rule{Class: len(j.table.Classes), Block: block})
		}
	}
}

// widened is the synapse that holds within half an input's range of that range.
func widened(source ir.Ref, in ir.Input) ir.Synapse {
	lo, hi := in.Range.Lo, in.Range.Hi
	if in.StandIn != nil {
		lo, hi = min(lo, *in.StandIn), max(hi, *in.StandIn)
	}
	size := max(-lo, hi)
	slack := max((hi-lo)/2, size*0x1p-40, 1e-150)
	if lo == hi {
		slack = max(size, 1) / 2
	}
	return ir.Within(source, geometry.Shortest(lo-slack, slack/10), geometry.Shortest(hi+slack, slack/10))
}

// hasRareCategory reports whether any row holds a category that input i does not list.
func (j *job) hasRareCategory(i int) bool {
	for r := range j.table.Len() {
		if v := j.table.Row(r)[i]; !math.IsNaN(v) && j.table.Inputs[i].Code(v) == 0 {
			return true
		}
	}
	return false
}
