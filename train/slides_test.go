package train_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/lsnnc/lsnnc/train"
)

// partsOf returns a merged neuron's regions and its holes.
func partsOf(neuron ir.Block) (regions, holes []ir.Block) {
	if neuron.Join == ir.Max {
		return neuron.Blocks, nil
	}
	if union := neuron.Blocks[0]; union.Join == ir.Max {
		return union.Blocks, neuron.Blocks[1:]
	}
	return neuron.Blocks[:1], neuron.Blocks[1:]
}

// coreOf returns the smallest box around a class's rows in a region.
func coreOf(net *ir.Net, region ir.Block, table *dataset.Table, class string) []ir.Interval {
	core := slices.Repeat([]ir.Interval{{Lo: math.Inf(1), Hi: math.Inf(-1)}}, len(table.Inputs))
	for r, label := range table.Labels {
		if sources, _ := net.Sources(table.Row(r)); table.Classes[label] == class && region.Value(sources) >= 0 {
			for i, v := range table.Row(r) {
				core[i] = ir.Interval{Lo: min(core[i].Lo, v), Hi: max(core[i].Hi, v)}
			}
		}
	}
	return core
}

// apart reports whether two regions of one kind have no point in common.
func apart(net *ir.Net, a, b ir.Block) bool {
	if ballA, ok := net.Defs[a.Synapses[0].Source].Expr.(ir.Metric); ok {
		var distance float64
		for i, side := range net.Defs[b.Synapses[0].Source].Expr.(ir.Metric).Point {
			distance += max(0, side.Lo-ballA.Point[i].Hi, ballA.Point[i].Lo-side.Hi)
		}
		return distance > a.Synapses[0].Hi+b.Synapses[0].Hi
	}
	for i, s := range a.Synapses {
		if s.Hi < b.Synapses[i].Lo || s.Lo > b.Synapses[i].Hi {
			return true
		}
	}
	return false
}

// inHole reports whether a region lies strictly inside one of the holes.
func inHole(net *ir.Net, region ir.Block, holes []ir.Block) bool {
	return slices.ContainsFunc(holes, func(hole ir.Block) bool {
		for i, s := range region.Synapses {
			h := hole.Synapses[i]
			if s.HasLo() && h.Lo >= s.Lo || h.Hi <= s.Hi || !reflect.DeepEqual(net.Defs[s.Source], net.Defs[h.Source]) {
				return false
			}
		}
		return true
	})
}

// The regions are compared with each other, which covers every point and not only a sample.
func TestTheorem31(t *testing.T) {
	allHoles := 0
	for kind := range awkwardValues(rand.New(rand.NewPCG(0, 0))) {
		for seed := range uint64(32) {
			random := rand.New(rand.NewPCG(seed, 31))
			table := noise(random, 60, 1+random.IntN(5), awkwardValues(random)[kind])
			options := train.Options{Method: []train.Method{train.Merge, train.Fuzzy}[seed%2], Reject: true}
			options.Alpha = &[]float64{0, 0.1, 0.49, math.Nextafter(0.5, 0)}[seed/2%4]
			if options.Metric = []string{"dinf", "d1"}[seed/8%2]; seed >= 16 {
				options.AlphaFor = []train.Alpha{{Class: table.Classes[1], Value: 0.45}}
			}
			result := mustTrain(t, table, options)
			var epsilon float64
			_, err := fmt.Sscanf(result.Notes[0], "ε = %g:", &epsilon)
			require.NoError(t, err)

			net := result.Net
			for j, neuron := range net.Neurons {
				regions, holes := partsOf(neuron.Block)
				allHoles += len(holes)
				for _, region := range regions {
					for i, core := range coreOf(net, region, table, neuron.Name) {
						reach := region.Synapses[0].Hi
						if options.Metric == "dinf" {
							reach = max(core.Lo-region.Synapses[i].Lo, region.Synapses[i].Hi-core.Hi)
						}
						require.LessOrEqual(t, reach, epsilon*(1+1e-11), "%s, seed %d", kind, seed)
					}
					for _, other := range net.Neurons[:j] {
						foreignRegions, foreignHoles := partsOf(other.Block)
						for _, foreign := range foreignRegions {
							require.True(t, apart(net, region, foreign) || inHole(net, foreign, holes) || inHole(net, region, foreignHoles), "%s, seed %d", kind, seed)
						}
					}
				}
			}
		}
	}
	assert.Greater(t, allHoles, 20, "the tables are to have some holes")
}

func TestMergeGrowsAHoleInARing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	table := newTable(2, "disc", "ring")
	for r := range 600 {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		radius := float64(2*(r%2)) + random.Float64()
		add(table, r%2, radius*cos, radius*sin)
	}
	for _, metric := range []string{"dinf", "d1"} {
		net := mustTrain(t, table, train.Options{Method: train.Merge, Metric: metric}).Net
		assert.Less(t, net.Size().Dendrites, 6, "a union of boxes alone takes a dozen")
		assert.True(t, net.Neurons[1].Blocks[1].Inhibitory)
		assert.Equal(t, 1.0, accuracy(t, net, table))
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
	tables := []*dataset.Table{noise(random, 80, 3, random.NormFloat64), noise(random, 40, 12, random.NormFloat64)}
	for k := range 8 * (len(published) + 1) {
		table, alpha := tables[k%2], []float64{0, 0.1, 0.3, 0.49}[k/2%4]
		options := train.Options{Method: train.Merge, Metric: "d1", Fuzzy: true, Alpha: &alpha}
		if k/8 < len(published) {
			options.Method, options.Metric = published[k/8], ""
		}
		net := mustTrain(t, table, options).Net
		for r, label := range table.Labels {
			want := make([]float64, 3)
			want[label] = 1
			require.Equal(t, want, memberships(net, table.Row(r)...), "%s, α = %v", options.Method, alpha)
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
