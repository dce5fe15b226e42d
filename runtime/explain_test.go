package runtime_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/stretchr/testify/require"
)

// moved returns the row with each numeric input moved by less than its radius: to a corner, or anywhere.
func moved(random *rand.Rand, net *ir.Net, row []float64, radius func(input int) float64) []float64 {
	row, corner := slices.Clone(row), random.IntN(4) > 0
	for i := range row {
		share := float64(2*random.IntN(2) - 1)
		if !corner {
			share *= random.Float64()
		}
		if !net.Inputs[i].Categorical() && !net.IsMissing(i, row[i]) {
			row[i] += share * math.Nextafter(radius(i), 0)
		}
	}
	return row
}

func TestNoAnswerChangesWithinTheRadius(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rows, positive := 0, 0
	for _, c := range slices.Concat(netgen.Cases(200, 16), netgen.OutlierCases(0, 4), netgen.SumCases(100, 12), netgen.ShapedCases(70, 12), netgen.WideCases(11, 2)) {
		net, err := runtime.New(c.Net)
		require.NoError(t, err)
		for i, row := range c.Rows {
			e := net.Explain(row)
			require.Equal(t, c.Classes[i], e.Class)
			_, err := json.Marshal(e)
			require.NoError(t, err, "seed %d, row %v", c.Seed, row)
			if rows++; e.Radius == 0 {
				continue
			}
			positive++
			radii := make([]float64, len(row))
			for _, in := range e.Inputs {
				radii[in.Input] = in.Radius
			}
			for range 16 {
				for _, radius := range []func(int) float64{func(int) float64 { return e.Radius }, func(i int) float64 { return radii[i] }} {
					if near := moved(random, c.Net, row, radius); net.Classify(near) != e.Class {
						require.Failf(t, "the answer changed", "seed %d, from %v to %v, radius %v", c.Seed, row, near, e.Radius)
					}
				}
			}
		}
	}
	require.Greater(t, positive, rows*2/3, "rows with a radius")
}

func TestTheDecidingDendriteSetsTheScore(t *testing.T) {
	for _, c := range netgen.Cases(200, 8) {
		var byLine []*ir.Block
		number := func(b *ir.Block) {
			byLine = append(byLine, b)
			b.Pos.Line = int32(len(byLine))
		}
		for i := range c.Net.Rules {
			number(&c.Net.Rules[i].Block)
		}
		for j := range c.Net.Neurons {
			for k := range c.Net.Neurons[j].Blocks {
				number(&c.Net.Neurons[j].Blocks[k])
			}
		}
		net, err := runtime.New(c.Net)
		require.NoError(t, err)
		for i, row := range c.Rows {
			e := net.Explain(row)
			sources, valid := c.Net.Sources(row)
			if !valid {
				require.Zero(t, e.Line)
				continue
			}
			require.NotEqual(t, e.Class, e.RunnerUp)
			value, neuron := byLine[e.Line-1].Value(sources), e.Class
			if neuron == len(c.Net.Neurons) {
				neuron = e.RunnerUp
			}
			if e.ByRule {
				require.GreaterOrEqual(t, value, 0.0)
				continue
			}
			if c.Net.Neurons[neuron].Inhibitory {
				value = -value
			}
			require.True(t, value == c.Scores[i][neuron], "seed %d, row %v", c.Seed, row)
		}
	}
}

func TestThePointsAddUpToTheScore(t *testing.T) {
	sums := 0
	for _, c := range netgen.SumCases(60, 8) {
		net, err := runtime.New(c.Net)
		require.NoError(t, err)
		for i, row := range c.Rows {
			for _, sum := range net.Explain(row).Sums {
				total := sum.Base
				for _, dendrite := range sum.Dendrites {
					total += dendrite.Points
					require.NotEmpty(t, dendrite.Tests)
				}
				require.True(t, total == sum.Score && total == c.Scores[i][sum.Class], "seed %d, row %v", c.Seed, row)
				sums++
			}
		}
	}
	require.Greater(t, sums, 300)
}

func TestRadiusOfASumEndsWhereTheLeadCanBeLost(t *testing.T) {
	definition := ir.New([]ir.Input{{Name: "x"}})
	adds := func(weight int32, s ir.Synapse) ir.Block {
		return ir.Block{Adds: true, Weight: weight, Synapses: []ir.Synapse{s}}
	}
	dendrites := []ir.Block{adds(10, ir.AtLeast(0, 0)), adds(-3, ir.AtLeast(0, 6)), adds(-8, ir.AtLeast(0, 8))}
	definition.Neurons = []ir.Neuron{{Block: ir.Block{Name: "no", Join: ir.Sum}}, {Block: ir.Block{Name: "yes", Join: ir.Sum, Blocks: dendrites}}}
	for want, sentinels := range map[float64][]float64{3: nil, 2: {7}} {
		definition.Sentinels = sentinels
		net, err := runtime.New(definition)
		require.NoError(t, err)
		got := net.Explain([]float64{5}).Radius
		require.Less(t, got, want)
		require.InDelta(t, want, got, 1e-13)
	}
}

func TestRadiusOfABoxIsTheDistanceToItsBoundary(t *testing.T) {
	definition := ir.New([]ir.Input{{Name: "x"}, {Name: "y"}})
	box := ir.Block{Synapses: []ir.Synapse{ir.Within(0, 0, 4), ir.Within(1, 10, 30)}}
	definition.Neurons = []ir.Neuron{{Block: ir.Block{Name: "in", Blocks: []ir.Block{box}}}}
	definition.Otherwise = new("out")
	net, err := runtime.New(definition)
	require.NoError(t, err)
	for row, want := range map[[2]float64]float64{{1, 20}: 1, {2, 29.5}: 0.5, {4, 20}: 0, {7, 20}: 3, {-1, 35}: 5} {
		got := net.Explain(row[:]).Radius
		require.LessOrEqual(t, got, want, "%v", row)
		require.InDelta(t, want, got, 1e-13, "%v", row)
	}

	e := net.Explain([]float64{3.5, 20})
	require.Equal(t, runtime.Influence{Input: 0, Name: "x", Value: 3.5, Weight: 2, Toward: 5.5, Radius: 0.5}, e.Inputs[0])
	require.Equal(t, runtime.Influence{Input: 1, Name: "y", Value: 20, Weight: 0.5, Toward: 10, Radius: 2.5}, e.Inputs[1])
}
