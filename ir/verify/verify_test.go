package verify_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"slices"
	"testing"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/prune"
	"github.com/lsnnc/lsnnc/ir/verify"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func ExampleNever() {
	net, err := dsl.Parse("card.lnn", []byte(`lnn 1
input age, income
neuron decline sum { base 0 }
neuron approve sum {
  base -50
  dendrite adds 80 { income >= 40000 }
  dendrite adds -100 { age < 16 }
}`))
	if err != nil {
		log.Fatal(err)
	}
	given, err := dsl.ParseBlock("given", "age < 18", net)
	if err != nil {
		log.Fatal(err)
	}
	result, err := verify.Never(context.Background(), net, given, "approve")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict == verify.Refuted, result.Rows)
	// Output: true [[17 40000]]
}

func TestClaimsAboutWrittenNets(t *testing.T) {
	const balls = `let u = curve(x, (0, 0), (5, 2), (10, 20))
		let z = bytes(10*u, x + 3*y)
		neuron a any { dendrite { d1(z, (20, [30, 60])) <= 9 }; dendrite { d1(z, (90, 40)) <= 20 } }
		neuron b sum { dendrite adds 30 { y > 15 }; dendrite any { d1(z, (22, 50)) <= 2; d1(z, (200, 200)) <= 5 } }`
	for name, c := range map[string]struct {
		net, given string
		never      verify.Verdict // of the class b
	}{
		"a sum of inputs":            {"neuron b { dendrite { x + y <= 1 } }\notherwise a", "x >= 1; y >= 1", verify.Proved},
		"a corner that touches":      {"neuron b { dendrite { x + y <= 2 } }\notherwise a", "x >= 1; y >= 1", verify.Refuted},
		"true only over the reals":   {"neuron b { dendrite { x + y <= 2 } }\notherwise a", "x > 1; y >= 1", verify.Refuted},
		"a thin diagonal":            {"neuron b { dendrite { x - y in [7.00001, 7.00002]; x + y >= 1000 } }\notherwise a", "x >= 0", verify.Refuted},
		"a premise about a let":      {"let d = x - y\nneuron b { dendrite { d >= 1 } }\notherwise a", "d < 1", verify.Proved},
		"always behind":              {"neuron a { dendrite { x <= 5 } }\nneuron b { dendrite { x <= 3; y >= 0 } }", "y >= 0", verify.Proved},
		"ties far out, by rounding":  {"neuron b { dendrite { x <= 3 } }\nneuron a { dendrite { x <= 5 } }", "y >= 0", verify.Refuted},
		"a slope that rounds to -0":  {"neuron b { dendrite { x >= 0 slope 0.25 } }\notherwise a", "x < 0", verify.Refuted},
		"distances over bytes":       {balls, "x <= 5; y <= 15", verify.Proved},
		"points beside the distance": {balls, "x <= 5; y <= 16", verify.Refuted},
	} {
		t.Run(name, func(t *testing.T) {
			net := parse(t, "lnn 1", "input x, y", c.net)
			given, err := dsl.ParseBlock("given", c.given, net)
			require.NoError(t, err)
			result, err := verify.Never(patient(t), net, given, "b")
			require.NoError(t, err)
			require.Equal(t, c.never, result.Verdict)
			for _, row := range result.Rows {
				assert.Equal(t, "b", answer(net, row))
			}
		})
	}
}

// The claim is that a net never gives, near a row, the very answer that it gives that row.
func TestEveryKindOfNetIsRefuted(t *testing.T) {
	for seed := range *seeds / 5 {
		for _, net := range []*ir.Net{netgen.Net(seed), netgen.GridNet(seed), netgen.SumNet(seed)} {
			row := netgen.Rows(seed, net, 3)[2]
			class, given := answer(net, row), ir.Block{}
			for i, x := range row {
				if !net.Inputs[i].Categorical() && !net.IsMissing(i, x) {
					given.Synapses = append(given.Synapses, ir.Within(ir.Ref(i), x-0.5, x+0.25))
				}
			}
			if class == "" {
				continue
			}
			result, err := verify.Never(patient(t), net, given, class)
			require.NoError(t, err)
			require.Equal(t, verify.Refuted, result.Verdict, "seed %d", seed)
			sources, _ := net.Sources(result.Rows[0])
			require.Equal(t, class, answer(net, result.Rows[0]), "seed %d", seed)
			require.GreaterOrEqual(t, given.Value(sources), 0.0, "seed %d", seed)
		}
	}
}

