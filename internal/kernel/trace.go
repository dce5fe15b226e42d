package kernel

import (
	"slices"
	"unsafe"
)

// A trace follows a move of one input through the steps, and touches only the slots that change.
// It corrects a sum rather than adds it up again, so that the result may differ by rounding.
type trace struct {
	net     *Net
	s, base []float64 // the slots after the move, and before it
	changed []int32   // the slots that differ, rising
	readers readers   // steps, numbered on through the rules' steps
}

// readers lists, for each slot, what reads it.
type readers struct {
	first []int32 // in links, counted from 1
	links []link
}

// A link says that a slot is an operand of a reader, at that place.
type link struct{ next, reader, place int32 }

// carve takes room for count values from the spare floats.
func carve[Value comparable](q *explainer, count int) []Value {
	var v Value
	taken := q.spare[:(count*int(unsafe.Sizeof(v)))/8+1]
	q.spare = q.spare[len(taken):]
	clear(taken)
	return unsafe.Slice((*Value)(unsafe.Pointer(&taken[0])), count)
}

func (q *explainer) newReaders(links int) readers {
	return readers{carve[int32](q, q.net.Slots), carve[link](q, 1+links)[:1]}
}

func (r *readers) add(slot int32, reader, place int) {
	last := len(r.links)
	r.links = r.links[:last+1]
	r.links[last], r.first[slot] = link{r.first[slot], int32(reader), int32(place)}, int32(last)
}

func (q *explainer) newTrace() trace {
	n := q.net
	t := trace{n, q.lower, q.slots, carve[int32](q, n.Slots)[:0], q.newReaders(n.operands())}
	copy(t.s, t.base)
	for i := len(n.Steps) + len(n.RuleSteps)*bit(q.rule >= 0) - 1; i >= 0; i-- {
		n.eachOperand(n.step(i), func(slot int32, place int) { t.readers.add(slot, i, place) })
	}
	return t
}

func (n *Net) step(i int) *Step {
	if i < len(n.Steps) {
		return &n.Steps[i]
	}
	return &n.RuleSteps[i-len(n.Steps)]
}

// operands counts those of all steps.
func (n *Net) operands() (count int) {
	for i := 0; i < len(n.Steps)+len(n.RuleSteps); i++ {
		n.eachOperand(n.step(i), func(int32, int) { count++ })
	}
	return count
}

func (n *Net) eachOperand(step *Step, visit func(slot int32, place int)) {
	switch step.Op {
	case StepCopy, StepBytes, StepSum:
		eachListed(n.Ints[step.In:][:step.Count], visit)
	case StepCurves:
		eachListed(n.Ints[step.In:][:step.Chunks], visit)
	case StepDense, StepByteDistances:
		eachAdjacent(step.In, step.Count, visit)
	case StepBoxes, StepDistance, StepFires:
		n.eachTerm(&n.Nodes[step.In], visit)
	default:
		visit(step.In, 0)
	}
}

func (n *Net) eachTerm(p *Node, visit func(slot int32, place int)) {
	switch {
	case p.Kind < NodeBoxes:
		for i := p.First; i < p.First+p.Count; i++ {
			n.eachTerm(&n.Nodes[i], visit)
		}
	case p.Kind == NodePolytope:
		eachAdjacent(p.Slots, p.Terms, visit)
	default:
		eachListed(n.Ints[p.Slots:][:p.Terms], visit)
	}
}

func eachListed(slots []int32, visit func(slot int32, place int)) {
	for place, slot := range slots {
		visit(slot, place)
	}
}

func eachAdjacent(first, count int32, visit func(slot int32, place int)) {
	for place := int32(0); place < count; place++ {
		visit(first+place, int(place))
	}
}

// move takes back the last move, and gives an input another value and key. A step reads only earlier
// slots, so a slot has its final value when its turn comes.
func (t *trace) move(input int, value, key float64) {
	for _, slot := range t.changed {
		t.s[slot] = t.base[slot]
	}
	t.changed = t.changed[:0]
	t.set(t.net.KeysAt+input, key)
	t.set(input, value)
	for i := 0; i < len(t.changed); i++ {
		slot := t.changed[i]
		for l := t.readers.first[slot]; l != 0; l = t.readers.links[l].next {
			t.update(int(t.readers.links[l].reader), int(t.readers.links[l].place), t.base[slot], t.s[slot])
		}
	}
}

func (t *trace) set(slot int, v float64) {
	if t.s[slot] = v; v == t.base[slot] {
		return
	}
	if i, listed := slices.BinarySearch(t.changed, int32(slot)); !listed {
		t.changed = t.changed[:len(t.changed)+1]
		copy(t.changed[i+1:], t.changed[i:])
		t.changed[i] = int32(slot)
	}
}

// update corrects the slots of step i, whose operand at that place went from one value to another.
func (t *trace) update(i, place int, from, to float64) {
	n, step := t.net, t.net.step(i)
	out := int(step.Out)
	correct := func(k int, before, after float64) { t.set(out+k, t.s[out+k]+(after-before)) }
	switch {
	case step.Op == StepCopy:
		t.set(out+place, to)
	case step.Op == StepBytes:
		t.set(out+place, RoundToByte(to))
	case (step.Op == StepSum || step.Op == StepDense) && step.Count > maxRedone:
		for k := 0; k < max(1, 8*int(step.Chunks)); k++ {
			weight := n.weightIn(step, k, place)
			correct(k, float64(weight*from), float64(weight*to))
		}
	case step.Op == StepByteDistances:
		for k := 0; k < int(step.Chunks); k++ {
			p := n.pointByte(step, k, place)
			correct(k, Gap(from-p, p-from), Gap(to-p, p-to))
		}
	case step.Op == StepDistance && n.Nodes[step.In].Kind == NodeD1Balls && n.Nodes[step.In].Terms > maxRedone:
		ends, rows := n.laneTable(&n.Nodes[step.In], 0)
		lo, hi := ends[place*rows], ends[place*rows+rows-1]
		correct(0, Gap(lo-from, from-hi), Gap(lo-to, to-hi))
	default:
		n.run(step, t.s, t.s)
		end := n.Slots
		if i+1 < len(n.Steps)+len(n.RuleSteps) {
			end = int(n.step(i + 1).Out)
		}
		for ; out < end; out++ {
			t.set(out, t.s[out])
		}
	}
}

// weightIn returns that of the operand at a place, in sum k of a StepSum or a StepDense.
func (n *Net) weightIn(step *Step, k, place int) float64 {
	if step.Op == StepSum {
		return n.Floats[int(step.Values)+place]
	}
	return n.Floats[int(step.Values)+(k/8*int(step.Count+1)+place)*8+k%8]
}

// maxRedone is the most terms of a sum that is added up again, and so stays exact.
const maxRedone = 16
