package kernel

import "math"

// A Net is the tables that all kernels share. It works on slots, an array of floats that starts
// with the inputs: steps fill the other slots, and nodes compute the rules from them.
type Net struct {
	Inputs    int
	Neurons   int
	Slots     int
	Otherwise bool
	StandIns  []StandIn
	Steps     []Step
	Rules     []int32 // the class of each rule
	Nodes     []Node  // first the rules, then the neurons of a TileNet, then their members
	Ints      []int32
	Floats    []float64
	Movable   bool // whether Floats is worth moving onto a cache line, and ends with TableSlack unused bytes
	aligned   alignment
}

// A StandIn takes the place of NaN in one input.
type StandIn struct {
	Input int
	Value float64
}

// belowZero is the largest value that does not fire.
const belowZero = -math.SmallestNonzeroFloat64

// decide fills the slots. It is done if the row is invalid, with class -1, or if a rule holds.
func (n *Net) decide(x, s []float64) (class int, done bool) {
	if !n.fill(x, s) {
		return -1, true
	}
	if rule := n.firstRule(s); rule >= 0 {
		return int(n.Rules[rule]), true
	}
	return 0, false
}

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
	return n.value(&n.Nodes[rule], a, b, belowZero, 0) >= 0
}

// fill computes the slots, and reports whether the row is valid.
func (n *Net) fill(x, s []float64) bool {
	if n.Movable {
		n.aligned.once.Do(func() { n.Floats = onCacheLine(n.Floats) })
	}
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

func (n *Net) bestOf(scores []float64) int {
	class, best := n.Neurons, int64(math.MinInt64)
	if n.Otherwise {
		best = -1
	}
	for j, score := range scores {
		class += (j - class) & -bit(rank(score) > best)
		best = max(best, rank(score))
	}
	return class
}