func TestPrunedScorecardsAreProvedAlike(t *testing.T) {
	for seed := range *seeds / 10 {
		net := netgen.SumNet(4*(seed/2) + seed%2)
		pruned, err := prune.Run(net, prune.Options{})
		require.NoError(t, err)
		result, err := verify.Equivalent(patient(t), net, pruned.Net, ir.Block{})
		require.NoError(t, err)
		require.Equal(t, verify.Proved, result.Verdict, "seed %d", seed)
	}
}

func TestImpliedTestsOfSumsCancel(t *testing.T) {
	lines := []string{"lnn 1", "input x, y missing 0, z", "let d = x - 2*y", "neuron a sum { base 0 }", "neuron b sum {"}
	for k := range 300 {
		lines = append(lines, fmt.Sprintf("dendrite adds %d { x >= %d; y <= %d; d > %d.5; z <= %d }", k%7-3, k%17, k%13, k%11-k%19, k%23))
	}
	net := parse(t, append(lines, "}")...)
	pruned, err := prune.Run(net, prune.Options{})
	require.NoError(t, err)
	require.Less(t, pruned.Net.Size().Synapses, net.Size().Synapses-200)
	result, err := verify.Equivalent(patient(t), net, pruned.Net, ir.Block{})
	require.NoError(t, err)
	assert.Equal(t, verify.Proved, result.Verdict)
}

func TestInputsAndCategoriesAreMatchedByName(t *testing.T) {
	a := parse(t, "lnn 1", "input x, c in (p, q)", "rule yes r { x > 1; c not in (q) }", "otherwise no")
	b := parse(t, "lnn 1", "input c in (r, Q), unread, x", "neuron yes { dendrite { c in (r, other); x > 1 } }", "otherwise no")
	b.Inputs[1].StandIn = new(0.0)
	result, err := verify.Equivalent(patient(t), a, b, ir.Block{})
	require.NoError(t, err)
	assert.Equal(t, verify.Proved, result.Verdict)

	b = parse(t, "lnn 1", "input c in (r, q), x", "rule yes r { c in (other); x > 1 }", "otherwise no")
	result, err = verify.Equivalent(patient(t), a, b, ir.Block{})
	require.NoError(t, err)
	require.Equal(t, verify.Refuted, result.Verdict)
	assert.Equal(t, "r", result.Inputs[1].Category(int(result.Row[1])))
}

func TestACategoryThatOneNetReadsAsAGapIsNotOther(t *testing.T) {
	a := parse(t, "lnn 1", "input c in (NA, EU) missing EU", "rule yes r { c not in (EU) }", "otherwise no")
	b := parse(t, "lnn 1", "input c in (EU) missing EU", "rule yes r { c not in (EU) }", "otherwise no")
	for _, nets := range [][2]*ir.Net{{a, b}, {b, a}} {
		result, err := verify.Equivalent(patient(t), nets[0], nets[1], ir.Block{})
		require.NoError(t, err)
		require.Equal(t, verify.Refuted, result.Verdict)
		assert.Equal(t, "NA", result.Inputs[0].Category(int(result.Row[0])))
	}
}

