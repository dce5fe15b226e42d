package kernel

import "math"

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
	StepCopy       = iota // the Count slots listed at Ints[In]
	StepBytes             // the same, each rounded to a byte
	StepIndicators        // for the code in slot In, of Count categories, a 1 among Count+1 slots
	StepSum               // Count weights times the slots listed at Ints[In], then a constant
	StepDense             // 8·Chunks sums over the Count slots from In, laid out for denseSums
	StepCurve             // a curve of Count knots at slot In
	StepBoxes             // the value of each lane of Parts[In]
	StepDistance          // the negative of Parts[In], a ball of radius 0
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
	case StepCurve:
		out[0] = CurveAt(n.Floats[step.Values:][:1+3*step.Count], s[step.In])
	case StepBoxes:
		n.lanes(&n.Parts[step.In], s, t, out)
	case StepDistance:
		out[0] = -n.lane(&n.Parts[step.In], 0, t, s, math.Inf(-1))
	}
}

// product is weight·v, or weight·opposite for a negative weight, which turns a bound around.
func product(weight, v, opposite float64) float64 {
	if weight < 0 {
		v = opposite
	}
	return float64(weight * v)
}

// RoundToByte clamps v to 0…255 and rounds it half to even.
func RoundToByte(v float64) float64 { return float64(byteOf(v)) }

// byteOf rounds by adding 1.5·2⁵², where floats are one apart, and clamps the bits as integers.
func byteOf(v float64) uint64 {
	const shift = 0x1.8p52
	zero := int64(math.Float64bits(shift))
	return uint64(min(max(int64(math.Float64bits(v+shift)), zero), zero+255) - zero)
}

// categoryCode is the category that v stands for: 0, "other", unless v is one of the codes.
func categoryCode(v float64, categories int) int {
	if v >= 1 && v <= float64(categories) && v == float64(int(v)) {
		return int(v)
	}
	return 0
}

// Indicator is 1 if v stands for this code among so many categories, and else 0.
func Indicator(v float64, code, categories int) float64 {
	return float64(bit(categoryCode(v, categories) == code))
}

// CurveAt is the value at v of a curve whose table has one lane.
func CurveAt(table []float64, v float64) float64 {
	values := [1]float64{v}
	applyCurves(table, 1, values[:])
	return values[0]
}

// applyCurves puts each value through the curve in its lane. The table has a row for the least
// value that each curve follows, then rows for each knot's x, y and slope. No branch is on the data.
func applyCurves(table []float64, lanes uint, values []float64) {
	for lane, v := range values {
		bits, least, knot := math.Float64bits(v), math.Float64bits(table[lane]), uint(lane)+lanes
		if v < table[lane] {
			bits = least
		}
		for at := knot + 3*lanes; at < uint(len(table)); at += 3 * lanes {
			knot += 3 * lanes & -uint(bit(v >= table[at]))
		}
		values[lane] = table[knot+lanes] + float64(table[knot+2*lanes]*(math.Float64frombits(bits)-table[knot]))
	}
}

// bit compiles without a branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
