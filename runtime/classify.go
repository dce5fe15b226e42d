package runtime

import "github.com/lsnnc/lsnnc/internal/kernel"

// stackSlots is how many slots are cheaper to clear on the stack than to borrow.
const stackSlots = 48

// Classify returns the class of a row, or [Invalid].
func (n *Net) Classify(x []float64) int {
	p := n.program
	checkLength("inputs", len(x), p.Inputs)
	if p.Direct {
		if class := p.ClassifyDirect(x); class >= 0 {
			return class
		}
	}
	return n.classifyInSlots(x)
}

func (n *Net) classifyInSlots(x []float64) int {
	p := n.program
	if p.Slots <= stackSlots {
		var slots [stackSlots]float64
		return p.Classify(x, slots[:])
	}
	slots := n.scratch.Borrow(p.Slots)
	defer n.scratch.Return(slots)
	return p.Classify(x, *slots)
}

// ClassifyBatch writes the class of each row. The rows lie one after another, one for each of classes.
func (n *Net) ClassifyBatch(rows []float64, classes []int) {
	p := n.program
	checkLength("values", len(rows), len(classes)*p.Inputs)
	one := func(row int) int { return n.classifyInSlots(rows[row*p.Inputs:][:p.Inputs]) }
	if p.Direct {
		p.ClassifyBatch(rows, classes, one)
		return
	}
	for row := range classes {
		classes[row] = one(row)
	}
}

// Scores writes each neuron's value τ, or NaN for an invalid row.
func (n *Net) Scores(x, scores []float64) {
	p := n.program
	checkLength("inputs", len(x), p.Inputs)
	checkLength("scores", len(scores), p.Neurons)
	if p.Direct && p.ScoresDirect(x, scores) {
		return
	}
	if p.Slots <= stackSlots {
		var slots [stackSlots]float64
		p.Scores(x, slots[:], scores)
		return
	}
	slots := n.scratch.Borrow(p.Slots)
	defer n.scratch.Return(slots)
	p.Scores(x, *slots, scores)
}

// HasProbabilities reports whether the net says how its scores become probabilities.
func (n *Net) HasProbabilities() bool { return n.definition.Softmax != nil }

// Probabilities writes the probability of each neuron's class, or NaN for an invalid row. It panics
// unless [Net.HasProbabilities].
func (n *Net) Probabilities(x, probabilities []float64) {
	if !n.HasProbabilities() {
		panic("lsnnc/runtime: the net has no probabilities")
	}
	n.Scores(x, probabilities)
	kernel.Softmax(probabilities, n.definition.Softmax.Scale, n.definition.Softmax.Offsets)
}

// HasMemberships reports whether the net is fuzzy.
func (n *Net) HasMemberships() bool { return n.definition.Membership != nil }

// Memberships writes how far the row belongs to each neuron's class, from 0 to 1, or NaN for an
// invalid row. It panics unless [Net.HasMemberships].
func (n *Net) Memberships(x, memberships []float64) {
	if !n.HasMemberships() {
		panic("lsnnc/runtime: the net has no memberships")
	}
	n.Scores(x, memberships)
	kernel.Memberships(memberships, n.definition.Membership.Lo, n.definition.Membership.Hi)
}

// Recall returns the pattern that a memory stores for the key x. It reports false if the key is
// unknown or invalid, or if the net is not a memory.
func (n *Net) Recall(x []float64) (pattern []float64, ok bool) {
	class := n.Classify(x)
	if n.definition.Memory == nil || class == Invalid || class >= n.program.Neurons {
		return nil, false
	}
	return append(pattern, n.definition.Neurons[class].Recall...), true
}
