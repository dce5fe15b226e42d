package verify_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/verify"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Nets with curves, distances and sums of inputs are beyond exhaustive search. Here sampled rows refute
// each claim first, so the search may find a counterexample or give up, but must not prove it.
func TestNoClaimIsProvedThatASampleRefutes(t *testing.T) {
	briefly := func() context.Context {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		t.Cleanup(cancel)
		return ctx
	}
	tried := map[string]int{}
	notProved := func(kind, name string, verdict verify.Verdict) {
		tried[kind]++
		assert.NotEqual(t, verify.Proved, verdict, "%s, %s", kind, name)
	}
	for seed := range *seeds / 10 {
		for k, net := range []*ir.Net{netgen.Net(seed), netgen.GridNet(seed), netgen.SumNet(seed)} {
			name, rows := fmt.Sprint("seed ", seed, ", net ", k), netgen.Rows(seed, net, 60)
			input := int(seed) % len(net.Inputs)
			if before, after := flip(net, rows, input); before != nil {
				_, verdict := verify.NewChanger(net, []int{input}).Change(briefly(), before)
				notProved("change", name, verdict)

				if plain := net.Clone(); !net.Inputs[input].Categorical() {
					plain.Softmax = nil
					constraint := ir.Monotone{Class: answer(net, before), Input: net.Inputs[input].Name, Decreasing: after[input] < before[input]}
					result, err := verify.Monotone(briefly(), plain, ir.Block{}, constraint)
					require.NoError(t, err)
					notProved("monotone", name, result.Verdict)
				}
			}
			if other := withoutADendrite(net, rows); other != nil {
				result, err := verify.Equivalent(briefly(), net, other, ir.Block{})
				require.NoError(t, err)
				notProved("diff", name, result.Verdict)
			}
		}
	}
	for _, kind := range []string{"change", "monotone", "diff"} {
		assert.Greater(t, tried[kind], int(*seeds/20), kind)
	}
}

// flip returns two valid rows that differ in the input's value alone and get other answers, or nil.
func flip(net *ir.Net, rows [][]float64, input int) (before, after []float64) {
	for i, row := range rows {
		for _, donor := range rows[i:min(i+5, len(rows))] {
			moved := slices.Clone(row)
			moved[input] = donor[input]
			was, is := answer(net, row), answer(net, moved)
			if was != is && was != "" && is != "" && !net.IsMissing(input, row[input]) && !net.IsMissing(input, moved[input]) {
				return row, moved
			}
		}
	}
	return nil, nil
}

// withoutADendrite returns the net less the dendrite that changes the fewest answers, but some, or nil.
func withoutADendrite(net *ir.Net, rows [][]float64) (nearest *ir.Net) {
	fewest := len(rows) + 1
	for j, neuron := range net.Neurons {
		for k := 0; len(neuron.Blocks) > 1 && k < min(len(neuron.Blocks), 4); k++ {
			other := net.Clone()
			other.Neurons[j].Blocks = slices.Delete(other.Neurons[j].Blocks, k, k+1)
			changed := len(slices.DeleteFunc(slices.Clone(rows), func(row []float64) bool { return answer(net, row) == answer(other, row) }))
			if changed > 0 && changed < fewest {
				nearest, fewest = other, changed
			}
		}
	}
	return nearest
}
