package merge

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// plainRound compares every pair, and keeps nothing from an earlier round.
func plainRound(clusters []cluster) []cluster {
	byDistance := func(p, q pair) int {
		return cmp.Or(cmp.Compare(p.distance, q.distance), slices.Compare(p.clusters[:], q.clusters[:]))
	}
	var pairs []pair
	owner := make([]int32, len(clusters))
	for i, a := range clusters {
		var near []pair
		for j, b := range clusters {
			if i != j && a.class == b.class {
				near = append(near, pair{ordered(int32(i), int32(j)), geometry.D1.Between(a.core.Centre(), b.core.Centre())})
			}
		}
		slices.SortFunc(near, byDistance)
		pairs, owner[i] = append(pairs, near[:min(partners, len(near))]...), int32(i)
	}
	slices.SortFunc(pairs, byDistance)
	forest := rounds{owner: owner}
	for _, p := range pairs {
		a, b := forest.find(p.clusters[0]), forest.find(p.clusters[1])
		if clusters[a].rows < clusters[b].rows {
			a, b = b, a
		}
		joined := cluster{class: clusters[a].class, rows: clusters[a].rows + clusters[b].rows, core: clusters[a].core.Clone(), guard: clusters[a].guard.Clone()}
		joined.core.Extend(clusters[b].core)
		joined.guard.Extend(clusters[b].guard)
		if a != b && !slices.ContainsFunc(clusters, func(c cluster) bool { return c.class != joined.class && c.guard.Meets(joined.guard) }) {
			clusters[a], clusters[b].rows, owner[b] = joined, 0, a
		}
	}
	return slices.DeleteFunc(clusters, func(c cluster) bool { return c.rows == 0 })
}

func TestRoundsAgreeWithStartingEachAfresh(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		entries := make([]geometry.Entry, 250)
		for i := range entries {
			row := make([]float64, 1+seed%6)
			for j := range row {
				row[j] = random.NormFloat64()
			}
			entries[i] = geometry.Entry{Box: geometry.Point(row), ID: int32(i)}
			if row[0]+random.NormFloat64()/2 > 0 {
				entries[i].Class = 1 + random.Int32N(2)
			}
		}
		m := &merger{
			Problem: &problem.Problem{Classes: []string{"a", "b", "c"}}, Settings: problem.Settings{Progress: func(float64) {}},
			rows: geometry.NewTree(entries),
		}
		cubes, err := m.cubes(t.Context())
		require.NoError(t, err)
		want := slices.Clone(cubes)
		for before := 0; len(want) != before; want = plainRound(want) {
			before = len(want)
		}
		got, err := m.joinNear(t.Context(), cubes)
		require.NoError(t, err)
		require.Equal(t, want, got, "seed %d", seed)
	}
}
