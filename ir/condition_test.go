package ir_test

import (
	"testing"

	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func passes(net *ir.Net, c ir.Condition, row, sources []float64) bool {
	i := int(c.Source)
	switch {
	case i < len(net.Inputs) && net.IsMissing(i, row[i]):
		return c.Missing
	case i < len(net.Inputs) && net.Inputs[i].Categorical():
		return c.Admits(net.Inputs[i].Code(row[i]))
	}
	return c.Contains(sources[i])
}

func TestConditionsSayWhenABlockFires(t *testing.T) {
	var fired, silent int
	for seed := range uint64(80) {
		net := netgen.SumNet(seed)
		builder := ir.NewBuilder(net)
		rows := netgen.Rows(seed, net, 30)
		for _, neuron := range net.Neurons {
			for _, dendrite := range neuron.Blocks[:min(len(neuron.Blocks), 10)] {
				conditions, ok := net.Conditions(&dendrite)
				if !ok {
					continue
				}
				rebuilt, possible := builder.Conjunction(conditions)
				for _, row := range rows {
					sources, valid := net.Sources(row)
					if !valid {
						continue
					}
					all := true
					for _, c := range conditions {
						all = all && passes(net, c, row, sources)
					}
					if all != (dendrite.Value(sources) >= 0) || all != (possible && rebuilt.Value(sources) >= 0) {
						t.Fatalf("seed %d, row %v: %+v is not %+v", seed, row, conditions, dendrite)
					}
					if all {
						fired++
					} else {
						silent++
					}
				}
			}
		}
	}
	assert.Greater(t, min(fired, silent), 1000)
}

func TestScorecard(t *testing.T) {
	net := ir.New([]ir.Input{
		{Name: "income", StandIn: new(41000.0)},
		{Name: "education", Categories: []string{"School", "PhD"}, StandIn: new(0.0)},
	})
	gap, doctor := net.Define("", ir.Missing{Input: 0}), net.Define("", ir.Member{Input: 1, Codes: []int{2}})
	net.Neurons = []ir.Neuron{{Block: ir.Block{Name: "approve", Join: ir.Sum, Weight: -120, Blocks: []ir.Block{
		{Adds: true, Weight: 95, Synapses: []ir.Synapse{ir.IsTrue(doctor)}},
		{Adds: true, Weight: 210, Synapses: []ir.Synapse{ir.AtLeast(0, ir.Above(90000))}},
		{Adds: true, Weight: -15, Blocks: []ir.Block{ir.OrMissing(ir.AtMost(0, 20000), gap)}},
		{Synapses: []ir.Synapse{ir.IsFalse(gap)}},
	}}}}
	net.Sentinels, net.MaxMissing = []float64{-999}, new(1)
	require.NoError(t, net.Verify())
	for row, want := range map[[2]float64]float64{
		{90000, 1}: -119.5, {90001, 2}: 185.5, {20000, nan}: -134.5, {nan, 1}: -135.5, {-999, 2}: -40.5,
	} {
		_, scores := net.Evaluate(row[:])
		assert.Equal(t, []float64{want}, scores, row)
	}
	class, _ := net.Evaluate([]float64{-999, nan})
	assert.Equal(t, ir.Invalid, class)
}

func TestOpenEnds(t *testing.T) {
	for _, bound := range []float64{0, 18, -0.3, 90000, 1e-7} {
		below, open := ir.AtLeast(0, ir.Above(bound)).OpenLo()
		assert.True(t, open)
		assert.Equal(t, bound, below)
		_, open = ir.AtMost(0, bound).OpenHi()
		assert.False(t, open)
	}
}
