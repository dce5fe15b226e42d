package train_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

func TestAlphaForEachClassAndKind(t *testing.T) {
	alphas, err := train.ParseAlphas("N=0.25, e=0.125,b,c:E=0")
	require.NoError(t, err)
	table := add(add(newTable(2, "a", "b,c"), 0, 0, 0), 1, 8, 8)
	net := mustTrain(t, table, train.Options{Method: train.Eliminate, AlphaFor: alphas}).Net
	firstNAndE := func(neuron int) [2]ir.Interval {
		synapses := net.Neurons[neuron].Blocks[0].Synapses
		return [2]ir.Interval{synapses[0].Interval, synapses[2].Interval}
	}
	// The classes are 8 apart in d∞, and 16 in d₁.
	assert.Equal(t, [2]ir.Interval{{Lo: -2, Hi: 2}, {Lo: -2, Hi: 2}}, firstNAndE(0))
	assert.Equal(t, [2]ir.Interval{{Lo: 6, Hi: 10}, {Lo: 16, Hi: 16}}, firstNAndE(1))
}

func TestBadAlphas(t *testing.T) {
	_, err := train.ParseAlphas("X=0.1")
	assert.ErrorContains(t, err, "N=0.49,E=0.2")
	table := add(add(newTable(1, "a", "b"), 0, 0), 1, 8)
	for text, want := range map[string]string{
		"N=0.5": "below 0.5", "0.1,0.2": "the same α again", "E=0.1": "grows no E neurons", "c:0.1": `names the class "c"`,
	} {
		alphas, err := train.ParseAlphas(text)
		require.NoError(t, err)
		_, err = train.Train(t.Context(), table, train.Options{Method: train.Hyperbox, AlphaFor: alphas})
		assert.ErrorContains(t, err, want)
	}
}
