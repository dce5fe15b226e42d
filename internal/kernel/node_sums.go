package kernel

import "math"

// raiseOverSums is raise for one box that has faces on sums of many inputs. Every move may change
// those, each by one term. own is NaN but at the moves of the inputs that its other faces read.
func (q *separate) raiseOverSums(p *Node, lane int, out, own []float64) {
	n, unmoved := q.net, q.raiseByLane(p, lane, own)
	for m, v := range own {
		if q.box[m] = unmoved; !math.IsNaN(v) {
			q.box[m], own[m] = v, math.Inf(-1)
		}
	}
	values, stride := n.laneTable(p, lane)
	for j, slot := range n.Ints[p.Slots:][:p.Terms] {
		if ends := values[j*stride:]; q.inputOf[slot] < 0 && !(math.IsInf(ends[0], -1) && math.IsInf(ends[p.Lanes], 1)) {
			step := n.step(int(-1 - q.inputOf[slot]))
			q.startSum(q.slots[slot])
			n.eachOperand(step, func(operand int32, place int) { q.moveTerm(operand, n.weightIn(step, int(slot-step.Out), place)) })
			for m, v := range q.sum {
				q.box[m] = min(q.box[m], termValue(p, ends, stride, v))
			}
		}
	}
	q.raiseToBox(out)
}

// raisePolytope is raise for a NodePolytope.
func (q *separate) raisePolytope(p *Node, out []float64) bool {
	rows, terms, ends := int(p.Rows), q.slots[p.Slots:][:p.Terms], q.net.Floats[p.First:]
	for _, input := range q.inputOf[p.Slots:][:p.Terms] {
		if input <= 0 {
			return false
		}
	}
	for m := range q.box {
		q.box[m] = math.Inf(1)
	}
	for k := 0; k < rows; k++ {
		var sum [1]float64
		weights := ends[2*rows+k/8*8*(len(terms)+1)+k%8:]
		denseBounds(weights, terms, terms, sum[:])
		q.startSum(sum[0])
		for j := range terms {
			q.moveTerm(p.Slots+int32(j), weights[8*j])
		}
		for m, v := range q.sum {
			q.box[m] = min(q.box[m], v-ends[k], ends[rows+k]-v)
		}
	}
	q.raiseToBox(out)
	return true
}

func (q *separate) startSum(unmoved float64) {
	for m := range q.sum {
		q.sum[m] = unmoved
	}
}

// moveTerm corrects the sum after the two moves that change a slot.
func (q *separate) moveTerm(slot int32, weight float64) {
	for side, moved := range q.moved {
		q.sum[q.firstMove(slot)+side] += float64(weight*moved[slot]) - float64(weight*q.slots[slot])
	}
}

func (q *separate) raiseToBox(out []float64) {
	for m, v := range q.box {
		out[m] = max(out[m], v)
	}
}
