package train_test

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/lsnnc/lsnnc/train"
)

var published = train.PublishedMethods()

// newTable returns a table without rows, with numeric inputs x1, x2, ….
func newTable(inputs int, classes ...string) *dataset.Table {
	table := &dataset.Table{Classes: classes}
	for i := range inputs {
		table.Inputs = append(table.Inputs, ir.Input{Name: fmt.Sprint("x", i+1)})
	}
	return table
}

func add(table *dataset.Table, label int, row ...float64) *dataset.Table {
	table.Values, table.Labels = append(table.Values, row...), append(table.Labels, int32(label))
	return table
}

func parity(n int) *dataset.Table {
	table := newTable(n, "even", "odd")
	for pattern := range uint(1) << n {
		row := make([]float64, n)
		for i := range row {
			row[i] = float64(pattern >> (n - 1 - i) & 1)
		}
		add(table, bits.OnesCount(pattern)%2, row...)
	}
	return table
}

// noise returns rows of the given values with random labels, and no two rows equal.
func noise(random *rand.Rand, rows, inputs int, value func() float64) *dataset.Table {
	table := newTable(inputs, "a", "b", "c")
	seen := map[string]bool{}
	for range rows {
		row := make([]float64, inputs)
		for i := range row {
			row[i] = value() + 0 // not -0, which prints differently
		}
		if key := fmt.Sprint(row); !seen[key] {
			seen[key] = true
			label := table.Len()
			if label >= 3 {
				label = random.IntN(3)
			}
			add(table, label, row...)
		}
	}
	return table
}

// bands returns two classes that take turns in parallel bands at 30°, each 20 long and 1 wide.
func bands(random *rand.Rand, rows, count int, gap float64) *dataset.Table {
	table := newTable(2, "a", "b")
	sin, cos := math.Sincos(math.Pi / 6)
	for r := range rows {
		along, across := 20*random.Float64(), float64(r%count)*(1+gap)+random.Float64()
		add(table, r%count%2, cos*along-sin*across, sin*along+cos*across)
	}
	return table
}

func mustTrain(t testing.TB, table *dataset.Table, options train.Options) *train.Result {
	t.Helper()
	result, err := train.Train(t.Context(), table, options)
	require.NoError(t, err, "%+v", options)
	return result
}

// accuracy is the share of rows that get their own label.
func accuracy(t testing.TB, net *ir.Net, table *dataset.Table) float64 {
	t.Helper()
	fast, err := runtime.New(net)
	require.NoError(t, err)
	classes, hits := fast.Classes(), 0
	for r, label := range table.Labels {
		if classes[fast.Classify(table.Row(r))] == table.Classes[label] {
			hits++
		}
	}
	return float64(hits) / float64(table.Len())
}

// firing returns the classes whose neurons fire for a row, by the reference evaluator.
func firing(net *ir.Net, row []float64) (classes []string) {
	_, scores := net.Evaluate(row)
	for j, score := range scores {
		if score >= 0 {
			classes = append(classes, net.Neurons[j].Name)
		}
	}
	return classes
}