func TestMemoriesThatRecallOtherPatternsDiffer(t *testing.T) {
	memory := func(value int) *ir.Net {
		return parse(t, "lnn 1", "input x", "output o", fmt.Sprintf("neuron p { recall (%d); dendrite { x in [0, 1] } }", value), "otherwise unknown")
	}
	for value, want := range map[int]verify.Verdict{1: verify.Proved, 2: verify.Refuted} {
		result, err := verify.Equivalent(patient(t), memory(1), memory(value), ir.Block{})
		require.NoError(t, err)
		assert.Equal(t, want, result.Verdict)
	}
}

func TestACounterexampleShowsASentinelAsAGap(t *testing.T) {
	net := parse(t, "lnn 1", "input x missing 5", "missing { sentinels (0) }", "rule yes r { x is missing }", "otherwise no")
	result, err := verify.Never(patient(t), net, ir.Block{}, "yes")
	require.NoError(t, err)
	require.Equal(t, verify.Refuted, result.Verdict)
	assert.True(t, math.IsNaN(result.Rows[0][0]))
}

func TestAFallInProbabilityIsMadeVisible(t *testing.T) {
	net := parse(t, "lnn 1", "input x, y", "probabilities { scale 1 }", "neuron a sum { base 0 }",
		"neuron b sum { base 900; dendrite adds -900 { y < -5 }; dendrite { x + y <= 0 slope 0.001 } }")
	result, err := verify.Monotone(patient(t), net, ir.Block{}, ir.Monotone{Class: "b", Input: "x"})
	require.NoError(t, err)
	require.Equal(t, verify.Refuted, result.Verdict)
	assert.GreaterOrEqual(t, standing(net, 1, result.Rows[0])-standing(net, 1, result.Rows[1]), 1e-3)
}

func TestChangesAreSmallAndShort(t *testing.T) {
	for want, neuron := range map[[2]float64]string{
		{40000, 2}:   "{ dendrite { income >= 40000 } }",
		{40010, 2}:   "{ dendrite { income > 40000.25; years < 2.25 } }",
		{39000, 3}:   "any { dendrite { income >= 90000 }; dendrite { years > 2.5 } }",
		{39500, 2.3}: "{ dendrite { income >= 39500; years >= 2.3 } }",
		{44000, 2}:   "{ dendrite { 0.001*income + years >= 46; years <= 2 } }",
		{39000, 50}:  "any { dendrite { years <= -1 }; dendrite { years >= 50 } }",
	} {
		net := parse(t, "lnn 1", "input income spread 10000, years range [0, 60] spread 3", "neuron yes "+neuron, "otherwise no")
		changed, verdict := verify.NewChanger(net, []int{0, 1}).Change(patient(t), []float64{39000, 2})
		require.Equal(t, verify.Refuted, verdict, neuron)
		assert.Equal(t, want[:], changed, neuron)
	}
}

func TestChangesAreConfirmedOnEveryKindOfNet(t *testing.T) {
	found := 0
	for seed := range *seeds / 8 {
		for _, net := range []*ir.Net{netgen.Net(seed), netgen.SumNet(seed)} {
			row, free := netgen.Rows(seed, net, 3)[2], []int{0, len(net.Inputs) / 2}
			changed, verdict := verify.NewChanger(net, slices.Compact(free)).Change(patient(t), row)
			if verdict != verify.Refuted {
				continue
			}
			found++
			require.NotContains(t, []string{"", answer(net, row)}, answer(net, changed), "seed %d", seed)
			for i, in := range net.Inputs {
				same := changed[i] == row[i] || math.IsNaN(changed[i]) && net.IsMissing(i, row[i]) || in.Categorical() && int(changed[i]) == in.Code(row[i])
				require.True(t, same || i == 0 || i == len(net.Inputs)/2, "seed %d", seed)
			}
		}
	}
	assert.Greater(t, found, int(*seeds/20))
}

func TestAnEndedContextDecidesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := verify.Never(ctx, parse(t, "lnn 1", "input x", "neuron a { dendrite { x > 1 } }", "otherwise b"), ir.Block{}, "a")
	require.NoError(t, err)
	assert.Equal(t, verify.Undecided, result.Verdict)
}
