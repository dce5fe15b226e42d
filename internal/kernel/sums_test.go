package kernel_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sumCases ends with forests of several wide groups, of small ones over many inputs, and of so many that they have guards.
var sumCases = sync.OnceValue(func() []netgen.Case {
	forests := []netgen.Case{
		netgen.NewCase(0, netgen.Forest(0, 3, 5000, 1<<20), 30), netgen.NewCase(3, netgen.Forest(3, 2000, 700, 100), 10),
		netgen.NewCase(1, netgen.Forest(1, 4, 26_000, 100), 30), netgen.NewCase(2, netgen.Forest(2, 4, 26_000, ir.MaxWeight), 30),
	}
	return slices.Concat(netgen.SumCases(200, 40), netgen.ShapedCases(240, 40), forests)
})

func TestEveryLevelAgreesOnSums(t *testing.T) {
	var programs []*lower.Program
	kinds := map[string]int{}
	for _, c := range sumCases() {
		require.NoError(t, c.Net.Verify())
		p := lower.Lower(c.Net)
		programs = append(programs, p)
		for kind, is := range map[string]bool{
			"direct sums": p.Direct && p.Sums != nil, "direct mixes": p.Direct && p.Mixed != nil, "sums of nodes": p.Sums != nil && !p.Sums.Reader.Fused,
			"guards": p.Sums != nil && len(p.Sums.Guards.Slots) > 0, "fences": p.Direct && len(p.Rules) > 0, "bytes with a constant": p.Bytes != nil && len(p.Bytes.Constants) > 0,
			"deciding sums": p.Sums != nil && p.Sums.Card.Decides, "wide weights": p.Sums != nil && len(p.Sums.Card.Wide) > 0,
			"deciding sums with several runs of a neuron": p.Sums != nil && p.Sums.Card.Decides && p.Sums.Card.Runs[0].Tag == 0,
			"deciding sums with an otherwise class":       p.Sums != nil && p.Sums.Card.Decides && p.Otherwise,
		} {
			if is {
				kinds[kind]++
			}
		}
	}
	require.Len(t, kinds, 10)
	assert.Len(t, programs[len(programs)-3].Sums.Card.Groups, 3)
	require.Equal(t, 2, kinds["guards"])
	delete(kinds, "guards")
	for kind, count := range kinds {
		assert.GreaterOrEqual(t, count, 5, kind)
	}
	kernel.EachLevel(t, func(t *testing.T) {
		for i, c := range sumCases() {
			checkAgreement(t, c, programs[i])
		}
	})
}

// A row that the fast path declines is still answered, so only this test would see it decline all.
func TestTheDirectPathTakesEveryUsualRow(t *testing.T) {
	if !kernel.HasVectors() {
		t.Skip("the processor has no vector routines")
	}
	ruled := func(net *ir.Net, row []float64) bool {
		sources, valid := net.Sources(row)
		return !valid || slices.ContainsFunc(net.Rules, func(r ir.Rule) bool { return r.Value(sources) >= 0 })
	}
	for _, c := range sumCases() {
		p := lower.Lower(c.Net)
		for _, row := range c.Rows {
			if !p.Direct || p.Bytes != nil {
				break
			}
			p.Scores(row, make([]float64, p.Slots), make([]float64, p.Neurons)) // the first valid row aligns the tables
			filled, usual := slices.Clone(row), !ruled(c.Net, row)
			for i, in := range c.Net.Inputs {
				if c.Net.IsMissing(i, row[i]) && in.StandIn != nil {
					filled[i] = *in.StandIn
				}
				usual = usual && (!in.Categorical() || filled[i] == float64(in.Code(filled[i])))
			}
			if taken := p.ClassifyDirect(row) >= 0; taken || usual && !ruled(c.Net, filled) {
				require.Equal(t, !ruled(c.Net, row), taken, "seed %d, row %v", c.Seed, row)
			}
		}
	}
}

func TestSummandsAreWhatTheDendritesAdd(t *testing.T) {
	for _, c := range sumCases() {
		p := lower.Lower(c.Net)
		slots := make([]float64, p.Slots)
		for i, row := range c.Rows[:5] {
			sources, _ := c.Net.Sources(row)
			totals := map[int]float64{}
			p.EachSummand(row, slots, func(origin, neuron int, points float64) {
				totals[neuron] += points
				if dendrite := p.Origins[origin]; dendrite.Adds && dendrite.Value(sources) < 0 {
					t.Fatalf("seed %d, row %v: dendrite %d does not fire", c.Seed, row, origin)
				}
			})
			for j, neuron := range c.Net.Neurons {
				if neuron.Join == ir.Sum && len(p.Summands) > 0 && c.Classes[i] != ir.Invalid {
					require.Equal(t, c.Scores[i][j], totals[j], "seed %d, row %v", c.Seed, row)
				}
			}
		}
	}
}

func TestSumsAllocateNothing(t *testing.T) {
	for _, c := range sumCases() {
		p := lower.Lower(c.Net)
		require.Zero(t, testing.AllocsPerRun(1, func() {
			var slots [4200]float64
			var scores [16]float64
			for _, row := range c.Rows[:5] {
				p.Classify(row, slots[:])
				p.Scores(row, slots[:], scores[:p.Neurons])
			}
		}), "seed %d", c.Seed)
	}
}

func TestNarrowWeightsDoNotOverflow(t *testing.T) {
	for _, weight := range []int32{-127, 127} {
		net := ir.New(make([]ir.Input, 1))
		net.Neurons = []ir.Neuron{{Block: ir.Block{Name: "a", Join: ir.Sum}}, {Block: ir.Block{Name: "b", Join: ir.Sum, Weight: -weight * 2047}}}
		for k := range 2048 {
			net.Neurons[1].Blocks = append(net.Neurons[1].Blocks, ir.Block{Adds: true, Weight: weight, Synapses: []ir.Synapse{ir.AtLeast(0, -float64(k))}})
		}
		c, p := netgen.Case{Net: net, Rows: [][]float64{{0}, {-1}, {-2}}}, lower.Lower(net)
		for _, row := range c.Rows {
			class, scores := net.Evaluate(row)
			c.Classes, c.Scores = append(c.Classes, class), append(c.Scores, scores)
		}
		require.True(t, p.Sums.Card.Decides)
		kernel.EachLevel(t, func(t *testing.T) { checkAgreement(t, c, p) })
	}
}
