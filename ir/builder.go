package ir

import (
	"fmt"
	"math"
)

// A Builder writes conditions as blocks. Equal tests share one definition in its net.
type Builder struct {
	net   *Net
	tests map[string]Ref
}

// NewBuilder returns a builder that adds the definitions that it needs to net.
func NewBuilder(net *Net) *Builder { return &Builder{net, map[string]Ref{}} }

// Conjunction is the inverse of [Net.Conditions]: a block that fires exactly when all conditions
// pass. It is empty if they always do. It reports false if one of them lets nothing through.
func (b *Builder) Conjunction(conditions []Condition) (block Block, possible bool) {
	for _, c := range conditions {
		tests, possible := b.presentTests(c)
		canBeMissing := int(c.Source) < len(b.net.Inputs) && b.net.Inputs[c.Source].StandIn != nil
		gap := Missing{int(c.Source)}
		switch {
		case !possible && !(canBeMissing && c.Missing):
			return Block{}, false
		case !possible:
			block.Synapses = append(block.Synapses, IsTrue(b.define(gap)))
		case !canBeMissing || c.Missing == b.net.standInPasses(c):
			block.Synapses = append(block.Synapses, tests...)
		case c.Missing:
			for _, test := range tests {
				if b.net.standInPasses(Condition{Source: c.Source, Interval: test.Interval}) {
					block.Synapses = append(block.Synapses, test)
				} else {
					block.Blocks = append(block.Blocks, OrMissing(test, b.define(gap)))
				}
			}
		default:
			block.Synapses = append(append(block.Synapses, tests...), IsFalse(b.define(gap)))
		}
	}
	return block, true
}

// presentTests returns the synapses for a value that is not missing, and whether any can pass them.
func (b *Builder) presentTests(c Condition) (tests []Synapse, possible bool) {
	if int(c.Source) < len(b.net.Inputs) && b.net.Inputs[c.Source].Categorical() {
		if len(c.Codes) == 0 || len(c.Codes) > len(b.net.Inputs[c.Source].Categories) {
			return nil, c.Except == (len(c.Codes) == 0)
		}
		member := b.define(Member{int(c.Source), c.Codes})
		if c.Except {
			return []Synapse{IsFalse(member)}, true
		}
		return []Synapse{IsTrue(member)}, true
	}
	if c.Lo > c.Hi || math.IsInf(c.Lo, 1) || math.IsInf(c.Hi, -1) {
		return nil, false
	}
	if !c.HasLo() && !c.HasHi() {
		return nil, true
	}
	_, openLo := c.OpenLo()
	_, openHi := c.OpenHi()
	if c.HasLo() && c.HasHi() && (openLo || openHi) { // the language has only closed intervals
		return []Synapse{AtLeast(c.Source, c.Lo), AtMost(c.Source, c.Hi)}, true
	}
	return []Synapse{Within(c.Source, c.Lo, c.Hi)}, true
}

func (b *Builder) define(test Expr) Ref {
	key := fmt.Sprint(test)
	if _, known := b.tests[key]; !known {
		b.tests[key] = b.net.Define("", test)
	}
	return b.tests[key]
}
