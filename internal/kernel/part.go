package kernel

import "math"

// A Part is the maximum of other parts, or of boxes or balls. With negation that is enough for
// any block, since min(p, q) = -max(-p, -q).
//
// Boxes and balls lie in Count tiles of Lanes each. A tile has, for each of Terms slots, Rows rows
// of one number a lane: the low ends, the high ends (a point has one row for both), and in a
// sloped box the slopes at each. A tile of balls ends with a row of radii.
type Part struct {
	Kind    int32
	Count   int32
	First   int32 // the first member in Net.Parts, or the first tile in Net.Floats
	Lanes   int32 // 1 or 8
	Regions int32 // the lanes in use; the rest repeat the last
	Terms   int32
	Rows    int32
	Slots   int32 // where the terms' slots start in Net.Ints
	Origins int32 // where each lane's rule or dendrite number starts in Net.Ints
}

// The kinds of part.
const (
	PartMax = iota
	PartNegatedMax
	PartBoxes
	PartSlopedBoxes
	PartPolytope // one box on sums of its own: see polytopeValue
	PartD1Balls
	PartDInfBalls
)

// value is what a part is worth if that lies between floor and ceiling. If not, it is some value
// at or beyond the one that it passes, so whatever cannot matter is skipped, as in alpha-beta search.
//
// Low ends are compared with the slots a, and high ends with b. To compute a value they are the
// same; if a holds lower bounds and b upper ones the result is a lower bound, and the reverse.
func (n *Net) value(p *Part, a, b []float64, floor, ceiling float64) float64 {
	switch {
	case p.Kind == PartMax:
		return n.largest(p, a, b, floor, ceiling)
	case p.Kind == PartNegatedMax:
		return -n.largest(p, b, a, -ceiling, -floor)
	case p.Lanes == 1:
		return n.lane(p, 0, a, b, floor)
	default:
		return n.tiles(p, a, b, floor, ceiling)
	}
}

func (n *Net) exact(p *Part, s []float64) float64 {
	return n.value(p, s, s, math.Inf(-1), math.Inf(1))
}

func (n *Net) largest(p *Part, a, b []float64, floor, ceiling float64) float64 {
	for i := p.First; i < p.First+p.Count && floor < ceiling; i++ {
		if v := n.value(&n.Parts[i], a, b, floor, ceiling); v > floor {
			floor = v
		}
	}
	return floor
}

func (n *Net) portableTiles(p *Part, a, b []float64, floor, ceiling float64) float64 {
	for i := 0; i < int(p.Regions) && floor < ceiling; i++ {
		if v := n.lane(p, i, a, b, floor); v > floor {
			floor = v
		}
	}
	return floor
}

func (n *Net) portableLanes(p *Part, a, b, out []float64) {
	for i := range out[:p.Regions] {
		out[i] = n.lane(p, i, a, b, math.Inf(-1))
	}
}

// lane is the value of box or ball i, or some value at or below floor if it is no more than that.
func (n *Net) lane(p *Part, i int, a, b []float64, floor float64) float64 {
	if p.Kind == PartPolytope {
		return n.polytopeValue(p, a, b, floor)
	}
	lanes, slots := int(p.Lanes), n.Ints[p.Slots:][:p.Terms]
	stride := int(p.Rows) * lanes
	tile := len(slots)*stride + bit(p.Kind >= PartD1Balls)*lanes
	values := n.Floats[int(p.First)+i/8*tile+i%8:]
	if p.Kind >= PartD1Balls {
		return ballValue(values, slots, stride, stride-lanes, p.Kind == PartD1Balls, a, b, floor)
	}
	return boxValue(values, slots, stride, lanes, a, b, floor)
}

func boxValue(values []float64, slots []int32, stride, lanes int, a, b []float64, floor float64) float64 {
	least := math.Inf(1)
	for j, slot := range slots {
		at := j * stride
		low, high := a[slot]-values[at], values[at+lanes]-b[slot]
		if stride > 2*lanes {
			low, high = low*values[at+2*lanes], high*values[at+3*lanes]
		}
		if least = min(least, min(low, high)); j&3 == 3 && least <= floor {
			break
		}
	}
	return least
}

func ballValue(values []float64, slots []int32, stride, highRow int, sum bool, a, b []float64, floor float64) float64 {
	radius, distance := values[len(slots)*stride], 0.0
	for j, slot := range slots {
		gap := Gap(values[j*stride]-a[slot], b[slot]-values[j*stride+highRow])
		if sum {
			distance += gap
		} else {
			distance = Gap(distance, gap)
		}
		if j&3 == 3 && radius-distance <= floor {
			break
		}
	}
	return radius - distance
}

// Gap is max(0, below, above). Floats that are not negative order as their bits do, which spares
// the branches, and the care for NaN that makes the built-in max slow.
func Gap(below, above float64) float64 {
	return math.Float64frombits(uint64(max(0, int64(math.Float64bits(below)), int64(math.Float64bits(above)))))
}
