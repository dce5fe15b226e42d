package ir_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSize(t *testing.T) {
	assert.Equal(t, ir.Size{Inputs: 3, Neurons: 1, Dendrites: 1, Synapses: 4, Sites: 3}, parity().Size())

	// Sites are shared within a block and for one sign only, and a branch is no dendrite.
	net := xyz()
	dendrite := all(ir.Within(x, 1, 1), ir.Within(y, 1, 2))
	dendrite.Blocks = []ir.Block{all(ir.AtLeast(z, 1))}
	net.Neurons = []ir.Neuron{neuron("a", dendrite)}
	net.Rules = []ir.Rule{{Block: all(ir.AtMost(x, 0), ir.AtMost(y, math.Copysign(0, -1)))}}
	assert.Equal(t, ir.Size{Inputs: 3, Neurons: 1, Rules: 1, Dendrites: 1, Synapses: 7, Sites: 5}, net.Size())
}

func TestACloneSharesNoBlock(t *testing.T) {
	net := parity()
	clone := net.Clone()
	clone.EachSynapse(func(s *ir.Synapse) { s.Source = x })
	clone.Defs[3].Name, clone.Neurons[0].Name = "e", "changed"
	clone.DropUnusedDefs()
	assert.Len(t, clone.Defs, 3)
	assert.Equal(t, parity(), net)
}

func TestDropUnusedDefsKeepsScores(t *testing.T) {
	dropped := 0
	for seed := range uint64(100) {
		net := netgen.Net(seed)
		lean := net.Clone()
		lean.DropUnusedDefs()
		require.NoError(t, lean.Verify())
		dropped += len(net.Defs) - len(lean.Defs)
		for _, row := range netgen.Rows(seed, net, 10) {
			require.Equal(t, fmt.Sprint(net.Evaluate(row)), fmt.Sprint(lean.Evaluate(row)), "seed %d", seed)
		}
	}
	assert.Positive(t, dropped)
}

func TestRangesHoldEverySource(t *testing.T) {
	for seed := range uint64(100) {
		net := netgen.Net(seed)
		ranges := net.Ranges()
		for _, row := range netgen.Rows(seed, net, 30) {
			sources, _ := net.Sources(row)
			for r, value := range sources {
				if !(ranges[r].Lo <= value && value <= ranges[r].Hi) {
					require.Failf(t, "out of range", "seed %d: definition %d is %v, outside %v", seed, r, value, ranges[r])
				}
			}
		}
	}
}

func TestRoundingLeavesACurveMonotone(t *testing.T) {
	for i := range 1000 {
		knot := ir.Knot{X: 0.1 * float64(i+1), Y: 0.7 + 0.3*float64(i%37)}
		curve := ir.Curve{Knots: []ir.Knot{{X: -0.3, Y: -1.1}, knot, {X: knot.X + 1, Y: knot.Y}}}
		require.LessOrEqual(t, curve.At(math.Nextafter(knot.X, 0)), curve.At(knot.X), i)
	}
}

// A ring is a square with a square hole.
func Example() {
	net := ir.New([]ir.Input{{Name: "x"}, {Name: "y"}})
	square := func(lo, hi float64) []ir.Synapse {
		return []ir.Synapse{ir.Within(0, lo, hi), ir.Within(1, lo, hi)}
	}
	net.Neurons = []ir.Neuron{{Block: ir.Block{Name: "ring", Blocks: []ir.Block{
		{Synapses: square(0, 6)},
		{Synapses: square(2, 4), Inhibitory: true},
	}}}}
	net.Otherwise = new("outside")

	for _, row := range [][]float64{{1, 3}, {3, 3}, {9, 3}} {
		class, scores := net.Evaluate(row)
		fmt.Println(row, net.Classes()[class], scores)
	}
	// Output:
	// [1 3] ring [1]
	// [3 3] outside [-1]
	// [9 3] outside [-3]
}
