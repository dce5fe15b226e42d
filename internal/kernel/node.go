package kernel

import "math"

// A Node is the maximum of other nodes, or of boxes or balls. With negation that is enough for
// any block, since min(p, q) = -max(-p, -q).
//
// Boxes and balls lie in Count tiles of Lanes each. A tile has, for each of Terms slots, Rows rows
// of one number a lane: the low ends, the high ends (a point has one row for both), and in a
// sloped box the slopes at each. A tile of balls ends with a row of radii.
type Node struct {
	Kind    int32
	Count   int32
	First   int32 // the first member in Net.Nodes, or the first tile in Net.Floats
	Lanes   int32 // 1 or 8
	Regions int32 // the lanes in use; the rest repeat the last
	Terms   int32
	Rows    int32
	Slots   int32 // where the terms' slots start in Net.Ints
	Origins int32 // where each lane's rule or dendrite number starts in Net.Ints
}

// The kinds of node.
const (
	NodeMax = iota
	NodeNegatedMax
	NodeBoxes
	NodeSlopedBoxes
	NodePolytope // one box on sums of its own: see polytopeValue
	NodeD1Balls
	NodeDInfBalls
)

// value is what a node is worth if that lies between alpha and beta. If not, it is some value
// at or beyond the one that it passes, so whatever cannot matter is skipped, as in alpha-beta search.
//
// Low ends are compared with the slots a, and high ends with b. To compute a value they are the
// same; if a holds lower bounds and b upper ones the result is a lower bound, and the reverse.
func (n *Net) value(p *Node, a, b []float64, alpha, beta float64) float64 {
	switch {
	case p.Kind == NodeMax:
		return n.largest(p, a, b, alpha, beta)
	case p.Kind == NodeNegatedMax:
		return -n.largest(p, b, a, -beta, -alpha)
	case p.Lanes == 1:
		return n.lane(p, 0, a, b, alpha)
	default:
		return n.tiles(p, a, b, alpha, beta)
	}
}

func (n *Net) exact(p *Node, s []float64) float64 {
	return n.value(p, s, s, math.Inf(-1), math.Inf(1))
}

func (n *Net) largest(p *Node, a, b []float64, alpha, beta float64) float64 {
	for i := p.First; i < p.First+p.Count && alpha < beta; i++ {
		if v := n.value(&n.Nodes[i], a, b, alpha, beta); v > alpha {
			alpha = v
		}
	}
	return alpha
}

func (n *Net) portableTiles(p *Node, a, b []float64, alpha, beta float64) float64 {
	for i := 0; i < int(p.Regions) && alpha < beta; i++ {
		if v := n.lane(p, i, a, b, alpha); v > alpha {
			alpha = v
		}
	}
	return alpha
}

func (n *Net) portableLanes(p *Node, a, b, out []float64) {
	for i := range out[:p.Regions] {
		out[i] = n.lane(p, i, a, b, math.Inf(-1))
	}
}

// lane is the value of box or ball i, or some value at or below alpha if it is no more than that.
func (n *Net) lane(p *Node, i int, a, b []float64, alpha float64) float64 {
	if p.Kind == NodePolytope {
		return n.polytopeValue(p, a, b, alpha)
	}
	lanes, slots := int(p.Lanes), n.Ints[p.Slots:][:p.Terms]
	values, stride := n.laneTable(p, i)
	if p.Kind >= NodeD1Balls {
		return ballValue(values, slots, stride, stride-lanes, p.Kind == NodeD1Balls, a, b, alpha)
	}
	return boxValue(values, slots, stride, lanes, a, b, alpha)
}

// laneTable returns the floats from the first of box or ball i on, and how far apart its terms lie.
func (n *Net) laneTable(p *Node, i int) (values []float64, stride int) {
	stride = int(p.Rows * p.Lanes)
	tile := int(p.Terms)*stride + bit(p.Kind >= NodeD1Balls)*int(p.Lanes)
	return n.Floats[int(p.First)+i/8*tile+i%8:], stride
}

func boxValue(values []float64, slots []int32, stride, lanes int, a, b []float64, alpha float64) float64 {
	least := math.Inf(1)
	for j, slot := range slots {
		at := j * stride
		low, high := a[slot]-values[at], values[at+lanes]-b[slot]
		if stride > 2*lanes {
			low, high = low*values[at+2*lanes], high*values[at+3*lanes]
		}
		if least = min(least, min(low, high)); j&3 == 3 && least <= alpha {
			break
		}
	}
	return least
}

func ballValue(values []float64, slots []int32, stride, highRow int, sum bool, a, b []float64, alpha float64) float64 {
	radius, distance := values[len(slots)*stride], 0.0
	for j, slot := range slots {
		gap := Gap(values[j*stride]-a[slot], b[slot]-values[j*stride+highRow])
		if sum {
			distance += gap
		} else {
			distance = Gap(distance, gap)
		}
		if j&3 == 3 && radius-distance <= alpha {
			break
		}
	}
	return radius - distance
}
