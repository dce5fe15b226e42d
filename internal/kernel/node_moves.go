package kernel

import (
	"math"
	"slices"
)

// A separate finds the values of nodes after all moves at once. It serves nodes whose terms each depend
// on one input, and no two of a node on the same; a box may also have faces on sums of such terms.
type separate struct {
	net   *Net
	slots []float64
	moved [2][]float64 // the slots with every input moved down, and up

	// inputOf has, for each slot, the one input that it depends on, counted from 1; or for a sum of
	// such slots its step, counted down from -1; or else 0.
	inputOf []int32

	upperBounds int       // as in a TileNet
	box, sum    []float64 // room for their values after each move
}

func (q *explainer) separateMoves(upperBounds int) separate {
	n := q.net
	s := separate{n, q.slots, [2][]float64{q.lower, q.upper}, carve[int32](q, n.Slots), upperBounds, carve[float64](q, len(q.moves)), carve[float64](q, len(q.moves))}
	for i := 0; i < n.Inputs; i++ {
		s.inputOf[i], q.lower[i], q.upper[i] = int32(i+1), q.moves[2*i], q.moves[2*i+1]
	}
	for i := 0; i < len(n.Steps)+len(n.RuleSteps); i++ {
		step := n.step(i)
		out, ofAll := s.inputOf[step.Out:], int32(-1-i)
		switch {
		case step.Op == StepCopy, step.Op == StepBytes, step.Op == StepCurves, step.Op == StepSum && step.Count == 1:
			n.eachOperand(step, func(slot int32, place int) { out[place] = max(0, s.inputOf[slot]) })
			n.run(step, q.lower, q.lower)
			n.run(step, q.upper, q.upper)
			continue
		case step.Op == StepIndicators:
			out, ofAll = out[:step.Count+1], s.inputOf[step.In]
			n.run(step, q.lower, q.lower)
			n.run(step, q.upper, q.upper)
		case step.Op == StepSum || step.Op == StepDense:
			out = out[:max(1, 8*step.Chunks)]
			n.eachOperand(step, func(slot int32, _ int) { ofAll *= int32(bit(s.inputOf[slot] > 0)) })
		default:
			continue
		}
		for k := range out {
			out[k] = ofAll
		}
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
		return q.raisePolytope(p, out)
	}
	n, first, end := q.net, 0, int(p.Regions)
	if lane := int(n.Ints[p.Slots]) - q.upperBounds; q.upperBounds > 0 && p.Terms == 1 && p.Regions == 1 && lane >= 0 {
		boxes := slices.IndexFunc(n.Steps, func(step Step) bool { return step.Op == StepBoxes })
		p, first, end = &n.Nodes[n.Steps[boxes].In], lane, lane+1
	}
	slots, unmoved, overSums := n.Ints[p.Slots:][:p.Terms], math.Inf(-1), false
	for _, slot := range slots {
		switch m := q.firstMove(slot); {
		case q.inputOf[slot] < 0 && p.Kind < NodeD1Balls:
			overSums = true
		case m < 0 || !math.IsNaN(own[m]):
			return false
		default:
			own[m], own[m+1] = unmoved, unmoved
		}
	}
	for lane := first; lane < end; lane++ {
		if overSums {
			q.raiseOverSums(p, lane, out, own)
		} else {
			unmoved = max(unmoved, q.raiseByLane(p, lane, own))
		}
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
		for m := q.firstMove(slot); m >= 0 && m < q.firstMove(slot)+2; m++ {
			out[m], own[m] = max(out[m], own[m]), math.NaN()
		}
	}
	return true
}

// raiseByLane lifts out to the value of one box or ball, without its faces on sums, after the moves of
// the inputs that it reads, and returns that value before them. A move changes one term of a sum, or
// of a minimum, of whose other terms only the least matters.
func (q *separate) raiseByLane(p *Node, lane int, out []float64) float64 {
	values, stride := q.net.laneTable(p, lane)
	slots := q.net.Ints[p.Slots:][:p.Terms]
	least, second, radius := math.Inf(1), math.Inf(1), 0.0
	for j, slot := range slots {
		if q.inputOf[slot] > 0 {
			v := termValue(p, values[j*stride:], stride, q.slots[slot])
			least, second = min(least, v), min(second, max(least, v))
		}
	}
	value := least
	if p.Kind >= NodeD1Balls {
		radius, value = values[len(slots)*stride], q.net.lane(p, lane, q.slots, q.slots, math.Inf(-1))
	}
	for j, slot := range slots {
		before, others := termValue(p, values[j*stride:], stride, q.slots[slot]), least
		if before == least {
			others = second
		}
		for side := 0; side < 2 && q.inputOf[slot] > 0; side++ {
			m := q.firstMove(slot) + side
			if after := termValue(p, values[j*stride:], stride, q.moved[side][slot]); p.Kind == NodeD1Balls {
				out[m] = max(out[m], value+(after-before))
			} else {
				out[m] = max(out[m], radius+min(others, after))
			}
		}
	}
	return value
}

// termValue is that of a box's two faces on v, or the negative of a ball's gap, given the term's floats.
func termValue(p *Node, row []float64, stride int, v float64) float64 {
	switch lanes := int(p.Lanes); p.Kind {
	case NodeBoxes:
		return min(v-row[0], row[lanes]-v)
	case NodeSlopedBoxes:
		return min(float64((v-row[0])*row[2*lanes]), float64((row[lanes]-v)*row[3*lanes]))
	default:
		return -Gap(row[0]-v, v-row[stride-lanes])
	}
}
