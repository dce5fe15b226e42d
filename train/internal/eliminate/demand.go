package eliminate

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/carve"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// The effort that goes into finding an E neuron for one row.
const (
	workingRows = 24 // near rows against which signs are tried
	signSteps   = 24 // signs tried in a round
	signRounds  = 4  // each ends with a check against the whole class
)

// neighbours returns the class's rows that are nearest to γ in d₁.
func (t *trainer) neighbours(gamma []float64) []geometry.Neighbour {
	return t.Own.Nearest(geometry.Point(gamma), geometry.D1, workingRows, math.Inf(1), geometry.All)
}

// separate looks for an E neuron on which γ lies beyond the whole class. Its face is one of those
// that S2 would have given the first dendrite, and the result is the space beyond it.
func (t *trainer) separate(gamma []float64, near []geometry.Neighbour, in *carve.Intruders) (beyond geometry.Polytope, ok bool) {
	// The signs that part the two groups of rows around γ tend to remove many intruders at once.
	// A near row that is as far out as γ spares the search for the class's face.
	parting := &geometry.Axis{Weights: signsBetween(in.Near(gamma, workingRows), near)}
	if centre := parting.At(gamma); !slices.ContainsFunc(near, func(row geometry.Neighbour) bool { return parting.At(row.Lo) >= centre }) {
		if beyond = t.beyond(parting); beyond.Covers(geometry.Point(gamma)) {
			return beyond, true
		}
	}
	rows := make([][]float64, len(near))
	for i, neighbour := range near {
		rows[i] = neighbour.Lo
	}
	for range signRounds {
		signs, clearance := bestSigns(gamma, rows)
		if clearance <= t.eMargin {
			break
		}
		axis := &geometry.Axis{Weights: signs}
		limit := ir.Below(axis.At(gamma) - t.eMargin)
		before := len(rows)
		pastLimit := func(n *geometry.Node, among geometry.Lanes) geometry.Lanes {
			return n.Between(among, axis, limit, math.Inf(1))
		}
		for e := range t.Own.Search(pastLimit, geometry.All) {
			if v := axis.At(e.Lo); v > limit {
				rows, limit = append(rows, e.Lo), v
			}
		}
		if len(rows) == before {
			beyond = t.beyond(axis)
			return beyond, beyond.Covers(geometry.Point(gamma))
		}
	}
	return nil, false
}

// signsBetween returns the signs of the mean of one group of rows less the mean of another.
func signsBetween(a, b []geometry.Neighbour) []float64 {
	mean := func(rows []geometry.Neighbour, j int) (sum float64) {
		for _, row := range rows {
			sum += row.Lo[j]
		}
		return sum / float64(len(rows))
	}
	signs := make([]float64, len(a[0].Lo))
	for j := range signs {
		signs[j] = math.Copysign(1, mean(a, j)-mean(b, j))
	}
	return signs
}

// bestSigns seeks the signs s with the largest clearance, s·γ less the greatest s·y of the rows.
// It starts from sign(γ - y) for the first row, which realises d₁(γ, y). Like a perceptron, it then
// adds γ - y for whichever row is most in the way, and takes the signs of the total.
func bestSigns(gamma []float64, rows [][]float64) (best []float64, clearance float64) {
	total, signs := make([]float64, len(gamma)), make([]float64, len(gamma))
	best, clearance = make([]float64, len(gamma)), math.Inf(-1)
	blocker := rows[0]
	for range signSteps {
		for i, v := range gamma {
			total[i] += v - blocker[i]
			signs[i] = math.Copysign(1, total[i])
		}
		greatest := math.Inf(-1)
		for _, row := range rows {
			if v := geometry.Dot(signs, row); v > greatest {
				blocker, greatest = row, v
			}
		}
		if gap := geometry.Dot(signs, gamma) - greatest; gap > clearance {
			clearance = gap
			copy(best, signs)
		}
	}
	return best, clearance
}

// beyond returns the space past the class's high face on a signed sum. An E neuron's first sign is
// +, so it may return that as the space below the low face of the opposite sum.
func (t *trainer) beyond(axis *geometry.Axis) geometry.Polytope {
	space := geometry.Unbounded(axis)
	if axis.Weights[0] > 0 {
		space.Lo = t.Slab(axis, t.eMargin).Hi
		return geometry.Polytope{space}
	}
	for i := range axis.Weights {
		axis.Weights[i] = -axis.Weights[i]
	}
	space.Hi = t.Slab(axis, t.eMargin).Lo
	return geometry.Polytope{space}
}
