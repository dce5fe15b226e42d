package geometry

import "math"

// A Norm turns the gaps along each axis into a distance.
type Norm uint8

// The norms. Sums are not taken in a net's order, so their last bits may differ from a net's.
const (
	D1        Norm = iota // the sum
	DInf                  // the largest
	Euclidean             // the sum of squares, without its root
)

// Between returns the distance between the nearest points of two boxes.
func (norm Norm) Between(a, b Box) float64 {
	return norm.below(&a, &b, a.IsPoint() && b.IsPoint(), math.Inf(1))
}

// below is [Norm.Between], but may stop with any number that reaches the limit. Unless it is told that
// both boxes are points, it sums as a net does.
func (norm Norm) below(a, b *Box, points bool, limit float64) (d float64) {
	if a.terms != nil && b.terms != nil {
		return norm.sparseBelow(a, b, limit)
	}
	n, i := len(a.Lo), 0
	if points {
		// Four gaps are combined before they join d, so that the processor can overlap the work.
		for ; i+4 <= n && d < limit; i += 4 {
			x, y := a.Lo[i:i+4:i+4], b.Lo[i:i+4:i+4]
			switch p, q, r, s := x[0]-y[0], x[1]-y[1], x[2]-y[2], x[3]-y[3]; norm {
			case D1:
				d += (math.Abs(p) + math.Abs(q)) + (math.Abs(r) + math.Abs(s))
			case DInf:
				d = math.Float64frombits(max(magnitude(p), magnitude(q), magnitude(r), magnitude(s), magnitude(d)))
			default:
				d += (float64(p*p) + float64(q*q)) + (float64(r*r) + float64(s*s))
			}
		}
	}
	for ; i < n && d < limit; i++ {
		d = norm.add(d, a.Lo[i]-b.Hi[i], b.Lo[i]-a.Hi[i])
	}
	return d
}

// add takes one more gap into a distance: whichever of two numbers is positive, as at most one is.
func (norm Norm) add(d, under, over float64) float64 {
	gap := math.Float64frombits(uint64(max(int64(math.Float64bits(under)), int64(math.Float64bits(over)), 0)))
	switch norm {
	case D1:
		return d + gap
	case DInf:
		return max(d, gap)
	}
	return d + float64(gap*gap)
}

// magnitude orders floats as their absolute values. Integers compare without a branch.
func magnitude(x float64) uint64 { return math.Float64bits(x) &^ (1 << 63) }
