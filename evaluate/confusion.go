// Package evaluate measures how well a net classifies labelled rows.
//
// A [Confusion] counts a net's answers against the true labels, and gives a [Report].
// [CrossValidate] estimates how well training will do on rows that it has not seen.
package evaluate

import (
	"math"

	"github.com/lsnnc/lsnnc/ir"
)

const (
	// leastProbability keeps one confident mistake from making the log-loss infinite.
	leastProbability = 1e-15

	// A wrong label column can hold a new word in every row. Past this many, they share one name.
	maxForeignLabels = 1000
	furtherLabels    = "(further labels)"
)

// A Confusion counts answers by true label. It is not safe for concurrent use.
type Confusion struct {
	names  []string         // the classes that can be answered, then the labels that cannot
	index  map[string]int32 // into names
	known  int              // how many of names can be answered
	counts map[cell]int

	// For the net whose answers are being added:
	answers []int32 // each answer's place in names
	neurons map[string]int
	rest    int32 // for a net of one class against all others, its otherwise class; else none
	rejects int32 // for any other net, its otherwise class; else none

	unlabelled, takenAsRest int
	loss                    float64
	lossRows                int
}

// none is the place in names of no class, and so also of an invalid row's answer.
const none = ir.Invalid

type cell struct{ label, answer int32 }

// NewConfusion returns an empty count for the answers of a net.
func NewConfusion(net *ir.Net) *Confusion {
	c := &Confusion{index: map[string]int32{}, counts: map[cell]int{}}
	c.switchTo(net)
	return c
}

// switchTo makes further answers those of net. Classes are matched by name.
func (c *Confusion) switchTo(net *ir.Net) {
	c.answers, c.neurons = nil, map[string]int{}
	for j, class := range net.Classes() {
		c.answers = append(c.answers, c.place(class))
		if j < len(net.Neurons) {
			c.neurons[class] = j
		}
	}
	c.known = len(c.names)
	c.rest, c.rejects = none, none
	switch {
	case net.Otherwise != nil && len(net.Neurons) == 1:
		c.rest = c.index[*net.Otherwise]
	case net.Otherwise != nil:
		c.rejects = c.index[*net.Otherwise]
	}
}

func (c *Confusion) place(name string) int32 {
	at, ok := c.index[name]
	if !ok {
		at = int32(len(c.names))
		c.index[name] = at
		c.names = append(c.names, name)
	}
	return at
}

// Add counts one row. Its answer is an index into the net's classes, or [ir.Invalid], which is
// always wrong. A row with an empty label is counted apart, and is neither right nor wrong.
//
// A net with one neuron and an otherwise class tells one class from all the rest, so there every
// label but the neuron's is taken as the otherwise class.
func (c *Confusion) Add(label string, answer int) {
	at, seen := c.index[label]
	switch {
	case !seen && label == "":
		c.unlabelled++
		return
	case !seen && c.rest != none:
		c.takenAsRest++
		at = c.rest
	case !seen && len(c.names) >= c.known+maxForeignLabels:
		at = c.place(furtherLabels)
	case !seen:
		at = c.place(label)
	}
	given := int32(none)
	if answer != ir.Invalid {
		given = c.answers[answer]
	}
	c.counts[cell{at, given}]++
}

// AddProbabilities adds a row's probabilities, one for each neuron, to the log-loss. It passes over
// an invalid row and a label without a neuron. The row still needs its [Confusion.Add].
func (c *Confusion) AddProbabilities(label string, probabilities []float64) {
	if j, ok := c.neurons[label]; ok && !math.IsNaN(probabilities[j]) {
		c.loss -= math.Log(max(probabilities[j], leastProbability))
		c.lossRows++
	}
}
