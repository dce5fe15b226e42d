// Package ir defines a lattice neural network and what it computes.
//
// A [Net] has two layers. Its definitions turn a row of inputs into sources: sums, distances and
// curves. Its blocks combine synapses on those sources with min and max. [Net.Evaluate] is the
// reference against which every back end is tested.
package ir

// Stated limits. They are far above real use, and keep hostile input from exhausting a machine.
const (
	MaxInputs     = 1 << 16
	MaxNeurons    = 1 << 16
	MaxCategories = 1000  // for each input, besides "other"
	MaxDepth      = 64    // of nested blocks
	MaxSigned     = 63    // entries under an E neuron
	MaxMagnitude  = 1e100 // an input beyond it makes the row invalid
)

// Invalid is the answer for a row with an input that is too large, or missing without a stand-in.
const Invalid = -1

// OtherCategory is the name of category 0, which takes every value that an input does not list.
const OtherCategory = "other"

// Pos is where a part of a net starts in its .lnn file, counted from 1. It also identifies that
// part when a pruned net is written back. It is zero in a net that was built in memory.
type Pos struct{ Line, Column int32 }

// A Net is a classifier. Make one with [New].
type Net struct {
	Inputs []Input
	Arrays []Array // runs of Inputs that were declared together, in order

	// Defs starts with one definition for each input. A definition refers only to earlier ones.
	Defs []Def

	Rules   []Rule
	Neurons []Neuron

	// Otherwise, if set, names the answer when no neuron fires. It is class len(Neurons).
	Otherwise *string

	Table      *Table    // how the training table was laid out
	Softmax    *Softmax  // how scores become probabilities
	Membership *Interval // the scores at which fuzzy membership is 0 and 1
	Memory     *Memory   // what the neurons of an associative memory recall
}

// An Input is one entry of a row.
type Input struct {
	Name string

	// Categories is empty for a numeric input. A categorical input holds k for Categories[k-1];
	// 0, and any other valid number, is [OtherCategory].
	Categories []string

	// StandIn, if set, takes the place of NaN.
	StandIn *float64

	// Spread, if not zero, is how much a numeric input typically varies. It changes no score:
	// explanations use it to compare inputs that have different units.
	Spread float64
}

// Categorical reports whether the input holds a category's code rather than a quantity.
func (in Input) Categorical() bool { return len(in.Categories) > 0 }

// Category returns the name of the category with this code.
func (in Input) Category(code int) string {
	if code == 0 {
		return OtherCategory
	}
	return in.Categories[code-1]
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

// Classes returns the labels of all answers: the neurons in order, then the otherwise class.
func (n *Net) Classes() []string {
	classes := make([]string, 0, len(n.Neurons)+1)
	for i := range n.Neurons {
		classes = append(classes, n.Neurons[i].Name)
	}
	if n.Otherwise != nil {
		classes = append(classes, *n.Otherwise)
	}
	return classes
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
