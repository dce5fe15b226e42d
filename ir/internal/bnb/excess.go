package bnb

import (
	"math"
	"slices"
)

// maxVisits bounds the pairs of nodes that one bound on a difference compares.
const maxVisits = 4000

// addUp returns a float that is no less than a + b, and is that sum if it can be.
func addUp(a, b float64) float64 {
	sum := a + b
	if part := sum - a; (a-(sum-part))+(b-part) > 0 { // Knuth's two-sum gives the rounding error
		return math.Nextafter(sum, math.Inf(1))
	}
	return sum
}

// most bounds from above the values of plus less those of minus. It pairs them in order.
func (s *intervals) most(plus, minus []Value) (total float64) {
	for k := range max(len(plus), len(minus)) {
		switch {
		case k >= len(minus):
			total = addUp(total, s.of[plus[k]].Hi)
		case k >= len(plus):
			total = addUp(total, -s.of[minus[k]].Lo)
		default:
			s.visits = maxVisits
			total = addUp(total, s.excess(plus[k], minus[k], math.Inf(-1)))
		}
	}
	return total
}

// excess bounds a − b from above. Intervals forget that the two move together, so it compares them
// member by member. It does not look for a bound below floor.
func (s *intervals) excess(a, b Value, floor float64) float64 {
	if a == b {
		return 0
	}
	bound, na, nb := addUp(s.of[a].Hi, -s.of[b].Lo), &s.nodes[a], &s.nodes[b]
	if s.visits--; bound <= floor || s.visits < 0 {
		return bound
	}
	s.work += 15
	switch {
	case na.op == opMax || nb.op == opMin: // every member must be bounded
		worst := floor
		if na.op == opMax {
			for k := 0; k < len(na.operands) && worst < bound; k++ {
				worst = max(worst, s.excess(na.operands[k], b, worst))
			}
		} else {
			for k := 0; k < len(nb.operands) && worst < bound; k++ {
				worst = max(worst, s.excess(a, nb.operands[k], worst))
			}
		}
		return min(bound, worst)
	case na.op == opLeaf && nb.op == opLeaf:
		return min(bound, s.leafExcess(a, b))
	}
	// Any one member gives a bound.
	if _, shared := slices.BinarySearch(na.operands, b); shared && na.op == opMin {
		bound = min(bound, 0)
	}
	if _, shared := slices.BinarySearch(nb.operands, a); shared && nb.op == opMax {
		bound = min(bound, 0)
	}
	for k := 0; nb.op == opMax && k < len(nb.operands) && bound > floor && s.visits > 0; k++ {
		bound = min(bound, s.excess(a, nb.operands[k], floor))
	}
	for k := 0; na.op == opMin && k < len(na.operands) && bound > floor && s.visits > 0; k++ {
		bound = min(bound, s.excess(na.operands[k], b, floor))
	}
	return bound
}

// leafExcess bounds a − b for two leaves of one slope, on one source or on two distances from one vector.
func (s *intervals) leafExcess(a, b Value) float64 {
	na, nb := &s.nodes[a], &s.nodes[b]
	if na.factor != nb.factor {
		return math.Inf(1)
	}
	shift := float64(na.factor * (nb.constant - na.constant))
	if na.operands[0] == nb.operands[0] {
		if na.whole && nb.whole {
			return shift
		}
		bound := shift + 0x1p-50*(math.Abs(shift)+magnitude(s.of[a])+magnitude(s.of[b])) + 0x1p-1070
		if na.factor > 0 == (nb.constant < na.constant) { // rounding keeps the order
			return min(bound, 0)
		}
		return bound
	}
	from, to := &s.nodes[na.operands[0]], &s.nodes[nb.operands[0]]
	if !na.whole || !nb.whole || from.op != opD1 || to.op != opD1 || !slices.Equal(from.operands, to.operands) {
		return math.Inf(1)
	}
	if na.factor < 0 {
		from, to = to, from
	}
	// The difference of two gaps is greatest at an end, or where the subtracted one bends.
	farther := 0.0
	for k, operand := range from.operands {
		x, p, q := s.of[operand], from.point[k], to.point[k]
		at := func(v float64) float64 { return p.Gap(v) - q.Gap(v) }
		farther += max(at(x.Lo), at(x.Hi), at(clamp(q.Lo, x)), at(clamp(q.Hi, x)))
	}
	s.work += 12 * int64(len(from.operands))
	return shift + math.Abs(na.factor)*farther
}
