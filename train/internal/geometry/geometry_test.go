package geometry

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/ir"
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

// eachForm runs a test with the vector kernels, if there are any, and without.
func eachForm(t *testing.T, test func(*testing.T)) {
	defer func(was bool) { vector = was }(vector)
	if vector {
		t.Run("vector", test)
	}
	vector = false
	t.Run("portable", test)
}

func TestTheTreeAgreesWithAScan(t *testing.T) {
	eachForm(t, func(t *testing.T) {
		for seed := range uint64(60) {
			random := rand.New(rand.NewPCG(seed, 0))
			n, norm := 1+random.IntN(9), Norm(seed%3)
			entries := make([]Entry, random.IntN(700))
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
			var distances, foreign, outward, nearby, nearest []float64
			for _, e := range entries {
				if plainDistance(DInf, from, e.Box) == 0 {
					meeting = append(meeting, e.ID)
				}
				if distances = append(distances, plainDistance(norm, from, e.Box)); e.Class != 0 {
					foreign = append(foreign, plainDistance(norm, from, e.Box))
				}
			}
			slices.Sort(distances)
			slices.Sort(foreign)
			for e := range tree.Search(from.Meeting, All) {
				found = append(found, e.ID)
			}
			for _, distance := range tree.Outward(from, norm, Everywhere) {
				outward = append(outward, distance)
			}
			for _, neighbour := range tree.Nearby(from, norm, 5, Foreign(0)) {
				nearby = append(nearby, neighbour.Distance)
			}
			for _, neighbour := range tree.Nearest(from, norm, 5, math.Inf(1), Foreign(0)) {
				nearest = append(nearest, neighbour.Distance)
			}
			require.Equal(t, meeting, found)
			require.Equal(t, distances, outward)
			require.Equal(t, foreign[:min(5, len(foreign))], nearby)
			require.Equal(t, nearby, nearest)
		}
	})
}

func normalRow(random *rand.Rand, n int) []float64 {
	row := make([]float64, n)
	for j := range row {
		row[j] = random.NormFloat64()
	}
	return row
}

// Each row that is yielded gets a face, as in elimination.
func TestSearchesFollowAShrinkingRegion(t *testing.T) {
	eachForm(t, func(t *testing.T) {
		for seed := range uint64(20) {
			random := rand.New(rand.NewPCG(seed, 1))
			n := 1 + random.IntN(9)
			entries, gamma := make([]Entry, 600), normalRow(random, n)
			for i := range entries {
				entries[i] = Entry{Box: Point(normalRow(random, n)), ID: int32(i)}
			}
			sorted := slices.SortedFunc(slices.Values(entries), func(a, b Entry) int {
				return cmp.Compare(plainDistance(Euclidean, a.Box, Point(gamma)), plainDistance(Euclidean, b.Box, Point(gamma)))
			})
			var cell Polytope
			inside := func(n *Node, among Lanes) Lanes { return cell.Covering(n, among) }
			cut := func(e *Entry) int32 {
				face := Unbounded(&Axis{Weights: slices.Clone(e.Lo)})
				for j, v := range gamma {
					face.Axis.Weights[j] -= v
				}
				face.Hi = face.Axis.At(e.Lo)
				cell = append(cell, face)
				return e.ID
			}
			var want, outward, listed []int32
			for _, e := range sorted {
				if cell.Covers(e.Box) {
					want = append(want, cut(&e))
				}
			}
			tree := NewTree(entries)
			cell = nil
			for e := range tree.Outward(Point(gamma), Euclidean, inside) {
				outward = append(outward, cut(e))
			}
			list, _ := tree.Around(gamma, len(entries), math.Inf(1), All)
			cell = nil
			for e := range list.Search(inside) {
				listed = append(listed, cut(e))
			}
			require.Equal(t, want, outward)
			require.Equal(t, want, listed)

			list, radius := tree.Around(gamma, 40, math.Inf(1), All)
			require.Equal(t, 40, list.Count(Everywhere))
			require.Equal(t, Euclidean.Between(Point(gamma), sorted[40].Box), radius)
		}
	})
}

func TestSparseBoxesMeasureAsDenseOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	row := func() Box {
		x := make([]float64, minSparseFeatures)
		for range 4 {
			x[random.IntN(12)*20] = float64(random.IntN(5) - 1)
		}
		return Point(x)
	}
	shape := func() Box {
		box := row()
		for range random.IntN(3) {
			box = box.Clone()
			box.Extend(row())
		}
		if random.IntN(3) == 0 {
			return box.Centre()
		}
		return box
	}
	for i := range 2000 {
		a, b, norm := shape(), shape(), Norm(i%3)
		require.NotNil(t, a.terms)
		require.Equal(t, plainDistance(norm, a, b), norm.Between(a, b))
		require.Equal(t, plainDistance(DInf, a, b) == 0, a.Meets(b))
		sum, point := Axis{Weights: normalRow(random, len(a.Lo))}, row()
		lo, _ := sum.Span(point)
		require.Equal(t, sum.At(point.Lo), lo)
	}
}

// The limits are values that the portable code computes, so that one bit's difference shows.
func TestVectorKernelsRoundAsThePortableCode(t *testing.T) {
	if !vector {
		t.Skip("this processor has no vector kernels")
	}
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 2))
		n := 1 + random.IntN(40)
		shape := func(point bool) Box {
			box := Point(normalRow(random, n))
			if !point {
				box = box.Clone()
				box.Extend(Point(normalRow(random, n)))
			}
			return box
		}
		entries := make([]Entry, 1+random.IntN(fanOut))
		for i := range entries {
			entries[i].Box = shape(seed%2 == 0 || random.IntN(2) == 0)
		}
		node, from, norm := newNode(entries, nil, 0), shape(random.IntN(3) > 0), Norm(seed%3)
		portable := node
		portable.lo, portable.hi = nil, nil
		among := node.lanes() &^ Lanes(random.Uint64()&random.Uint64())
		var want, got column
		portable.measure(&want, node.lanes(), from, norm, math.Inf(1))
		for _, limit := range append(want[:len(entries):len(entries)], math.Inf(1)) {
			lanes := node.measure(&got, among, from, norm, limit)
			require.Equal(t, portable.Within(among, from, norm, limit), lanes)
			for i := range lanes.all() {
				require.Equal(t, want[i], got[i])
			}
		}
		for _, axis := range []*Axis{{Feature: random.IntN(n)}, {Weights: normalRow(random, n)}} {
			for _, e := range entries {
				lo, hi := axis.Span(e.Box)
				for _, faces := range [][2]float64{{hi, math.Inf(1)}, {ir.Below(hi), math.Inf(1)}, {math.Inf(-1), lo}, {math.Inf(-1), ir.Above(lo)}} {
					require.Equal(t, portable.Between(among, axis, faces[0], faces[1]), node.Between(among, axis, faces[0], faces[1]))
				}
			}
		}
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
