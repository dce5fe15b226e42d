package geometry

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// randomBox lies on a grid, where distances are exact and often tie. Half of them are points.
func randomBox(random *rand.Rand, n int) Box {
	box := Point(make([]float64, n))
	for i := range n {
		box.Lo[i] = float64(random.IntN(30))
	}
	if random.IntN(2) == 0 {
		box = box.Clone()
		box.Hi[random.IntN(n)] += float64(random.IntN(5))
	}
	return box
}

func plainDistance(norm Norm, a, b Box) float64 {
	var sum, largest, squares float64
	for i := range a.Lo {
		gap := max(0, a.Lo[i]-b.Hi[i], b.Lo[i]-a.Hi[i])
		sum, largest, squares = sum+gap, max(largest, gap), squares+gap*gap
	}
	return map[Norm]float64{D1: sum, DInf: largest, Euclidean: squares}[norm]
}

func TestTheTreeAgreesWithAScan(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		n, norm := 1+random.IntN(9), Norm(seed%3)
		entries := make([]Entry, random.IntN(400))
		for i := range entries {
			entries[i] = Entry{randomBox(random, n), random.Int32N(3), int32(i)}
		}
		tree := NewTree(entries)
		for i := 0; i < len(entries); i += 50 {
			larger := entries[i].Clone()
			larger.Extend(randomBox(random, n))
			tree.Grow(i, larger)
		}
		from := randomBox(random, n)

		var meeting, found []int32
		var distances, outward, nearest []float64
		for _, e := range entries {
			if plainDistance(DInf, from, e.Box) == 0 {
				meeting = append(meeting, e.ID)
			}
			if e.Class != 0 {
				distances = append(distances, plainDistance(norm, from, e.Box))
			}
		}
		slices.Sort(distances)
		for e := range tree.Search(func(e *Entry) bool { return from.Meets(e.Box) }) {
			found = append(found, e.ID)
		}
		for _, distance := range tree.Outward(from, norm, Foreign(0)) {
			outward = append(outward, distance)
		}
		for _, neighbour := range tree.Nearest(from, norm, 5, math.Inf(1), Foreign(0)) {
			nearest = append(nearest, neighbour.Distance)
		}
		require.Equal(t, meeting, found)
		require.Equal(t, distances, outward)
		require.Equal(t, distances[:min(5, len(distances))], nearest)
	}
}

func TestShortest(t *testing.T) {
	for _, c := range [][3]float64{
		{5.249999999999999, 1e-4, 5.25},
		{0.30000000000000004, 1e-9, 0.3},
		{123456, 600, 123000},
		{-0.0004, 0.001, 0},
		{math.Pi, 0, math.Pi},
		{math.Pi, 1e-300, math.Pi},
		{3e-320, 1e-322, 3e-320},
	} {
		assert.Equal(t, math.Float64bits(c[2]), math.Float64bits(Shortest(c[0], c[1])), "%v", c)
	}
}
