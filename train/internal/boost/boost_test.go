package boost

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
)

// A recipe makes up rows. Its inputs are numbers, or have as many categories as it says.
type recipe struct {
	categories []int
	classes    int
	row        func(rng *rand.Rand) (values []float64, label int)
}

func (r recipe) table(rows int, seed uint64) *dataset.Table {
	table := &dataset.Table{}
	for i, count := range r.categories {
		in := ir.Input{Name: fmt.Sprint("x", i), StandIn: new(0.0)}
		for code := range count {
			in.Categories = append(in.Categories, fmt.Sprint("v", code))
		}
		table.Inputs = append(table.Inputs, in)
	}
	for class := range max(r.classes, 2) {
		table.Classes = append(table.Classes, fmt.Sprint("c", class))
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	for range rows {
		values, label := r.row(rng)
		table.Values, table.Labels = append(table.Values, values...), append(table.Labels, int32(label))
	}
	return table
}

func fiveFolds(rows int) [][]int32 {
	folds := make([][]int32, 5)
	for r := range int32(rows) {
		folds[r%5] = append(folds[r%5], r)
	}
	return folds
}

func netOf(t *testing.T, m *Model, table *dataset.Table) *ir.Net {
	t.Helper()
	net := ir.New(table.Inputs)
	net.Neurons = m.Neurons(net, net.Define, m.Points)
	require.NoError(t, net.Verify())
	return net
}

func accuracy(net *ir.Net, table *dataset.Table) float64 {
	right := 0
	for r, label := range table.Labels {
		if class, _ := net.Evaluate(table.Row(r)); class == int(label) {
			right++
		}
	}
	return 100 * float64(right) / float64(table.Len())
}

func is(b bool) int {
	if b {
		return 1
	}
	return 0
}

// coin comes up 1 with this logit.
func coin(rng *rand.Rand, logit float64) int { return is(rng.Float64() < 1/(1+math.Exp(-logit))) }

// loans has a number, a number with gaps, a category with gaps, and noise.
var loans = recipe{categories: []int{0, 0, 5, 0}, row: func(rng *rand.Rand) ([]float64, int) {
	age, income, job := float64(18+rng.IntN(50)), math.Round(100*rng.ExpFloat64()), float64(rng.IntN(6))
	logit := (age-40)/15 + min(income, 200)/50 - 2 + float64(2*is(job == 2 && age < 30))
	if rng.IntN(10) == 0 {
		income, logit = math.NaN(), logit-2
	}
	if rng.IntN(10) == 0 {
		job, logit = math.NaN(), logit+1
	}
	return []float64{age, income, job, rng.Float64()}, coin(rng, logit)
}}

func TestTheNetGivesTheModelsScores(t *testing.T) {
	table, fresh := loans.table(1500, 1), loans.table(500, 2)
	m, err := Train(t.Context(), table, Options{Folds: fiveFolds(table.Len())})
	require.NoError(t, err)
	net := ir.New(table.Inputs)
	net.Neurons = m.Neurons(net, net.Define, 1e6)
	want := m.scores(fresh, upTo[int32](fresh.Len()))
	for r := range fresh.Len() {
		_, scores := net.Evaluate(fresh.Row(r))
		require.InDelta(t, want[1][r], scores[1]/1e6, 1e-3)
	}
	assert.Greater(t, accuracy(net, fresh), 72.0)
	assert.Len(t, m.HeldRows, table.Len())
	assert.Len(t, m.HeldLogits[0], 2*table.Len())
}

func TestTheModelDoesNotDependOnTheCores(t *testing.T) {
	table := loans.table(400, 1)
	var nets []*ir.Net
	for _, cores := range []int{1, 5} {
		before := runtime.GOMAXPROCS(cores)
		m, err := Train(t.Context(), table, Options{Folds: fiveFolds(table.Len())})
		runtime.GOMAXPROCS(before)
		require.NoError(t, err)
		nets = append(nets, netOf(t, m, table))
	}
	assert.Equal(t, nets[0], nets[1])
}

func TestTrainingStopsAtAnyStage(t *testing.T) {
	table := loans.table(300, 1)
	for _, at := range []float64{0, 0.3, 0.69, 0.701} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Train(ctx, table, Options{Folds: fiveFolds(table.Len()), Progress: func(done float64) {
			if done >= at {
				cancel()
			}
		}})
		cancel()
		assert.ErrorIs(t, err, context.Canceled, "at %v", at)
	}
}

func TestBounds(t *testing.T) {
	table := loans.table(600, 1)
	folds := fiveFolds(table.Len())
	m, err := Train(t.Context(), table, Options{Folds: folds, MaxDendrites: 5})
	require.NoError(t, err)
	assert.Equal(t, 5, m.Dendrites())

	m, err = Train(t.Context(), table, Options{Folds: folds[:1], Fits: func(m *Model) bool { return m.Dendrites() <= 3 }})
	require.NoError(t, err)
	assert.Equal(t, 3, m.Dendrites())
	assert.Equal(t, folds[0], m.HeldRows)

	_, err = Train(t.Context(), table, Options{Fits: func(*Model) bool { return false }})
	assert.ErrorIs(t, err, ErrTooLarge)
}

func TestTablesWithNothingToLearn(t *testing.T) {
	constant := recipe{categories: []int{0, 3}, row: func(rng *rand.Rand) ([]float64, int) {
		return []float64{7, 1}, is(rng.IntN(4) == 0)
	}}
	for _, rows := range []int{2, 3, 200} {
		table := constant.table(rows, 1)
		m, err := Train(t.Context(), table, Options{Folds: fiveFolds(rows)})
		require.NoError(t, err)
		assert.Zero(t, netOf(t, m, table).Size().Dendrites)
	}
}
