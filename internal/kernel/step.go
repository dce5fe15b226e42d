package kernel

import (
	"math"
	"slices"
)

// A Step computes one slot or a run of them, from Out on.
type Step struct {
	Op     int32
	Out    int32
	Count  int32
	In     int32
	Values int32 // where its numbers start in Net.Floats
	Chunks int32
}

// The operations of a step.
const (
	StepCopy          = iota // the Count slots listed at Ints[In]
	StepBytes                // the same, each rounded to a byte
	StepIndicators           // for the code in slot In, of Count categories, a 1 among Count+1 slots
	StepSum                  // Count weights times the slots listed at Ints[In], then a constant
	StepDense                // 8·Chunks sums over the Count slots from In, laid out for denseSums
	StepCurves               // curves of Count knots, interleaved, at the Chunks slots listed at Ints[In]
	StepBoxes                // the value of each lane of Nodes[In]
	StepDistance             // the negative of Nodes[In], a ball of radius 0
	StepMember               // 1 if the code in slot In, of Chunks categories, is among the Count at Ints[Values]; else 0
	StepMissing              // 1 if the key in slot In is Floats[Values], and else 0
	StepFires                // a number that is at least 0 exactly when Nodes[In] is
	StepByteDistances        // d1 from the Count bytes in the slots from In to each of Chunks points, at Points[Values]
)

// run computes a step into s. To compute values, t is s. When s and t hold opposite bounds on the
// earlier slots, it computes the bound on s's side, exactly, since every rounding is monotone.
func (n *Net) run(step *Step, s, t []float64) {
	out := s[step.Out:]
	switch step.Op {
	case StepCopy:
		for i, slot := range n.Ints[step.In:][:step.Count] {
			out[i] = s[slot]
		}
	case StepBytes:
		for i, slot := range n.Ints[step.In:][:step.Count] {
			out[i] = RoundToByte(s[slot])
		}
	case StepIndicators:
		clear(out[:step.Count+1])
		out[categoryCode(s[step.In], int(step.Count))] = 1
	case StepSum:
		weights := n.Floats[step.Values:]
		sum := 0.0
		for i, slot := range n.Ints[step.In:][:step.Count] {
			sum += product(weights[i], s[slot], t[slot])
		}
		out[0] = sum + weights[step.Count]
	case StepDense:
		weights, out := n.Floats[step.Values:], out[:8*step.Chunks]
		if &s[0] == &t[0] {
			denseSums(weights, s[step.In:][:step.Count], out)
		} else {
			denseBounds(weights, s[step.In:][:step.Count], t[step.In:], out)
		}
	case StepCurves:
		for i, slot := range n.Ints[step.In:][:step.Chunks] {
			out[i] = s[slot]
		}
		applyCurves(n.curveTable(step), uint(step.Chunks), out[:step.Chunks])
	case StepBoxes:
		n.lanes(&n.Nodes[step.In], s, t, out)
	case StepDistance:
		out[0] = -n.lane(&n.Nodes[step.In], 0, t, s, math.Inf(-1))
	case StepMember:
		_, listed := slices.BinarySearch(n.Ints[step.Values:][:step.Count], int32(categoryCode(s[step.In], int(step.Chunks))))
		out[0] = float64(bit(listed))
	case StepMissing:
		out[0] = float64(bit(s[step.In] == n.Floats[step.Values]))
	case StepFires:
		out[0] = n.value(&n.Nodes[step.In], s, t, belowZero, 0)
	case StepByteDistances:
		n.byteDistances(step, s, t)
	}
}

func (n *Net) curveTable(step *Step) []float64 {
	return n.Floats[step.Values:][:step.Chunks*(1+3*step.Count)]
}
