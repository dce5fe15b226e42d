package ir_test

import (
	"math"
	"testing"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var inf, nan = math.Inf(1), math.NaN()

// The inputs of [xyz].
const (
	x ir.Ref = iota
	y
	z
)

func xyz() *ir.Net { return ir.New([]ir.Input{{Name: "x"}, {Name: "y"}, {Name: "z"}}) }

func times(c float64, source ir.Ref) ir.Term { return ir.Term{Coefficient: c, Source: source} }
func sum(terms ...ir.Term) []ir.Term         { return terms }

func all(synapses ...ir.Synapse) ir.Block { return ir.Block{Synapses: synapses} }

func neuron(name string, dendrites ...ir.Block) ir.Neuron {
	return ir.Neuron{Block: ir.Block{Name: name, Blocks: dendrites}}
}

func inhibitory(b ir.Block) ir.Block {
	b.Inhibitory = true
	return b
}

// parity is Eq. 12 of the paper.
func parity() *ir.Net {
	net := xyz()
	e := func(k uint64) ir.Ref { return net.Define("", ir.Signed{Index: k, Vector: ir.AllInputs}) }
	dendrite := all(ir.AtLeast(e(1), 1), ir.AtMost(e(2), 1), ir.AtMost(e(3), 1), ir.AtLeast(e(4), -1))
	net.Neurons, net.Otherwise = []ir.Neuron{neuron("odd", dendrite)}, new("even")
	return net
}

func TestParityGivesItsTruthTable(t *testing.T) {
	net := parity()
	require.NoError(t, net.Verify())
	for i, want := range []string{"even", "odd", "odd", "even", "odd", "even", "even", "odd"} {
		class, _ := net.Evaluate([]float64{float64(i >> 2), float64(i >> 1 & 1), float64(i & 1)})
		assert.Equal(t, want, net.Classes()[class], i)
	}
}

func TestSources(t *testing.T) {
	net := xyz()
	v := net.Define("v", ir.Vector{Entries: []ir.Ref{z, x}})
	bytes := net.Define("b", ir.Vector{Entries: []ir.Ref{x}, Bytes: true})
	xPlusY := net.Define("s", ir.Linear{Terms: sum(times(1, x), times(1, y))})
	curve := ir.Curve{Source: x, Knots: []ir.Knot{{X: 0, Y: 1}, {X: 2, Y: 2}, {X: 3, Y: 6}}}
	box := []ir.Interval{{Lo: 1, Hi: 1}, {Lo: 2, Hi: inf}}
	for _, c := range []struct {
		name string
		expr ir.Expr
		row  []float64
		want float64
	}{
		{"E1", ir.Signed{Index: 1, Vector: ir.AllInputs}, []float64{100, 10, 1}, 111},
		{"E2", ir.Signed{Index: 2, Vector: ir.AllInputs}, []float64{100, 10, 1}, 109},
		{"E3", ir.Signed{Index: 3, Vector: ir.AllInputs}, []float64{100, 10, 1}, 91},
		{"E4", ir.Signed{Index: 4, Vector: ir.AllInputs}, []float64{100, 10, 1}, 89},
		{"E2 of a vector", ir.Signed{Index: 2, Vector: v}, []float64{100, 10, 1}, -99},
		{"sum", ir.Linear{Terms: sum(times(0.5, x), times(-2, y)), Constant: 3}, []float64{4, 1, 0}, 3},
		{"sums run left to right", ir.Linear{Terms: sum(times(1, x), times(1, y), times(1, z))}, []float64{1e20, 1, -1e20}, 0},
		{"the constant comes last", ir.Linear{Terms: sum(times(1, x), times(1, y)), Constant: 1}, []float64{1e20, -1e20, 0}, 1},
		{"products are rounded", ir.Linear{Terms: sum(times(1, x), times(0.1, y))}, []float64{-1, 10, 0}, 0},
		{"a let is one value", ir.Linear{Terms: sum(times(1, z), times(1, xPlusY))}, []float64{1e20, 1, -1e20}, 0},
		{"d1", ir.Metric{Norm: ir.D1, Vector: v, Point: box}, []float64{-1, 0, 5}, 7},
		{"dinf", ir.Metric{Norm: ir.DInf, Vector: v, Point: box}, []float64{-1, 0, 5}, 4},
		{"d1 inside the box", ir.Metric{Norm: ir.D1, Vector: v, Point: box}, []float64{1e9, 0, 1}, 0},
		{"entry", ir.Entry{Vector: v, Index: 1}, []float64{7, 8, 9}, 7},
		{"byte below 0", ir.Entry{Vector: bytes}, []float64{-3, 0, 0}, 0},
		{"byte above 255", ir.Entry{Vector: bytes}, []float64{255.5, 0, 0}, 255},
		{"byte down to even", ir.Entry{Vector: bytes}, []float64{2.5, 0, 0}, 2},
		{"byte up to even", ir.Entry{Vector: bytes}, []float64{3.5, 0, 0}, 4},
		{"curve before its knots", curve, []float64{-5, 0, 0}, 1},
		{"curve on a segment", curve, []float64{2.25, 0, 0}, 3},
		{"curve on a knot", curve, []float64{2, 0, 0}, 2},
		{"curve after its knots", curve, []float64{1e100, 0, 0}, 6},
	} {
		source := net.Define("", c.expr)
		sources, valid := net.Sources(c.row)
		require.True(t, valid, c.name)
		assert.Equal(t, c.want, sources[source], c.name)
	}
}

func TestCategoriesAndStandIns(t *testing.T) {
	net := ir.New([]ir.Input{{Name: "c", Categories: []string{"red", "blue"}, StandIn: new(2.0)}, {Name: "x", StandIn: new(7.0)}})
	for code := range 3 {
		net.Define("", ir.Indicator{Input: 0, Code: code})
	}
	for _, c := range []struct{ value, other, red, blue float64 }{
		{0, 1, 0, 0}, {1, 0, 1, 0}, {2, 0, 0, 1}, {3, 1, 0, 0}, {-1, 1, 0, 0}, {1.5, 1, 0, 0}, {nan, 0, 0, 1},
	} {
		sources, valid := net.Sources([]float64{c.value, nan})
		require.True(t, valid)
		assert.Equal(t, []float64{7, c.other, c.red, c.blue}, sources[1:], c.value)
	}
}

func TestSynapses(t *testing.T) {
	sloped := ir.Within(x, 0, 10)
	sloped.LoSlope, sloped.HiSlope = 3, 0.5
	for _, c := range []struct {
		synapse  ir.Synapse
		at, want float64
	}{
		{ir.AtLeast(x, 2), 5, 3}, {ir.AtMost(x, 2), 5, -3},
		{ir.Within(x, 0, 10), 3, 3}, {ir.Within(x, 0, 10), 12, -2},
		{sloped, 1, 3}, {sloped, 3, 3.5}, {sloped, -1, -3},
	} {
		assert.Equal(t, c.want, c.synapse.Value(c.at), "%+v", c)
	}
}

func TestBlocks(t *testing.T) {
	sources := []float64{1, 5, 0}
	block := all(ir.AtLeast(x, 0), ir.AtLeast(y, 0))
	block.Blocks = []ir.Block{inhibitory(all(ir.Within(z, 2, 3)))} // worth 2
	assert.Equal(t, 1.0, block.Value(sources))
	block.Inhibitory = true
	assert.Equal(t, -1.0, block.Value(sources))
	block.Join = ir.Max
	assert.Equal(t, -5.0, block.Value(sources))
	block.Inhibitory, block.Synapses = false, block.Synapses[:1]
	assert.Equal(t, 2.0, block.Value(sources))
}

func TestTheAnswer(t *testing.T) {
	net := xyz()
	net.Neurons = []ir.Neuron{neuron("a", all(ir.AtLeast(x, 0))), neuron("b", all(ir.AtLeast(y, 0)))}
	answer := func(row ...float64) string {
		class, scores := net.Evaluate(row)
		assert.Equal(t, row[:2], scores, "rules leave the scores alone")
		return net.Classes()[class]
	}
	assert.Equal(t, "b", answer(1, 2, 0), "the largest wins")
	assert.Equal(t, "a", answer(2, 2, 0), "the first wins a tie")
	assert.Equal(t, "b", answer(-2, -1, 0), "the largest wins though none fires")

	net.Otherwise = new("none")
	assert.Equal(t, "none", answer(-2, -1, 0))
	assert.Equal(t, "b", answer(-2, 0, 0), "0 fires")

	net.Rules = []ir.Rule{{Class: 2, Block: all(ir.AtLeast(z, 9))}, {Class: 0, Block: all(ir.AtLeast(z, 5))}}
	assert.Equal(t, "b", answer(1, 2, 4))
	assert.Equal(t, "a", answer(1, 2, 5), "a rule holds at 0")
	assert.Equal(t, "none", answer(1, 2, 9), "the first rule that holds decides")
}

func TestInvalidRows(t *testing.T) {
	net := xyz()
	net.Inputs[y].StandIn = new(0.0)
	net.Neurons = []ir.Neuron{neuron("a", all(ir.AtLeast(x, 0)))}
	net.Rules = []ir.Rule{{Block: all(ir.AtLeast(x, 0))}}
	for _, row := range [][]float64{{0, 0, nan}, {0, inf, 0}, {0, 0, -inf}, {math.Nextafter(1e100, inf), 0, 0}} {
		class, scores := net.Evaluate(row)
		assert.Equal(t, ir.Invalid, class, row)
		assert.True(t, math.IsNaN(scores[0]), row)
	}
	class, _ := net.Evaluate([]float64{1e100, nan, -1e100})
	assert.Equal(t, 0, class)
}
