package prune_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/shareddata"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/prune"
	"github.com/lsnnc/lsnnc/train"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func load(t testing.TB, path string) *dataset.Table {
	table, _, err := dataset.Load(path, dataset.Options{})
	require.NoError(t, err)
	return table
}

func trained(t testing.TB, table *dataset.Table, options train.Options) *ir.Net {
	result, err := train.Train(context.Background(), table, options)
	require.NoError(t, err)
	return result.Net
}

// fold splits off the rows whose index is k modulo 5.
func fold(table *dataset.Table, k int) (training, heldOut *dataset.Table) {
	var in, out []int
	for i := range table.Len() {
		if i%5 == k {
			out = append(out, i)
		} else {
			in = append(in, i)
		}
	}
	return table.Select(in), table.Select(out)
}

func TestTrainedParityBecomesEquation12(t *testing.T) {
	options := train.Options{Method: train.Eliminate, Positive: "odd", Alpha: new(0.0)}
	net := trained(t, load(t, "../../examples/parity.csv"), options)
	require.Equal(t, 14, net.Size().Synapses)
	for _, keep := range []prune.Keep{prune.Answers, prune.Firing} {
		pruned := run(t, net, prune.Options{Keep: keep})
		assert.Equal(t, ir.Size{Inputs: 3, Neurons: 1, Dendrites: 1, Synapses: 4, Sites: 3}, pruned.Size())
	}
}

func TestNetsOfEveryTrainer(t *testing.T) {
	table := load(t, "../../examples/iris/iris.csv")
	rows := slices.Collect(slices.Chunk(table.Values, len(table.Inputs)))
	// Decimal rows can lie within rounding of a face. Rows that are moved off their grid do not.
	var moved [][]float64
	for i, row := range slices.Repeat(rows, 5) {
		row = slices.Clone(row)
		for j := range row {
			row[j] += math.Sin(float64(4*i+j)) * float64(i) / 300
		}
		moved = append(moved, row)
	}
	for _, method := range train.Methods() {
		for _, reject := range []bool{false, true} {
			net := trained(t, table, train.Options{Method: method, Reject: reject, Scale: reject && slices.Contains(train.PublishedMethods(), method)})
			for _, keep := range []prune.Keep{prune.Answers, prune.Firing} {
				name := fmt.Sprint(method, ", reject ", reject, ", mode ", keep)
				mustKeep(t, net, prune.Options{Keep: keep}, moved, name)
				mustKeep(t, net, prune.Options{Keep: keep, Rows: table.Values}, rows, name)
			}
		}
	}
}

func TestUnknownStaysFarFromTheData(t *testing.T) {
	table := load(t, "../../examples/iris/iris.csv")
	for _, method := range train.Methods() {
		net := trained(t, table, train.Options{Method: method, Reject: true, Scale: method == train.Merge})
		pruned := run(t, net, prune.Options{Rows: table.Values})
		for k := range 80 { // each input far too large, far too small, or as it should be
			row := slices.Clone(table.Row(k))
			for i, digits := 0, k+1; i < len(row); i, digits = i+1, digits/3 {
				row[i] += float64([]int{0, 50, -50}[digits%3])
			}
			class, _ := pruned.Evaluate(row)
			require.Equal(t, "unknown", pruned.Classes()[class], "%s, row %v", method, row)
		}
	}
}

func accuracy(net *ir.Net, table *dataset.Table) float64 {
	classes, right := net.Classes(), 0
	for i, label := range table.Labels {
		if class, _ := net.Evaluate(table.Row(i)); classes[class] == table.Classes[label] {
			right++
		}
	}
	return 100 * float64(right) / float64(table.Len())
}

// A study holds the means over five folds of nets from elimination, before and after pruning on their rows.
type study struct{ synapses, accuracy [2]float64 }

func studyOf(t testing.TB, set string) (s study) {
	table := load(t, shareddata.Path(t, "data/"+set+".csv"))
	for k := range 5 {
		training, heldOut := fold(table, k)
		net := trained(t, training, train.Options{Method: train.Eliminate})
		for i, net := range []*ir.Net{net, run(t, net, prune.Options{Rows: training.Values})} {
			s.synapses[i] += float64(net.Size().Synapses) / 5
			s.accuracy[i] += accuracy(net, heldOut) / 5
		}
	}
	return s
}

func TestPruningOnRowsCarriesOverToUnseenRows(t *testing.T) {
	s := studyOf(t, "glass")
	assert.Greater(t, s.synapses[0]/s.synapses[1], 100.0)
	assert.Greater(t, s.accuracy[1], s.accuracy[0]-2)
}

func BenchmarkHeldOut(b *testing.B) {
	for _, set := range []string{"iris", "glass", "vowel", "phoneme"} {
		b.Run(set, func(b *testing.B) {
			var s study
			for b.Loop() {
				s = studyOf(b, set)
			}
			for i, when := range []string{"before", "after"} {
				b.ReportMetric(s.synapses[i], "synapses-"+when)
				b.ReportMetric(s.accuracy[i], "%-"+when)
			}
		})
	}
}

func BenchmarkVowel(b *testing.B) {
	table := load(b, shareddata.Path(b, "data/vowel.csv"))
	net := trained(b, table, train.Options{Method: train.Eliminate})
	measure := func(name string, pruned func() *ir.Net) {
		b.Run(name, func(b *testing.B) {
			var after *ir.Net
			for b.Loop() {
				after = pruned()
			}
			b.ReportMetric(float64(net.Size().Synapses), "synapses-before")
			b.ReportMetric(float64(after.Size().Synapses), "synapses-after")
		})
	}
	measure("exact", func() *ir.Net { return prune.Exact(net) })
	measure("answers", func() *ir.Net { return run(b, net, prune.Options{}) })
	measure("firing", func() *ir.Net { return run(b, net, prune.Options{Keep: prune.Firing}) })
	measure("data", func() *ir.Net { return run(b, net, prune.Options{Rows: table.Values}) })
}
