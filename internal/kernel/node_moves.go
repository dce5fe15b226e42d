package kernel

import (
	"math"
	"slices"
)

// A separate finds the values of nodes after all moves at once. It serves nodes whose terms each
// depend on one input, and no two of a node on the same.
type separate struct {
	net         *Net
	slots       []float64
	moved       [2][]float64 // the slots with every input moved down, and up
	inputOf     []int32      // for each slot, the one input that it depends on, counted from 1; or 0
	upperBounds int          // as in a TileNet
}

func (q *explainer) separateMoves(upperBounds int) separate {
	n := q.net
	s := separate{n, q.slots, [2][]float64{q.lower, q.upper}, carve[int32](q, n.Slots), upperBounds}
	for i := 0; i < n.Inputs; i++ {
		s.inputOf[i], q.lower[i], q.upper[i] = int32(i+1), q.moves[2*i], q.moves[2*i+1]
	}
	for i := 0; i < len(n.Steps)+len(n.RuleSteps); i++ {
		step := n.step(i)
		if step.Op != StepCopy && step.Op != StepBytes && step.Op != StepCurves && (step.Op != StepSum || step.Count != 1) {
			continue
		}
		n.eachOperand(step, func(slot int32, place int) { s.inputOf[int(step.Out)+place] = s.inputOf[slot] })
		n.run(step, q.lower, q.lower)
		n.run(step, q.upper, q.upper)
	}
	return s
}

func (q *separate) firstMove(slot int32) int { return 2 * int(q.inputOf[slot]-1) }

// maximaAfterMoves writes the largest value after each move among some nodes, but for one.
// It reports false unless it serves those, and spare has room for their depth.
func (q *separate) maximaAfterMoves(nodes []Node, except int, out, spare []float64) bool {
	if len(spare) < len(out) {
		return false
	}
	own, least := spare[:len(out)], math.Inf(-1) // least is no more than any of out
	for m := range out {
		out[m], own[m] = least, math.NaN()
	}
	for i := range nodes {
		switch p := &nodes[i]; {
		case i == except:
		case p.Kind >= NodeBoxes:
			if !q.raise(p, out, own, &least) {
				return false
			}
		case q.maximaAfterMoves(q.net.Nodes[p.First:][:p.Count], -1, own, spare[len(out):]):
			for m, v := range own {
				out[m], own[m] = max(out[m], v*float64(1-2*bit(p.Kind == NodeNegatedMax))), math.NaN()
			}
		default:
			return false
		}
	}
	return true
}

// raise lifts each of out to the value of some boxes or balls after that move. own is NaN before and after.
func (q *separate) raise(p *Node, out, own []float64, least *float64) bool {
	if p.Kind == NodePolytope {
		return false
	}
	n, first, end := q.net, 0, int(p.Regions)
	if lane := int(n.Ints[p.Slots]) - q.upperBounds; q.upperBounds > 0 && p.Terms == 1 && p.Regions == 1 && lane >= 0 {
		boxes := slices.IndexFunc(n.Steps, func(step Step) bool { return step.Op == StepBoxes })
		p, first, end = &n.Nodes[n.Steps[boxes].In], lane, lane+1
	}
	slots, unmoved := n.Ints[p.Slots:][:p.Terms], math.Inf(-1)
	for _, slot := range slots {
		m := q.firstMove(slot)
		if m < 0 || !math.IsNaN(own[m]) {
			return false
		}
		own[m], own[m+1] = unmoved, unmoved
	}
	for lane := first; lane < end; lane++ {
		unmoved = max(unmoved, q.raiseByLane(p, lane, own))
	}
	// The moves of other inputs leave its value as it is. Among many small nodes, that seldom lifts any.
	if unmoved > *least {
		*least = math.Inf(1)
		for m, v := range own {
			if math.IsNaN(v) {
				out[m] = max(out[m], unmoved)
			}
			*least = min(*least, out[m])
		}
	}
	for _, slot := range slots {
		for m := q.firstMove(slot); m < q.firstMove(slot)+2; m++ {
			out[m], own[m] = max(out[m], own[m]), math.NaN()
		}
	}
	return true
}

// raiseByLane lifts out to the value after each move of one box or ball, for the inputs that it reads, and
// returns its value. A move changes one term of a sum, or of a minimum, of whose other terms only
// the least matters.
func (q *separate) raiseByLane(p *Node, lane int, out []float64) float64 {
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
		for side, moved := range q.moved {
			m := q.firstMove(slot) + side
			if after := term(j, moved[slot]); p.Kind == NodeD1Balls {
				out[m] = max(out[m], value+(after-before))
			} else {
				out[m] = max(out[m], radius+min(others, after))
			}
		}
	}
	return value
}
