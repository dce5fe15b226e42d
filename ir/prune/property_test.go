package prune_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/prune"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var seeds = flag.Uint64("seeds", 240, "how many random nets each property test prunes")

// promised returns what the options promise to keep on a row.
func promised(net *ir.Net, options prune.Options, row []float64) []float64 {
	class, scores := net.Evaluate(row)
	if class == ir.Invalid {
		return nil
	}
	var kept []float64
	if options.Keep == prune.Firing {
		for _, score := range scores {
			kept = append(kept, math.Copysign(1, score+0))
		}
		sources, _ := net.Sources(row)
		if i := slices.IndexFunc(net.Rules, func(r ir.Rule) bool { return r.Value(sources) >= 0 }); i >= 0 {
			kept = append(kept, float64(class))
		}
		return kept
	}
	kept = append(kept, float64(class))
	if net.Softmax != nil && options.Rows == nil {
		kept = append(kept, scores...)
	}
	if s := net.Softmax; s != nil && options.Rows != nil {
		probabilities := slices.Clone(scores)
		kernel.Softmax(probabilities, s.Scale, s.Offsets)
		for _, p := range probabilities {
			kept = append(kept, math.Round(1000*p))
		}
	}
	if m := net.Membership; m != nil {
		for _, score := range scores {
			kept = append(kept, min(max(score, m.Lo), m.Hi))
		}
	}
	return kept
}

// mustKeep prunes the net, holds the result to its promises on the rows, and returns it.
func mustKeep(t *testing.T, net *ir.Net, options prune.Options, rows [][]float64, name string) *ir.Net {
	t.Helper()
	before := net.Clone()
	pruned := run(t, net, options)
	require.Equal(t, before, net, "%s: the argument changed", name)
	require.Equal(t, net.Inputs, pruned.Inputs, name)
	require.Equal(t, net.Classes(), pruned.Classes(), name)
	require.Equal(t, pruned, run(t, pruned, options), "%s: pruning twice", name)
	for _, row := range rows {
		if want, got := promised(net, options, row), promised(pruned, options, row); !slices.Equal(want, got) {
			require.Failf(t, "a promise was broken", "%s, row %v: %v, then %v", name, row, want, got)
		}
	}
	return pruned
}

func run(t testing.TB, net *ir.Net, options prune.Options) *ir.Net {
	t.Helper()
	result, err := prune.Run(net, options)
	require.NoError(t, err)
	require.NoError(t, result.Net.Verify())
	return result.Net
}

func TestEveryInputIsKeptOnAnExactGrid(t *testing.T) {
	for _, keep := range []prune.Keep{prune.Answers, prune.Firing} {
		before, after := 0, 0
		for seed := range *seeds {
			net := netgen.GridNet(seed)
			pruned := mustKeep(t, net, prune.Options{Keep: keep}, netgen.GridRows(net), fmt.Sprint("mode ", keep, ", seed ", seed))
			before, after = before+prune.Exact(net).Size().Synapses, after+pruned.Size().Synapses
		}
		t.Log(before, after)
		assert.Less(t, after, before/2, "far more should go than Exact deletes")
	}
}

func TestRowsAreKeptOnNetsOfEveryConstruct(t *testing.T) {
	for seed := range *seeds / 2 {
		for _, net := range []*ir.Net{netgen.Net(seed), netgen.GridNet(seed), netgen.SumNet(seed)} {
			rows := netgen.Rows(seed, net, 40)
			options := prune.Options{Keep: prune.Keep(seed / 4 % 2), Rows: slices.Concat(rows...)}
			mustKeep(t, net, options, rows, fmt.Sprint("seed ", seed))
		}
	}
}

// Tests of inputs do not round, so scorecards are probed on their thresholds too.
func TestEveryInputIsKeptOnSums(t *testing.T) {
	before, after := 0, 0
	for seed := range *seeds / 4 {
		net := netgen.SumNet(seed)
		rows := netgen.Rows(seed, net, 100)
		if seed%4 >= 2 {
			rows = randomRows(seed, net)
		}
		pruned := mustKeep(t, net, prune.Options{Keep: prune.Keep(seed / 4 % 2)}, rows, fmt.Sprint("seed ", seed))
		before, after = before+net.Size().Dendrites, after+pruned.Size().Dendrites
	}
	assert.Less(t, after, before*9/10)
}

// randomRows returns rows that lie on no face.
func randomRows(seed uint64, net *ir.Net) [][]float64 {
	random, rows := rand.New(rand.NewPCG(seed, 0)), make([][]float64, 200)
	for r := range rows {
		for _, in := range net.Inputs {
			v := 2 * random.NormFloat64()
			if in.StandIn != nil && random.IntN(8) == 0 {
				v = math.NaN()
			} else if in.Categorical() {
				v = math.Round(v)
			}
			rows[r] = append(rows[r], v)
		}
	}
	return rows
}

// These nets round, so they are probed at random points, which lie on no face.
func TestEveryInputIsKeptThroughText(t *testing.T) {
	for seed := range *seeds / 25 {
		options, name := prune.Options{Keep: prune.Keep(seed / 4 % 2)}, fmt.Sprint("seed ", seed)
		text := dsl.Print(netgen.Net(seed))
		net, err := dsl.Parse(name, text)
		require.NoError(t, err)
		text, err = dsl.Rewrite(name, text, run(t, net, options))
		require.NoError(t, err)
		pruned, err := dsl.Parse(name, text)
		require.NoError(t, err)
		require.Equal(t, pruned.Size(), run(t, pruned, options).Size(), "%s: pruning twice", name)
		for _, row := range randomRows(seed, net) {
			require.Equal(t, promised(net, options, row), promised(pruned, options, row), "%s, row %v", name, row)
		}
	}
}
