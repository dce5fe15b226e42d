package train_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

const shrinkInputs = `lnn 1
input x, y missing 5, twin
input kind in (a, b, c)
`

// shrinkRows has gaps in y, and a copy of x that no net reads.
func shrinkRows(count int, seed uint64) *dataset.Rows {
	rows, rng := &dataset.Rows{Lines: make([]int, count)}, rand.New(rand.NewPCG(seed, 0))
	for range count {
		x, y := 10*rng.Float64(), 10*rng.Float64()
		if rng.IntN(8) == 0 {
			y = math.NaN()
		}
		rows.Values = append(rows.Values, x, y, x, float64(rng.IntN(4)))
	}
	return rows
}

// agreement counts how many of 1,000 fresh rows get the same answer from both nets.
func agreement(a, b *ir.Net) (same int) {
	fresh := shrinkRows(1000, 99)
	for r := range fresh.Len() {
		before, _ := a.Evaluate(fresh.Row(r))
		if after, _ := b.Evaluate(fresh.Row(r)); after == before {
			same++
		}
	}
	return same
}

func shrink(t *testing.T, source string, dendrites int) (old *ir.Net, shrunk *train.Shrunk) {
	t.Helper()
	old, err := dsl.Parse("net.lnn", []byte(shrinkInputs+source))
	require.NoError(t, err)
	shrunk, err = train.Shrink(t.Context(), old, shrinkRows(2000, 1), train.ShrinkOptions{MaxDendrites: dendrites})
	require.NoError(t, err)
	assert.LessOrEqual(t, shrunk.Net.Size().Dendrites, dendrites)
	assert.InDelta(t, 400, len(shrunk.HeldOut), 60)
	require.Equal(t, old.Classes(), shrunk.Net.Classes())
	assert.Greater(t, agreement(old, shrunk.Net), 970)
	shrunk.Net.EachSynapse(func(s *ir.Synapse) { assert.NotEqual(t, ir.Ref(2), s.Source, "twin is read") })
	return old, shrunk
}

func TestShrinkKeepsRulesAndATunedDecision(t *testing.T) {
	_, shrunk := shrink(t, `
probabilities { scale 0.01; offset yes -2 }
rule review large { x > 9.5 }
neuron no sum { base 0 }
neuron yes sum {
  base -100
  dendrite adds 200 { x > 4 }
  dendrite adds 2 { x > 1; y > 8 }
  dendrite adds -1 { x < 7; kind in (c) }
  dendrite adds -300 { y is missing }
  dendrite adds 150 { kind in (a); y < 3 }
}`, 3)
	assert.Equal(t, []float64{0, -2}, shrunk.Net.Softmax.Offsets)
	assert.Len(t, shrunk.Net.Rules, 1)
}

func TestShrinkLearnsTheAnswersOfANetWithoutProbabilities(t *testing.T) {
	_, shrunk := shrink(t, `
otherwise outside
neuron inside { dendrite { x in [2, 6]; y in [1, 4] } }`, 8)
	assert.Nil(t, shrunk.Net.Softmax)
}

func TestShrinkKeepsTheOtherwiseClassFarFromTheRows(t *testing.T) {
	_, shrunk := shrink(t, `
otherwise unknown
neuron low { dendrite { x in [0, 4]; y in [0, 10] } }
neuron high any { dendrite { x in [4, 7]; y in [0, 10] }; dendrite { x in [7, 10]; y in [-1, 10] } }`, 4)
	for row, want := range map[[4]float64]string{{50, 5}: "unknown", {-1, 5}: "unknown", {2, 11}: "unknown", {10, -1}: "high"} {
		class, _ := shrunk.Net.Evaluate(row[:])
		assert.Equal(t, want, shrunk.Net.Classes()[class], row)
	}
}

// Pruning to the budget takes the student far from a teacher that is sure of itself.
func TestShrinkKeepsItsDendritesUnderATightBudget(t *testing.T) {
	table, _, err := dataset.Load("../examples/iris/iris.csv", dataset.Options{})
	require.NoError(t, err)
	trained, err := train.Train(t.Context(), table, train.Options{Method: train.Eliminate, Reject: true})
	require.NoError(t, err)
	rows := &dataset.Rows{Values: table.Values, Lines: make([]int, table.Len())}
	for seed := range uint64(4) {
		for _, dendrites := range []int{6, 12} {
			shrunk, err := train.Shrink(t.Context(), trained.Net, rows, train.ShrinkOptions{MaxDendrites: dendrites, Seed: seed})
			require.NoError(t, err)
			assert.Greater(t, shrunk.Net.Size().Dendrites, dendrites/2, "seed %d", seed)
		}
	}
}

func TestShrinkLeavesASmallSumAlone(t *testing.T) {
	old, shrunk := shrink(t, `
neuron no sum { base 0 }
neuron yes sum { base -1; dendrite adds 2 { x > 4 } }`, 1)
	assert.Same(t, old, shrunk.Net)
}

func TestShrinkRefuses(t *testing.T) {
	net, err := dsl.Parse("net.lnn", []byte(shrinkInputs+"otherwise no\nneuron yes { dendrite { x >= 4 } }"))
	require.NoError(t, err)
	_, err = train.Shrink(t.Context(), net, shrinkRows(5, 1), train.ShrinkOptions{MaxDendrites: 3})
	assert.ErrorContains(t, err, "too few")
	_, err = train.Shrink(t.Context(), net, shrinkRows(100, 1), train.ShrinkOptions{})
	assert.ErrorContains(t, err, "at least one dendrite")
	net.Otherwise = nil
	_, err = train.Shrink(t.Context(), net, shrinkRows(100, 1), train.ShrinkOptions{MaxDendrites: 3})
	assert.ErrorContains(t, err, "nothing to shrink")
}

// Answers alone make a teacher that is sure of every row, where dropping many dendrites at once
// can throw the other weights far off.
func TestShrinkSurvivesATightBound(t *testing.T) {
	net, err := dsl.Parse("net.lnn", []byte(shrinkInputs+`
otherwise none
neuron low { dendrite { x + y <= 7 } }
neuron high { dendrite { x + y >= 12; x - y <= 6 } }`))
	require.NoError(t, err)
	for seed := range uint64(4) {
		rows := shrinkRows(200, seed)
		shrunk, err := train.Shrink(t.Context(), net, rows, train.ShrinkOptions{MaxDendrites: 10, Seed: seed})
		require.NoError(t, err)
		assert.Greater(t, agreement(net, shrunk.Net), 780)
	}
}
