// Package ir defines a lattice neural network and what it computes.
//
// A [Net] has two layers. Its definitions turn a row of inputs into sources: sums, distances and
// curves. Its blocks combine synapses on those sources with min, max and addition.
// [Net.Evaluate] is the reference against which every back end is tested.
package ir

import (
	"cmp"
	"slices"
)

// Stated limits. They are far above real use, and keep hostile input from exhausting a machine.
const (
	MaxInputs     = 1 << 16
	MaxNeurons    = 1 << 16
	MaxCategories = 1 << 16 // for each input, besides "other"
	MaxDepth      = 64      // of nested blocks
	MaxSigned     = 63      // entries under an E neuron
	MaxWeight     = 1e9     // of a base, or of what a dendrite adds
	MaxPoints     = 1 << 53 // of the magnitudes of a sum's weights together, so that its total is exact
	MaxMagnitude  = 1e100   // an input beyond it makes the row invalid
)

// Invalid is the answer for a row with an input that is too large or missing without a stand-in,
// or with more gaps than [Net.MaxMissing].
const Invalid = -1

// OtherCategory is the usual name of category 0, which takes every value that an input does not list.
const OtherCategory = "other"

// Pos is where a part of a net starts in its .lnn file, counted from 1. It also identifies that
// part when a pruned net is written back. It is zero in a net that was built in memory.
type Pos struct{ Line, Column int32 }

// A Net is a classifier. Make one with [New].
type Net struct {
	Inputs []Input
	Arrays []Array // runs of Inputs that were declared together, in order

	Sentinels  []float64 // values of a numeric input that mean a gap, as NaN does
	MaxMissing *int      // if set, the most gaps that a valid row has

	// Defs starts with one definition for each input. A definition refers only to earlier ones.
	Defs []Def

	Rules   []Rule
	Neurons []Neuron

	// Otherwise, if set, names the answer when no neuron fires: see [Net.OtherwiseClass].
	Otherwise *string

	// RuleClasses are the answers that only rules give. They are numbered last.
	RuleClasses []string

	Table      *Table      // how the training table was laid out
	Provenance *Provenance // what the net was trained with
	Softmax    *Softmax    // how scores become probabilities
	Membership *Interval   // the scores at which fuzzy membership is 0 and 1
	Memory     *Memory     // what the neurons of an associative memory recall
}

// An Input is one entry of a row.
type Input struct {
	Name string

	// Alias, unless empty, is what generated code makes its Go names from. An array's elements have none.
	Alias string

	// Categories is empty for a numeric input. A categorical input holds k for Categories[k-1];
	// 0, and any other valid number, is the category of all other values.
	Categories []string

	// Other, unless empty, names category 0 in place of [OtherCategory], which may then be listed.
	Other string

	// StandIn, if set, takes the place of a missing value.
	StandIn *float64

	// Spread, if not zero, is how much a numeric input typically varies. It changes no score:
	// explanations use it to compare inputs that have different units.
	Spread float64

	// Range, if set, holds a numeric input's values in training. It changes no score.
	Range *Interval
}

// Categorical reports whether the input holds a category's code rather than a quantity.
func (in Input) Categorical() bool { return len(in.Categories) > 0 }

// Category returns the name of the category with this code.
func (in Input) Category(code int) string {
	if code == 0 {
		return cmp.Or(in.Other, OtherCategory)
	}
	return in.Categories[code-1]
}

// InputNames returns the names of the inputs, in order.
func InputNames(inputs []Input) []string {
	names := make([]string, len(inputs))
	for i, in := range inputs {
		names[i] = in.Name
	}
	return names
}

// An Array is a run of Len numeric inputs or outputs from index First, named by [ElementName].
type Array struct {
	Name       string
	First, Len int
}

// A Neuron scores one class. Its block's name is the class's label.
type Neuron struct {
	Block
	Recall []float64 // in a memory, one value for each output
}

// A Rule gives the answer Class when its block is worth at least 0 and no earlier rule's is.
type Rule struct {
	Class int
	Block
}

// A Table records the columns of the training data that are not inputs. The inputs fill the other
// places in order, which is how a file without a header is read.
type Table struct {
	Label      Column
	Ignored    []Column
	Headerless bool     // the file had no header, so its names were made up
	Missing    []string // further words that mean a missing value
	FoldCase   bool     // labels that differ only in letter case were merged
	Decimal    rune     // the decimal mark, '.' or ',', or 0 if the file did not show it
}

// Provenance records how a net was trained. It changes no score.
type Provenance struct {
	Flags string // the options of training, as they would be typed
	Data  string // a hash of the rows, whatever their order
}

// A Column is a place in a table, counted from 0, and its name.
type Column struct {
	Name  string
	Index int
}

// Softmax makes the probability of neuron j proportional to exp(Scale·τ[j] + Offsets[j]).
type Softmax struct {
	Scale   float64
	Offsets []float64 // one for each neuron, or empty for zeros
}

// Memory describes the patterns that an associative memory stores.
type Memory struct {
	Outputs    []string
	Arrays     []Array // runs of Outputs that were declared together, in order
	KeyImage   *Image  // set when the inputs are pixels
	ValueImage *Image  // set when the outputs are pixels
}

// An Image is the shape of a picture that is stored row by row, with each pixel's channels together.
type Image struct{ Width, Height, Channels int }

// New returns a net with these inputs and no neurons yet.
func New(inputs []Input) *Net {
	net := &Net{Inputs: inputs, Defs: make([]Def, len(inputs))}
	for i := range inputs {
		net.Defs[i].Expr = Read(i)
	}
	return net
}

// Define adds a definition. An empty name leaves it to be written in place.
func (n *Net) Define(name string, expr Expr) Ref {
	n.Defs = append(n.Defs, Def{Name: name, Expr: expr})
	return Ref(len(n.Defs) - 1)
}

// Classes returns the labels of all answers: the neurons in order, then the otherwise class, then
// those of rules alone.
func (n *Net) Classes() []string {
	classes := make([]string, 0, len(n.Neurons)+1)
	for i := range n.Neurons {
		classes = append(classes, n.Neurons[i].Name)
	}
	if n.OtherwiseClass() == len(n.Neurons) {
		classes = append(classes, *n.Otherwise)
	}
	return append(classes, n.RuleClasses...)
}

// OtherwiseClass returns the answer when no neuron fires, or [Invalid] if the net has none. It is
// len(Neurons), unless a neuron has that name: so it can keep its number when a class is added.
func (n *Net) OtherwiseClass() int {
	if n.Otherwise == nil {
		return Invalid
	}
	if j := slices.IndexFunc(n.Neurons, func(neuron Neuron) bool { return neuron.Name == *n.Otherwise }); j >= 0 {
		return j
	}
	return len(n.Neurons)
}

// Roots returns the outermost blocks: the rules, then the neurons.
func (n *Net) Roots() []*Block {
	roots := make([]*Block, 0, len(n.Rules)+len(n.Neurons))
	for i := range n.Rules {
		roots = append(roots, &n.Rules[i].Block)
	}
	for i := range n.Neurons {
		roots = append(roots, &n.Neurons[i].Block)
	}
	return roots
}
