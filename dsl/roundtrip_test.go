package dsl_test

import (
	"math"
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
	for seed := range uint64(200) {
		requireRoundTrip(t, netgen.Net(seed))
	}
}
