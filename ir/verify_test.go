package ir_test

import (
	"fmt"
	"testing"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The further definitions of [sound].
const (
	colour ir.Ref = iota + 2
	pair
	unnamedPair
	unnamedSum
	next // the first that is not defined
)

func sound() *ir.Net {
	net := ir.New([]ir.Input{{Name: "x"}, {Name: "y"}, {Name: "colour", Categories: []string{"red"}}})
	net.Define("pair", ir.Vector{Entries: []ir.Ref{x, y}})
	net.Define("", ir.Vector{Entries: []ir.Ref{x, y}})
	net.Define("", ir.Linear{Terms: sum(times(2, x))})
	net.Neurons = []ir.Neuron{neuron("a", all(ir.AtLeast(x, 0)))}
	return net
}

type damage func(*ir.Net)

func defining(expr ir.Expr) damage { return func(n *ir.Net) { n.Define("", expr) } }

func withSynapse(s ir.Synapse) damage {
	return func(n *ir.Net) { n.Neurons[0].Blocks[0].Synapses[0] = s }
}

func withMemory(m ir.Memory, recall ...float64) damage {
	return func(n *ir.Net) { n.Memory, n.Neurons[0].Recall = &m, recall }
}

func numbered(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint(i)
	}
	return names
}

func nestedTo(depth int) damage {
	return func(n *ir.Net) {
		for range depth - 2 {
			n.Neurons[0] = neuron("a", ir.Block{Blocks: n.Neurons[0].Blocks})
		}
	}
}

