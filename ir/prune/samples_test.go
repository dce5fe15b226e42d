package prune

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
	"github.com/stretchr/testify/require"
)

// reachesThreshold reports whether the node is worth at least threshold.
func reachesThreshold(n *proof.Node, sources []float64, threshold float64) bool {
	if n.IsLeaf() {
		return n.At(sources[n.Source]) >= threshold
	}
	for _, member := range n.Members {
		if reachesThreshold(member, sources, threshold) == n.Max {
			return n.Max
		}
	}
	return !n.Max
}

// Values, bounds and thresholds lie on one grid, so that they often tie.
func TestTheIndexAgreesWithEachSample(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		onGrid := func() float64 { return float64(random.IntN(41)-20) / 10 }
		var grow func(widths ...int) *proof.Node
		grow = func(widths ...int) *proof.Node {
			if len(widths) == 0 {
				return &proof.Node{Source: ir.Ref(random.IntN(2)), Factor: []float64{1, -1, 0.3}[random.IntN(3)], Bound: onGrid()}
			}
			n := &proof.Node{Max: random.IntN(2) == 0}
			for range widths[0] {
				n.Members = append(n.Members, grow(widths[1:]...))
			}
			return n
		}
		root, s := grow(100, 2, 3), samples{columns: make([][]float64, 2)}
		var among subset
		for i := range 300 {
			s.columns[0], s.columns[1], s.thresholds = append(s.columns[0], onGrid()), append(s.columns[1], onGrid()), append(s.thresholds, onGrid())
			if random.IntN(4) > 0 && i/64 != 2 {
				among = among.with(i)
			}
		}
		s.index(root)
		require.Len(t, s.indexes, 6)
		for _, n := range append(root.Members, root) {
			for _, reaches := range []bool{true, false} {
				var want subset
				for i := range among.all {
					if reachesThreshold(n, []float64{s.columns[0][i], s.columns[1][i]}, s.thresholds[i]) == reaches {
						want = want.with(i)
					}
				}
				require.True(t, slices.Equal(want, s.where(n, reaches, slices.Clone(among))), "seed %d", seed)
			}
		}
	}
}

func TestGreedyCoverTakesTheLargestFirstAndDropsWhatIsNeedless(t *testing.T) {
	var sets []subset
	for _, elements := range [][]int{{1, 2, 70, 71}, {0, 1, 70}, {2, 71, 99}, {0, 1, 70}, {}} {
		var s subset
		for _, i := range elements {
			s = s.with(i)
		}
		sets = append(sets, s)
	}
	cover := newSetCover(100)
	require.Equal(t, []int{1, 2}, cover.greedy(sets))
	require.Equal(t, []int{0}, cover.greedy(sets[4:]))
	require.Equal(t, newSetCover(100), cover)
}
