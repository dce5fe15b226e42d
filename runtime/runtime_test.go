package runtime_test

import (
	"math"
	"slices"
	"testing"

	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func TestAgreesWithTheReferenceFromManyGoroutines(t *testing.T) {
	for _, c := range slices.Concat(netgen.Cases(200, 40), netgen.SumCases(40, 40), netgen.ShapedCases(28, 40)) {
		net, err := runtime.New(c.Net)
		require.NoError(t, err)
		var group errgroup.Group
		for i, row := range c.Rows {
			group.Go(func() error {
				scores := make([]float64, net.NumNeurons())
				net.Scores(row, scores)
				return c.Check(i, net.Classify(row), scores)
			})
		}
		require.NoError(t, group.Wait())
		classes := make([]int, len(c.Rows))
		net.ClassifyBatch(slices.Concat(c.Rows...), classes)
		require.Equal(t, c.Classes, classes, "seed %d", c.Seed)
	}
}

func TestCallsAllocateNothing(t *testing.T) {
	for _, c := range slices.Concat(netgen.Cases(24, 8), netgen.SumCases(12, 8)) {
		net, err := runtime.New(c.Net)
		require.NoError(t, err)
		rows, classes, scores := slices.Concat(c.Rows...), make([]int, len(c.Rows)), make([]float64, net.NumNeurons())
		require.Zero(t, testing.AllocsPerRun(10, func() {
			net.Classify(c.Rows[0])
			net.ClassifyBatch(rows, classes)
			net.Scores(c.Rows[0], scores)
		}), "seed %d", c.Seed)
	}
}

// twoWay prefers "yes" by twice the value of x.
func twoWay() *ir.Net {
	net := ir.New([]ir.Input{{Name: "x"}, {Name: "country", Categories: []string{"DE", "FR"}}})
	neuron := func(name string, s ir.Synapse) ir.Neuron {
		return ir.Neuron{Block: ir.Block{Name: name, Blocks: []ir.Block{{Synapses: []ir.Synapse{s}}}}}
	}
	net.Neurons = []ir.Neuron{neuron("no", ir.AtMost(0, 0)), neuron("yes", ir.AtLeast(0, 0))}
	return net
}

func TestReadouts(t *testing.T) {
	definition := twoWay()
	definition.Softmax = &ir.Softmax{Scale: math.Ln2, Offsets: []float64{math.Ln2, 0}}
	definition.Membership = &ir.Interval{Lo: -4, Hi: 0}
	net, err := runtime.New(definition)
	require.NoError(t, err)
	values := make([]float64, 2)
	net.Probabilities([]float64{1, 0}, values)
	assert.InDeltaSlice(t, []float64{1. / 3, 2. / 3}, values, 1e-15)
	net.Memberships([]float64{1, 0}, values)
	assert.Equal(t, []float64{0.75, 1}, values)
	net.Probabilities([]float64{math.NaN(), 0}, values)
	assert.True(t, math.IsNaN(values[0]) && math.IsNaN(values[1]))
}

func TestCodes(t *testing.T) {
	net, err := runtime.New(twoWay())
	require.NoError(t, err)
	assert.Equal(t, []float64{1, 2, 0}, []float64{net.Code(1, "DE"), net.Code(1, " fr"), net.Code(1, "Peru")})
	assert.Equal(t, runtime.Invalid, net.Classify([]float64{0, net.Code(1, "?")}))
}

func TestMisuseIsRefused(t *testing.T) {
	_, err := runtime.New(ir.New(nil))
	assert.ErrorContains(t, err, "inputs")
	net, err := runtime.New(twoWay())
	require.NoError(t, err)
	assert.PanicsWithValue(t, "lsnnc/runtime: got 1 inputs, want 2", func() { net.Classify([]float64{1}) })
	assert.PanicsWithValue(t, "lsnnc/runtime: the net has no probabilities", func() { net.Probabilities([]float64{1, 0}, make([]float64, 2)) })
}

func TestLoad(t *testing.T) {
	net, err := runtime.Load("../examples/parity.lnn")
	require.NoError(t, err)
	assert.Equal(t, "odd", net.Label(net.Classify([]float64{1, 1, 1})))
	_, err = runtime.Load("../examples/parity.csv")
	assert.ErrorContains(t, err, "parity.csv:1:1: ")
}