func TestEachFault(t *testing.T) {
	require.NoError(t, sound().Verify())
	for _, c := range []struct {
		want   string
		damage damage
	}{
		{"1 to 65536 inputs", func(n *ir.Net) { n.Inputs = nil }},
		{"must start with the inputs", func(n *ir.Net) { n.Defs = nil }},
		{"must start with the inputs", func(n *ir.Net) { n.Defs[0] = n.Defs[unnamedSum] }},
		{"at most 65536 categories", func(n *ir.Net) { n.Inputs[colour].Categories = numbered(ir.MaxCategories + 1) }},
		{`category "other" appears twice`, func(n *ir.Net) { n.Inputs[colour].Categories = []string{"other"} }},
		{"a spread must be positive", func(n *ir.Net) { n.Inputs[x].Spread = -1 }},
		{"has no spread", func(n *ir.Net) { n.Inputs[colour].Spread = 1 }},
		{"a stand-in must lie within", func(n *ir.Net) { n.Inputs[x].StandIn = &nan }},
		{"the stand-in is not a category", func(n *ir.Net) { n.Inputs[colour].StandIn = new(2.0) }},
		{`the name "x" appears twice`, func(n *ir.Net) { n.Defs[pair].Name = "x" }},
		{`array "p" does not match`, func(n *ir.Net) { n.Arrays = []ir.Array{{Name: "p", Len: 2}} }},

		{"no such category", defining(ir.Indicator{Input: 0})},
		{"no such category", defining(ir.Indicator{Input: int(colour), Code: 2})},
		{"a sum needs a term", defining(ir.Linear{})},
		{"a term of a sum needs a name", defining(ir.Linear{Terms: sum(times(1, unnamedSum))})},
		{"a source is used before", defining(ir.Linear{Terms: sum(times(1, next))})},
		{"used as a number", defining(ir.Linear{Terms: sum(times(1, pair))})},
		{"cannot sum a categorical input", defining(ir.Signed{Index: 1, Vector: ir.AllInputs})},
		{"no such E neuron", defining(ir.Signed{Index: 3, Vector: pair})},
		{"no such E neuron", defining(ir.Signed{Index: 0, Vector: pair})},
		{"a number is used as a vector", defining(ir.Signed{Index: 1, Vector: x})},
		{"a vector is used before", defining(ir.Metric{Vector: next})},
		{"differ in length", defining(ir.Metric{Vector: pair, Point: make([]ir.Interval, 3)})},
		{"from low to high", defining(ir.Metric{Vector: pair, Point: []ir.Interval{{Lo: 0, Hi: 0}, {Lo: inf, Hi: inf}}})},
		{"two knots or more", defining(ir.Curve{Knots: []ir.Knot{{X: 0, Y: 0}}})},
		{"x rising", defining(ir.Curve{Knots: []ir.Knot{{X: 0, Y: 0}, {X: 0, Y: 1}}})},
		{"y never falling", defining(ir.Curve{Knots: []ir.Knot{{X: 0, Y: 1}, {X: 1, Y: 0}}})},
		{"no named vector has this entry", defining(ir.Entry{Vector: pair, Index: 2})},
		{"no named vector has this entry", defining(ir.Entry{Vector: unnamedPair})},
		{"a vector may not be empty", defining(ir.Vector{})},
		{"only an input's own definition", defining(ir.Read(0))},
		{"only an input's own definition", defining(nil)},

		{"1 to 65536 neurons", func(n *ir.Net) { n.Neurons, n.Rules = nil, nil }},
		{`class "a" appears twice`, func(n *ir.Net) { n.RuleClasses = []string{"a"} }},
		{"only a neuron may be a sum", func(n *ir.Net) { n.Neurons[0].Blocks[0].Join = ir.Sum }},
		{"only a dendrite of a sum adds", func(n *ir.Net) { n.Neurons[0].Blocks[0].Adds = true }},
		{"within ±1,000,000,000", func(n *ir.Net) { n.Neurons[0].Join, n.Neurons[0].Weight = ir.Sum, -ir.MaxWeight-1 }},
		{"no such category", defining(ir.Member{Input: int(colour), Codes: []int{1, 0}})},
		{"only an input with a stand-in", defining(ir.Missing{Input: 0})},
		{"either true or false", func(n *ir.Net) {
			withSynapse(ir.AtLeast(n.Define("", ir.Member{Input: int(colour), Codes: []int{1}}), 1))(n)
		}},
		{"could overflow", func(n *ir.Net) {
			steep := all(ir.Synapse{Interval: ir.AtLeast(x, 0).Interval, LoSlope: 1e208})
			n.Neurons[0].Join, n.Neurons[0].Blocks = ir.Sum, []ir.Block{steep, steep}
		}},
		{"a neuron holds only dendrites", func(n *ir.Net) { n.Neurons[0].Synapses = []ir.Synapse{ir.AtLeast(x, 0)} }},
		{"the rule names no class", func(n *ir.Net) { n.Rules = []ir.Rule{{Class: 1, Block: all(ir.AtLeast(x, 0))}} }},
		{"a block may not be empty", func(n *ir.Net) { n.Neurons[0].Blocks[0].Synapses = nil }},
		{"at most 64 deep", nestedTo(ir.MaxDepth + 1)},
		{"used as a number", withSynapse(ir.AtLeast(colour, 0))},
		{"a source is used before", withSynapse(ir.AtLeast(-1, 0))},
		{"from low to high", withSynapse(ir.Within(x, 1, 0))},
		{"from low to high", withSynapse(ir.AtLeast(x, nan))},
		{"needs a finite end", withSynapse(ir.AtLeast(x, -inf))},
		{"a slope must be positive", withSynapse(ir.Synapse{LoSlope: -1})},

		{"scale of probabilities", func(n *ir.Net) { n.Softmax = &ir.Softmax{} }},
		{"an offset for each neuron", func(n *ir.Net) { n.Softmax = &ir.Softmax{Scale: 1, Offsets: []float64{0, 0}} }},
		{"within ±1e100", func(n *ir.Net) { n.Softmax = &ir.Softmax{Scale: 1, Offsets: []float64{nan}} }},
		{"membership needs", func(n *ir.Net) { n.Membership = &ir.Interval{} }},
		{"1 to 65536 outputs", withMemory(ir.Memory{})},
		{`output "o" appears twice`, withMemory(ir.Memory{Outputs: []string{"o", "o"}}, 0, 0)},
		{"one value for each output", withMemory(ir.Memory{Outputs: numbered(2)}, 0)},
		{"must have 3 values", withMemory(ir.Memory{Outputs: numbered(1), KeyImage: &ir.Image{Width: 2, Height: 2, Channels: 1}}, 0)},

		{"could overflow", defining(ir.Linear{Terms: sum(times(1e209, x))})},
		{"could overflow", defining(ir.Linear{Terms: sum(times(1e208, x), times(-1e208, y))})},
		{"could overflow", defining(ir.Linear{Terms: sum(times(1, x)), Constant: nan})},
		{"could overflow", defining(ir.Metric{Vector: pair, Point: []ir.Interval{{Lo: 1e308, Hi: 1e308}, {Lo: 1e308, Hi: 1e308}}})},
		{"could overflow", defining(ir.Curve{Knots: []ir.Knot{{X: 0, Y: 0}, {X: 1e-300, Y: 1e300}}})},
		{"could overflow", defining(ir.Curve{Knots: []ir.Knot{{X: -inf, Y: 0}, {X: 0, Y: 1}}})},
		{"could overflow", withSynapse(ir.Synapse{LoSlope: 1e209})},
	} {
		net := sound()
		c.damage(net)
		assert.ErrorContains(t, net.Verify(), c.want)
	}
}

func TestNetsAtTheLimitsAreSound(t *testing.T) {
	for _, change := range []damage{
		nestedTo(ir.MaxDepth),
		defining(ir.Linear{Terms: sum(times(1e208, x))}),
		withSynapse(ir.AtLeast(x, -1.7e308)),
		func(n *ir.Net) { n.Inputs[colour].Categories = numbered(ir.MaxCategories) },
		func(n *ir.Net) { // bytes bound what follows them
			bytes := n.Define("b", ir.Vector{Entries: []ir.Ref{x}, Bytes: true})
			n.Define("", ir.Linear{Terms: sum(times(1e300, n.Define("", ir.Entry{Vector: bytes})))})
		},
	} {
		net := sound()
		change(net)
		assert.NoError(t, net.Verify())
	}
}

func TestAllFaultsComeAtOnceWithTheirPlaces(t *testing.T) {
	net := sound()
	net.Neurons[0].Blocks = []ir.Block{{Pos: ir.Pos{Line: 3, Column: 1}}, {Pos: ir.Pos{Line: 4, Column: 2}}}
	assert.Equal(t, []ir.Fault{
		{Pos: ir.Pos{Line: 3, Column: 1}, Message: "a block may not be empty"},
		{Pos: ir.Pos{Line: 4, Column: 2}, Message: "a block may not be empty"},
	}, net.Faults())
}
