package train_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/lsnnc/lsnnc/train"
)

// coreOf returns the smallest box around the training rows in a dendrite on the inputs.
func coreOf(dendrite ir.Block, table *dataset.Table) []ir.Interval {
	core := make([]ir.Interval, len(table.Inputs))
	for i := range core {
		core[i] = ir.Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}
		for r := range table.Len() {
			if row := table.Row(r); dendrite.Value(row) >= 0 {
				core[i] = ir.Interval{Lo: min(core[i].Lo, row[i]), Hi: max(core[i].Hi, row[i])}
			}
		}
	}
	return core
}

func meet(a, b ir.Block) bool {
	for i, s := range a.Synapses {
		if s.Hi < b.Synapses[i].Lo || s.Lo > b.Synapses[i].Hi {
			return false
		}
	}
	return true
}

// The boxes are compared with each other, which covers every point and not only a sample.
func TestTheorem31(t *testing.T) {
	for kind := range awkwardValues(rand.New(rand.NewPCG(0, 0))) {
		for seed := range uint64(16) {
			random := rand.New(rand.NewPCG(seed, 31))
			table := noise(random, 60, 1+random.IntN(5), awkwardValues(random)[kind])
			method := []train.Method{train.Merge, train.Fuzzy}[seed%2]
			alpha := []float64{0, 0.1, 0.49, math.Nextafter(0.5, 0)}[seed/2%4]
			result := mustTrain(t, table, train.Options{Method: method, Reject: true, Alpha: &alpha})
			var epsilon float64
			_, err := fmt.Sscanf(result.Notes[0], "ε = %g:", &epsilon)
			require.NoError(t, err)

			neurons := result.Net.Neurons
			for j := range neurons {
				for _, dendrite := range neurons[j].Blocks {
					for i, core := range coreOf(dendrite, table) {
						faces := dendrite.Synapses[i]
						require.LessOrEqual(t, max(core.Lo-faces.Lo, faces.Hi-core.Hi), epsilon*(1+1e-11), "%s, seed %d", kind, seed)
					}
					for _, other := range neurons[:j] {
						for _, foreign := range other.Blocks {
							require.False(t, meet(dendrite, foreign), "%s, seed %d", kind, seed)
						}
					}
				}
			}
		}
	}
}

func TestMergeReadjustsEachFace(t *testing.T) {
	table := add(add(add(add(newTable(1, "a", "b"), 0, 0), 0, 8), 1, 12), 1, 20)
	result := mustTrain(t, table, train.Options{Method: train.Merge, Reject: true, Alpha: new(0.25)})
	// The inner faces take a quarter of the gap of 4, and the outer ones a quarter of the reach of 12.
	assert.Equal(t, []ir.Block{{Synapses: []ir.Synapse{ir.Within(0, -3, 9)}}}, result.Net.Neurons[0].Blocks)
	assert.Equal(t, []ir.Block{{Synapses: []ir.Synapse{ir.Within(0, 11, 23)}}}, result.Net.Neurons[1].Blocks)
	assert.Equal(t, []string{`ε = 3: a point further than that from every core, along some input, gets the answer "unknown"`}, result.Notes)
}

func TestFuzzyMembership(t *testing.T) {
	memberships := func(net *ir.Net, row ...float64) []float64 {
		fast, err := runtime.New(net)
		require.NoError(t, err)
		out := make([]float64, len(net.Neurons))
		fast.Memberships(row, out)
		return out
	}
	line := add(add(add(add(newTable(1, "a", "b"), 0, 0), 0, 8), 1, 12), 1, 20)
	assert.InDeltaSlice(t, []float64{0.75, 0.25}, memberships(mustTrain(t, line, train.Options{Method: train.Fuzzy}).Net, 9), 0.002)

	random := rand.New(rand.NewPCG(8, 0))
	table := noise(random, 80, 3, random.NormFloat64)
	for _, alpha := range []float64{0, 0.1, 0.3, 0.49} {
		net := mustTrain(t, table, train.Options{Method: train.Fuzzy, Alpha: &alpha}).Net
		for r, label := range table.Labels {
			want := make([]float64, 3)
			want[label] = 1
			require.Equal(t, want, memberships(net, table.Row(r)...), "α = %v", alpha)
		}
	}
}

func TestRotatedFollowsBands(t *testing.T) {
	for _, count := range []int{2, 4, 10} {
		for _, gap := range []float64{0, 0.2, 1} {
			random := rand.New(rand.NewPCG(9, 0))
			table, held := bands(random, 300*count, count, gap), bands(random, 4000, count, gap)
			upright := mustTrain(t, table, train.Options{Method: train.Hyperbox}).Net
			rotated := mustTrain(t, table, train.Options{Method: train.Rotated}).Net
			assert.LessOrEqual(t, 3*rotated.Size().Dendrites, upright.Size().Dendrites, "%d bands, %v apart", count, gap)
			assert.GreaterOrEqual(t, accuracy(t, rotated, held), accuracy(t, upright, held), "%d bands, %v apart", count, gap)
		}
	}
}

func TestRotatedBasesAreOrthonormal(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 0))
	net := mustTrain(t, noise(random, 300, 5, random.NormFloat64), train.Options{Method: train.Rotated}).Net
	weights := func(s ir.Synapse) (w [5]float64) {
		sum, ok := net.Defs[s.Source].Expr.(ir.Linear)
		if !ok {
			w[s.Source] = 1
		}
		for _, term := range sum.Terms {
			w[term.Source] = term.Coefficient
		}
		return w
	}
	assert.Greater(t, len(net.Defs), 50)
	for _, neuron := range net.Neurons {
		for _, dendrite := range neuron.Blocks {
			for i, a := range dendrite.Synapses {
				for j, b := range dendrite.Synapses {
					var product float64
					for k, w := range weights(a) {
						product += w * weights(b)[k]
					}
					if i == j {
						product--
					}
					require.InDelta(t, 0, product, 1e-4)
				}
			}
		}
	}
}
