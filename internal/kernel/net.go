package kernel

import "math"

// A Net is the tables that all kernels share. It works on slots, an array of floats that starts
// with the inputs: steps fill the other slots, and nodes compute the rules from them.
type Net struct {
	Inputs         int
	Neurons        int
	Slots          int
	Otherwise      bool
	OtherwiseClass int

	StandIns   []float64 // for each input, and beyond the valid values if it has none; may be empty if none has
	Categories []int32   // for each input, how many it lists; empty unless the net has keys or sentinels
	Sentinels  []float64
	MaxMissing int
	KeysAt     int // the slot of the first input's key, or 0

	Steps     []Step
	RuleSteps []Step  // for the slots that only rules read
	Rules     []int32 // the class of each rule
	Nodes     []Node  // first the rules, then the neurons of a TileNet, then their members
	Ints      []int32
	Floats    []float64
	Movable   bool     // whether Floats is worth moving onto a cache line, and ends with TableSlack unused bytes
	Points    []uint64 // of bytes, 8 to a word, the first lowest
	aligned   alignment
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

// firstRule fills the slots of the rules, and returns the first that holds, or -1.
func (n *Net) firstRule(s []float64) int {
	for i := range n.RuleSteps {
		n.run(&n.RuleSteps[i], s, s)
	}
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

// fill computes the slots that the neurons read, and reports whether the row is valid.
func (n *Net) fill(x, s []float64) bool {
	valid := n.read(x, s)
	if valid {
		n.runSteps(s)
	}
	return valid
}

func (n *Net) runSteps(s []float64) {
	if n.Movable {
		n.aligned.once.Do(func() { n.Floats = onCacheLine(n.Floats) })
	}
	for i := range n.Steps {
		n.run(&n.Steps[i], s, s)
	}
}

func (n *Net) bestOf(scores []float64) int {
	class, best := n.OtherwiseClass, int64(math.MinInt64)
	if n.Otherwise {
		best = -1
	}
	for j, score := range scores {
		class += (j - class) & -bit(rank(score) > best)
		best = max(best, rank(score))
	}
	return class
}
