// Package kernel runs lowered nets. Package runtime calls it, and package codegen copies the
// declarations that a net needs into its output, so both give the same answers at the same speed.
//
// Because it is copied, the code here keeps to Go 1.21 and the standard library. The copy leaves out
// branches that its net never takes, which codegen knows by the text of their conditions. Each vector
// routine has a portable twin that defines it, or is a shortcut that portable code declines.
package kernel

import "math"

// A Net is a net as flat tables. It works on slots, an array of floats that starts with the
// inputs: steps fill the other slots, and parts compute rules and neurons from them.
type Net struct {
	Inputs    int
	Neurons   int
	Slots     int
	Otherwise bool
	StandIns  []StandIn
	Steps     []Step
	Rules     []int32 // the class of each rule
	Parts     []Part  // first the rules, then the neurons unless Bytes has them, then their members
	Ints      []int32
	Floats    []float64
	Movable   bool // whether Floats is worth moving onto a cache line, and ends with TableSlack unused bytes
	placed    placement

	// Sweep, if not 0, is the first of a run of parts, one for each neuron: all its boxes, or with
	// Ceilings all its holes. They are so few that to compute all is faster than to search.
	// The last slots are then room for the scores.
	Sweep int

	Ceilings int // if not 0, the first of a run of slots that bound the neurons' scores from above

	Bytes   *ByteNet // the neurons, if they are all unions of d1 balls over one vector of bytes
	BytesAt int      // the first slot that Bytes reads
	Direct  bool     // whether Bytes alone answers every row within its bounds
}

// A StandIn takes the place of NaN in one input.
type StandIn struct {
	Input int
	Value float64
}

// maxMagnitude is the largest valid input.
const maxMagnitude = 1e100

// belowZero is the largest value that does not fire.
const belowZero = -math.SmallestNonzeroFloat64

// Classify returns the class of the row x, or -1 if it is invalid. s is room for the slots.
func (n *Net) Classify(x, s []float64) int {
	if n.Movable {
		n.placeFloats()
	}
	if !n.fill(x, s) {
		return -1
	}
	if rule := n.firstRule(s); rule >= 0 {
		return int(n.Rules[rule])
	}
	if n.Bytes != nil {
		return n.Bytes.anywhere(s[n.BytesAt:], nil)
	}
	if scores := s[max(0, n.Slots-n.Neurons):n.Slots]; n.Sweep > 0 && n.sweep(s, scores) {
		return n.bestOf(scores)
	}
	return n.bestNeuron(s)
}

// Scores writes each neuron's score, or NaN if the row is invalid. s is room for the slots.
func (n *Net) Scores(x, s, scores []float64) {
	if n.Movable {
		n.placeFloats()
	}
	if n.fill(x, s) {
		n.scoreSlots(s, scores)
	} else {
		setNaN(scores)
	}
}

func (n *Net) scoreSlots(s, scores []float64) {
	if n.Bytes != nil {
		n.Bytes.anywhere(s[n.BytesAt:], &scores[0])
		return
	}
	if n.Sweep > 0 && n.sweep(s, scores) {
		return
	}
	for j := range scores {
		scores[j] = n.exact(n.neuron(j), s)
	}
}

func (n *Net) neuron(j int) *Part { return &n.Parts[len(n.Rules)+j] }

// firstRule returns the first rule that holds, or -1.
func (n *Net) firstRule(s []float64) int {
	for rule := range n.Rules {
		if n.fires(rule, s, s) {
			return rule
		}
	}
	return -1
}

func (n *Net) fires(rule int, a, b []float64) bool {
	return n.value(&n.Parts[rule], a, b, belowZero, 0) >= 0
}

// fill computes the slots, and reports whether the row is valid.
func (n *Net) fill(x, s []float64) bool {
	inputs := s[:n.Inputs]
	copy(inputs, x)
	for _, standIn := range n.StandIns {
		if math.IsNaN(inputs[standIn.Input]) {
			inputs[standIn.Input] = standIn.Value
		}
	}
	if !Valid(inputs) {
		return false
	}
	for i := range n.Steps {
		n.run(&n.Steps[i], s, s)
	}
	return true
}

// Valid reports whether every input is a number within ±1e100.
func Valid(x []float64) bool {
	for _, v := range x {
		if !InRange(v) {
			return false
		}
	}
	return true
}

// InRange reports whether v is a number within ±1e100. Without their signs, floats order as
// their bits do, and NaN comes last.
func InRange(v float64) bool { return math.Float64bits(v)<<1 <= math.Float64bits(maxMagnitude)<<1 }

// Infinity stands in tables that are written as Go.
func Infinity() float64 { return math.Inf(1) }

func setNaN(values []float64) {
	for i := range values {
		values[i] = math.NaN()
	}
}
