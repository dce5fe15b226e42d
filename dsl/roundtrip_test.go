package dsl_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
)

func parse(t testing.TB, text string) *ir.Net {
	t.Helper()
	net, err := dsl.Parse("net.lnn", []byte(text))
	require.NoError(t, err)
	return net
}

func format(t testing.TB, text string) string {
	t.Helper()
	formatted, err := dsl.Format("net.lnn", []byte(text))
	require.NoError(t, err)
	return string(formatted)
}

// requireSameAnswers compares two nets on rows that probe the first.
func requireSameAnswers(t testing.TB, want, got *ir.Net) {
	t.Helper()
	require.Equal(t, want.Classes(), got.Classes())
	for _, row := range netgen.Rows(1, want, 30) {
		wantClass, wantScores := want.Evaluate(row)
		gotClass, gotScores := got.Evaluate(row)
		require.Equal(t, wantClass, gotClass)
		for j, score := range wantScores {
			if score != gotScores[j] && !(math.IsNaN(score) && math.IsNaN(gotScores[j])) {
				require.Failf(t, "scores differ", "row %v: %v and %v", row, wantScores, gotScores)
			}
		}
	}
}

func requireRoundTrip(t testing.TB, net *ir.Net) {
	t.Helper()
	require.NoError(t, net.Verify())
	text := string(dsl.Print(net))
	read := parse(t, text)
	requireSameAnswers(t, net, read)
	require.Equal(t, net.Inputs, read.Inputs)
	require.Equal(t, net.Size(), read.Size())
	require.Equal(t, net.Table, read.Table)
	require.Equal(t, net.Provenance, read.Provenance)
	require.Equal(t, net.Sentinels, read.Sentinels)
	require.Equal(t, net.MaxMissing, read.MaxMissing)
	require.Equal(t, net.Softmax, read.Softmax)
	require.Equal(t, net.Membership, read.Membership)
	require.Equal(t, net.Memory, read.Memory)
	for j := range net.Neurons {
		require.Equal(t, net.Neurons[j].Recall, read.Neurons[j].Recall)
	}
	require.Equal(t, text, string(dsl.Print(read)))
	require.Equal(t, text, format(t, text))
}

func TestRandomNetsRoundTrip(t *testing.T) {
	for seed := range uint64(60) {
		requireRoundTrip(t, netgen.Net(seed))
		requireRoundTrip(t, netgen.SumNet(seed))
	}
}

func TestAnyNameRoundTrips(t *testing.T) {
	names := []string{
		"", " ", "a\nb", "a\r\nb", "\xff\xfe", "\x00", `"`, `\`, "#", "{", ")", "E1", "E", "e5", "1st", "1", "-", "a-b", "x[0]", "\uFEFF",
		"名前", "é", "e\u0301", "in", "inf", "any", "input", "rule", "weight", "bytes", "d1", "curve", "slope", "recall", "missing",
		"spread", "as", "at", "offset", "membership", "classes", "output", "table", "sum", "base", "adds", "not", "is", "or", "range", "outcomes", "neurons", "trained",
		strings.Repeat("long", 300),
	}
	for _, name := range names {
		for role := range 4 {
			named := func(r int, otherwise string) string {
				if r == role {
					return name
				}
				return otherwise
			}
			net := ir.New([]ir.Input{
				{Name: named(0, "first"), StandIn: new(-1.0), Spread: 2},
				{Name: named(1, "kind"), Categories: []string{name}, StandIn: new(1.0)},
				{Name: ir.ElementName(named(2, "array"), 0)},
			})
			net.Arrays = []ir.Array{{Name: named(2, "array"), First: 2, Len: 1}}
			vector := net.Define(named(3, "vector"), ir.Vector{Entries: []ir.Ref{0, 2}, Bytes: true})
			indicator := net.Define("", ir.Indicator{Input: 1, Code: 1})
			sum := net.Define("", ir.Linear{Terms: []ir.Term{{Coefficient: -1, Source: 0}, {Coefficient: 2, Source: indicator}}})
			dendrite := ir.Block{Name: name, Synapses: []ir.Synapse{
				ir.AtLeast(0, -1), ir.Within(2, 0, 1), ir.AtMost(indicator, 1), ir.AtMost(sum, 1),
				ir.AtMost(net.Define("", ir.Signed{Index: 2, Vector: vector}), 1),
			}}
			net.Neurons = []ir.Neuron{{Block: ir.Block{Name: name, Blocks: []ir.Block{dendrite}}, Recall: []float64{1}}}
			net.Memory = &ir.Memory{Outputs: []string{name}}
			net.Softmax = &ir.Softmax{Scale: 1, Offsets: []float64{-2}}
			net.Table = &ir.Table{Label: ir.Column{Name: name}, Missing: []string{name}}
			requireRoundTrip(t, net)
		}
	}
}

func oneSynapse(net *ir.Net, s ir.Synapse) *ir.Net {
	net.Neurons = []ir.Neuron{{Block: ir.Block{Name: "a", Blocks: []ir.Block{{Synapses: []ir.Synapse{s}}}}}}
	return net
}

func TestNumbersRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	numbers := []float64{0, math.Copysign(0, -1), 5e-324, 1e-5, 1e15, 1e21, 999999999, 1e9, -1 << 31, 0.1, 1e300}
	for len(numbers) < 500 {
		numbers = append(numbers, math.Ldexp(random.NormFloat64(), random.IntN(200)-100))
	}
	for _, x := range numbers {
		text := dsl.Print(oneSynapse(ir.New([]ir.Input{{Name: "x"}}), ir.AtLeast(0, x)))
		require.Equal(t, math.Float64bits(x), math.Float64bits(parse(t, string(text)).Neurons[0].Blocks[0].Synapses[0].Lo))
	}
}

func TestDeepSharedSourcesGetNames(t *testing.T) {
	net := ir.New([]ir.Input{{Name: "s4"}})
	var last ir.Ref
	for range 100 {
		vector := net.Define("", ir.Vector{Entries: []ir.Ref{last, last}})
		last = net.Define("", ir.Metric{Norm: ir.DInf, Vector: vector, Point: []ir.Interval{{}, {Lo: 1, Hi: 1}}})
	}
	requireRoundTrip(t, oneSynapse(net, ir.AtMost(last, 1)))
}

func TestCommentsStayComments(t *testing.T) {
	net := netgen.Net(1)
	require.Equal(t, dsl.Print(net), dsl.Print(parse(t, string(dsl.Print(net, "a\nrule b {", "c\rd \xff", "")))))
}
