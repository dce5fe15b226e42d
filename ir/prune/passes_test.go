package prune

import (
	"slices"
	"testing"

	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// isPartOf reports whether b is whole with members deleted, going by their places.
func isPartOf(b, whole *ir.Block) bool {
	for _, s := range b.Synapses {
		if !slices.ContainsFunc(whole.Synapses, func(w ir.Synapse) bool {
			return s.Pos == w.Pos && (!s.HasLo() || s.Lo == w.Lo && s.LoSlope == w.LoSlope) && (!s.HasHi() || s.Hi == w.Hi && s.HiSlope == w.HiSlope)
		}) {
			return false
		}
	}
	for i := range b.Blocks {
		if !slices.ContainsFunc(whole.Blocks, func(w ir.Block) bool { return isPartOf(&b.Blocks[i], &w) }) {
			return false
		}
	}
	return b.Pos == whole.Pos && b.Name == whole.Name && b.Join == whole.Join && b.Inhibitory == whole.Inhibitory
}

func TestEachPassOnlyDeletesAndLeavesAValidNet(t *testing.T) {
	for _, pass := range slices.Concat(everyInputPasses, rowPasses) {
		deleted := 0
		for seed := range uint64(60) {
			for _, before := range []*ir.Net{netgen.GridNet(seed), netgen.Net(seed), netgen.SumNet(4 * seed)} {
				require.NoError(t, before.Verify())
				net := before.Clone()
				pass.sweep(net, Options{Keep: Keep(seed / 4 % 2), Rows: slices.Concat(netgen.Rows(seed, net, 10)...)}, 2e7)
				require.NoError(t, net.Verify(), "%s, seed %d", pass.name, seed)
				for _, root := range net.Roots() {
					found := slices.ContainsFunc(before.Roots(), func(whole *ir.Block) bool { return isPartOf(root, whole) })
					require.True(t, found, "%s, seed %d", pass.name, seed)
				}
				deleted += parts(before) - parts(net)
			}
		}
		assert.Greater(t, deleted, 100, pass.name)
	}
}

func TestRowsThatDoNotFitAreSampled(t *testing.T) {
	pruned := 0
	for seed := range uint64(60) {
		before := netgen.GridNet(seed)
		rows := netgen.GridRows(before)
		options, room := Options{Rows: slices.Concat(rows...)}, len(rows)/4*len(before.Inputs)
		net := before.Clone()
		if coverRows(net, options, room) != nil {
			continue
		}
		for _, row := range rows {
			want, _ := before.Evaluate(row)
			got, _ := net.Evaluate(row)
			require.Equal(t, want, got, "seed %d, row %v", seed, row)
		}
		again := net.Clone()
		require.NoError(t, coverRows(again, options, room))
		require.Equal(t, net, again, "seed %d", seed)
		if parts(net) < parts(before) {
			pruned++
		}
	}
	assert.Greater(t, pruned, 20)
}

func TestPruningTwiceChangesNothingOnAnyBudget(t *testing.T) {
	partial := 0
	for seed := range uint64(200) {
		passes := slices.Clone(everyInputPasses)
		for i := range passes[1:] {
			passes[1+i].budget = 1e4 << (seed % 8)
		}
		once := apply(netgen.GridNet(seed), passes, Options{})
		require.Equal(t, once.Net, apply(once.Net, passes, Options{}).Net, "seed %d", seed)
		if once.Partial {
			partial++
		}
	}
	assert.InDelta(t, 100, partial, 80, "the budgets should be too small for some nets, and enough for others")
}
