package dsl_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
)

func scorecard() *ir.Net {
	net := ir.New([]ir.Input{
		{Name: "income", StandIn: new(41000.0), Range: &ir.Interval{Hi: 250000}},
		{Name: "age"},
		{Name: "purpose", Categories: []string{"car", "other"}, Other: "unseen", StandIn: new(0.0)},
	})
	gap, member := net.Define("", ir.Missing{Input: 0}), net.Define("", ir.Member{Input: 2, Codes: []int{0, 2}})
	young := ir.AtMost(1, ir.Below(25))
	net.Neurons = []ir.Neuron{
		{Block: ir.Block{Name: "decline", Join: ir.Sum}},
		{Block: ir.Block{Name: "approve", Join: ir.Sum, Weight: -120, Blocks: []ir.Block{
			{Name: "young", Adds: true, Weight: -60, Synapses: []ir.Synapse{young, ir.IsFalse(member)}, Blocks: []ir.Block{ir.OrMissing(ir.AtMost(0, 20000), gap)}},
			{Adds: true, Weight: 5, Join: ir.Max, Synapses: []ir.Synapse{ir.IsFalse(gap), ir.AtLeast(1, ir.Above(60))}},
		}}},
	}
	net.Rules = []ir.Rule{{Class: 2, Block: ir.Block{Name: "minor", Synapses: []ir.Synapse{young}}}}
	net.Otherwise, net.RuleClasses = new("decline"), []string{"refer"}
	net.Sentinels, net.MaxMissing = []float64{-999}, new(1)
	net.Table = &ir.Table{Label: ir.Column{Name: "outcome", Index: 3}, Decimal: ','}
	net.Provenance = &ir.Provenance{Flags: "--seed 3", Data: "0123abcd"}
	return net
}

func TestPrintScorecard(t *testing.T) {
	require.Equal(t, `lnn 1

input income range [0, 250000] missing 41000
input age
input purpose in (car, other) otherwise unseen missing unseen

missing {
  sentinels (-999)
  at most 1
}

classes decline, approve, refer
otherwise decline

table {
  label outcome at 4
  decimal comma
}

trained {
  flags "--seed 3"
  data "0123abcd"
}

rule refer minor { age < 25 }

neuron decline sum { base 0 }

neuron approve sum {
  base -120
  dendrite young adds -60 { income <= 20000 or missing; age < 25; purpose not in (unseen, other) }
  dendrite adds 5 any { income is not missing; age > 60 }
}
`, string(dsl.Print(scorecard())))
}

func TestWording(t *testing.T) {
	net := scorecard()
	words, dendrites := dsl.NewWording(net), net.Neurons[1].Blocks
	require.Equal(t, "income <= 20000 or missing; age < 25; purpose not in (unseen, other)", words.Block(&dendrites[0]))
	require.Equal(t, "any { income is not missing; age > 60 }", words.Block(&dendrites[1]))
	require.Equal(t, []string{"income is not missing", "age > 60"}, words.Members(&dendrites[1]))
	require.Equal(t, "age < 25", words.Synapse(&dendrites[0].Synapses[0]))
	require.Equal(t, "purpose", words.Source(dendrites[0].Synapses[1].Source))
	nested := ir.Block{Inhibitory: true, Blocks: []ir.Block{{Blocks: []ir.Block{{Synapses: []ir.Synapse{ir.Within(1, 1, 2)}}}}}}
	require.Equal(t, "inhibitory { branch { branch { age in [1, 2] } } }", words.Block(&nested))
}

func TestLegend(t *testing.T) {
	net := parse(t, `lnn 1
input x, y, z
let v = bytes(x, y)
let unread = E4
neuron a { dendrite { E3 > 0; E2(v) > 0; E2(x, 2*y + 1) > 0; E1 > 0; E3 < 1 } }`)
	require.Equal(t, []string{"E1 = x + y + z", "E2(v) = v[0] - v[1]", "E2((x, 2*y + 1)) = x - (2*y + 1)", "E3 = x - y + z"}, dsl.Legend(net))
}
