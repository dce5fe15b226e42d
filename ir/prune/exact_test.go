package prune_test

import (
	"slices"
	"testing"

	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/prune"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExactChangesNoScore(t *testing.T) {
	deleted := 0
	for seed := range uint64(400) {
		for _, build := range []func(uint64) *ir.Net{netgen.Net, netgen.GridNet, netgen.SumNet} {
			net := build(seed)
			pruned := prune.Exact(net)
			require.NoError(t, pruned.Verify(), "seed %d", seed)
			require.Equal(t, pruned, prune.Exact(pruned), "seed %d", seed)
			deleted += net.Size().Synapses - pruned.Size().Synapses
			for _, row := range netgen.Rows(seed, net, 20) {
				class, scores := net.Evaluate(row)
				gotClass, got := pruned.Evaluate(row)
				if class != gotClass || class != ir.Invalid && !slices.Equal(scores, got) {
					require.Failf(t, "a score changed", "seed %d, row %v: %v, then %v", seed, row, scores, got)
				}
			}
			if seed < 20 {
				require.Equal(t, build(seed), net, "the argument changed")
			}
		}
	}
	assert.Greater(t, deleted, 2000)
}
