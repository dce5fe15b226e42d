package kernel

import (
	"math"
	"slices"
)

func (n *Net) originOf(p *Node, s []float64) int {
	winner, best := 0, math.Inf(-1)
	for i := 0; i < int(max(p.Count, p.Regions)); i++ {
		var v float64
		if p.Kind >= NodeBoxes {
			v = n.lane(p, i, s, s, best)
		} else {
			v = n.value(&n.Nodes[int(p.First)+i], s, s, best, math.Inf(1))
		}
		if v > best {
			winner, best = i, v
		}
	}
	if p.Kind >= NodeBoxes {
		return int(n.Ints[int(p.Origins)+winner])
	}
	return n.originOf(&n.Nodes[int(p.First)+winner], s)
}

// maximaAfterMoves writes the largest value after each move among some nodes, but for one.
// It reports false unless those read only the inputs, and spare has room for their depth.
// upperBounds is that of a TileNet.
func (q *explainer) maximaAfterMoves(nodes []Node, except, upperBounds int, out, spare []float64) bool {
	for m := range out {
		out[m] = math.Inf(-1)
	}
	for i := range nodes {
		if i != except && !q.raise(&nodes[i], upperBounds, out, spare) {
			return false
		}
	}
	return true
}

// raise lifts each of out to the node's value after that move.
func (q *explainer) raise(p *Node, upperBounds int, out, spare []float64) bool {
	n := q.net
	if len(spare) < len(out) || p.Kind == NodePolytope {
		return false
	}
	own, first, end := spare[:len(out)], 0, int(p.Regions)
	if p.Kind < NodeBoxes {
		if !q.maximaAfterMoves(n.Nodes[p.First:][:p.Count], -1, upperBounds, own, spare[len(out):]) {
			return false
		}
		for m, v := range own {
			out[m] = max(out[m], v*float64(1-2*bit(p.Kind == NodeNegatedMax)))
		}
		return true
	}
	if lane := int(n.Ints[p.Slots]) - upperBounds; upperBounds > 0 && p.Terms == 1 && p.Regions == 1 && lane >= 0 {
		boxes := slices.IndexFunc(n.Steps, func(step Step) bool { return step.Op == StepBoxes })
		p, first, end = &n.Nodes[n.Steps[boxes].In], lane, lane+1
	}
	for m := range own {
		own[m] = math.NaN() // for the moves of inputs that it does not read
	}
	for _, slot := range n.Ints[p.Slots:][:p.Terms] {
		if int(slot) >= n.Inputs || !math.IsNaN(own[2*slot]) {
			return false
		}
		own[2*slot], own[2*slot+1] = math.Inf(-1), math.Inf(-1)
	}
	unmoved := math.Inf(-1)
	for lane := first; lane < end; lane++ {
		unmoved = max(unmoved, q.raiseByLane(p, lane, own))
	}
	for m, v := range own {
		if math.IsNaN(v) {
			v = unmoved
		}
		out[m] = max(out[m], v)
	}
	return true
}

// raiseByLane is raise for one box or ball and the inputs that it reads, and returns its value. A
// move changes one term of a sum, or of a minimum, of whose other terms only the least matters.
func (q *explainer) raiseByLane(p *Node, lane int, out []float64) float64 {
	values, stride := q.net.laneTable(p, lane)
	slots, lanes := q.net.Ints[p.Slots:][:p.Terms], int(p.Lanes)
	term := func(j int, v float64) float64 {
		row := values[j*stride:]
		switch p.Kind {
		case NodeBoxes:
			return min(v-row[0], row[lanes]-v)
		case NodeSlopedBoxes:
			return min(float64((v-row[0])*row[2*lanes]), float64((row[lanes]-v)*row[3*lanes]))
		}
		return -Gap(row[0]-v, v-row[stride-lanes])
	}
	least, second, radius := math.Inf(1), math.Inf(1), 0.0
	for j, slot := range slots {
		v := term(j, q.slots[slot])
		least, second = min(least, v), min(second, max(least, v))
	}
	if p.Kind >= NodeD1Balls {
		radius = values[len(slots)*stride]
	}
	value := q.net.lane(p, lane, q.slots, q.slots, math.Inf(-1))
	for j, slot := range slots {
		before, others := term(j, q.slots[slot]), least
		if before == least {
			others = second
		}
		for m := 2 * slot; m < 2*slot+2; m++ {
			if after := term(j, q.moves[m]); p.Kind == NodeD1Balls {
				out[m] = max(out[m], value+(after-before))
			} else {
				out[m] = max(out[m], radius+min(others, after))
			}
		}
	}
	return value
}
