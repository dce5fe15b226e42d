package boost

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/ir"
)

func numbers(count int) []int { return make([]int, count) }

// effectOf is a number between -2 and 2 that a category keeps.
func effectOf(code int) float64 { return 4*rand.New(rand.NewPCG(uint64(code), 7)).Float64() - 2 }

func TestKindsOfColumn(t *testing.T) {
	for name, kind := range map[string]struct {
		recipe
		rows     int
		accuracy float64 // some points below the best possible
		most     int     // dendrites
	}{
		"a lump at a sentinel": {recipe{categories: numbers(2), row: func(rng *rand.Rand) ([]float64, int) {
			if x := 5000 + rng.Float64(); rng.IntN(5) > 0 {
				return []float64{x, rng.Float64()}, is(x > 5000.3)
			}
			return []float64{-1, rng.Float64()}, is(rng.IntN(5) < 3)
		}}, 1000, 89, 20},
		"far-apart clusters": {recipe{categories: numbers(1), row: func(rng *rand.Rand) ([]float64, int) {
			far, offset := rng.IntN(2), rng.Float64()
			return []float64{1e6*float64(far) + offset/100}, far ^ is(offset > 0.4)
		}}, 600, 98, 12},
		"a cycle": {recipe{categories: numbers(1), row: func(rng *rand.Rand) ([]float64, int) {
			day := 70 * rng.Float64()
			return []float64{day}, is(math.Mod(day, 7) >= 5)
		}}, 1000, 96, 60},
		"extreme tails": {recipe{categories: numbers(1), row: func(rng *rand.Rand) ([]float64, int) {
			power := 10 * rng.NormFloat64()
			return []float64{math.Pow(10, power)}, is(power > -12 && power < 3)
		}}, 500, 98, 12},
		"nearly equal inputs": {recipe{categories: numbers(3), row: func(rng *rand.Rand) ([]float64, int) {
			start, length := 1e9+1e7*rng.Float64(), 600*rng.Float64()
			return []float64{rng.Float64(), start + length, start}, is(length > 200)
		}}, 600, 98, 12},
		"a telling gap": {recipe{categories: numbers(2), row: func(rng *rand.Rand) ([]float64, int) {
			if rng.IntN(3) == 0 {
				return []float64{math.NaN(), rng.Float64()}, coin(rng, 2.5)
			}
			return []float64{float64(rng.IntN(2)), rng.Float64()}, coin(rng, -2.5)
		}}, 800, 90, 4},
		"inputs that matter only together": {recipe{categories: numbers(3), row: func(rng *rand.Rand) ([]float64, int) {
			x, y := rng.IntN(4), rng.IntN(4)
			return []float64{float64(x), float64(y), rng.Float64()}, (x + y) % 2
		}}, 800, 99, 60},
		"more classes than bins": {recipe{categories: numbers(1), classes: 270, row: func(rng *rand.Rand) ([]float64, int) {
			class := rng.IntN(270)
			return []float64{float64(class)}, class
		}}, 2500, 96, 2200},
		"many categories": {recipe{categories: []int{700, 700}, row: func(rng *rand.Rand) ([]float64, int) {
			code := 1 + rng.IntN(700)
			return []float64{float64(code), float64(1 + rng.IntN(700))}, coin(rng, effectOf(code))
		}}, 7000, 67, 20},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			table := kind.table(kind.rows, 1)
			m, err := Train(t.Context(), table, Options{Folds: fiveFolds(table.Len())})
			require.NoError(t, err)
			assert.GreaterOrEqual(t, accuracy(netOf(t, m, table), kind.table(1000, 2)), kind.accuracy)
			assert.LessOrEqual(t, m.Dendrites(), kind.most)
		})
	}
}

func TestNoiseInRareCategoriesIsNotLearned(t *testing.T) {
	noise := recipe{categories: []int{0, 2000}, row: func(rng *rand.Rand) ([]float64, int) {
		x := rng.NormFloat64()
		return []float64{x, float64(1 + rng.IntN(2000))}, coin(rng, 2*x)
	}}
	table := noise.table(3000, 1)
	m, err := Train(t.Context(), table, Options{Folds: fiveFolds(table.Len())})
	require.NoError(t, err)
	net := netOf(t, m, table)
	require.Positive(t, net.Size().Synapses)
	net.EachSynapse(func(s *ir.Synapse) { assert.Equal(t, ir.Ref(0), s.Source) })
}

func TestWeightsCountAsRows(t *testing.T) {
	even := recipe{categories: numbers(1), row: func(rng *rand.Rand) ([]float64, int) { return []float64{1}, rng.IntN(2) }}
	table := even.table(2000, 1)
	for _, label := range table.Labels {
		table.Weights = append(table.Weights, []float64{1e-9, 4e-9}[label])
	}
	m, err := Train(t.Context(), table, Options{Folds: fiveFolds(table.Len())})
	require.NoError(t, err)
	assert.InDelta(t, math.Log(4), m.scores(table, []int32{0})[1][0], 0.15)
}

func TestMonotoneHoldsAgainstTheData(t *testing.T) {
	wavy := recipe{categories: numbers(2), classes: 3, row: func(rng *rand.Rand) ([]float64, int) {
		x, y := 10*rng.Float64(), 10*rng.Float64()
		if coin(rng, x/2-y/2+2*math.Sin(2*x)) == 1 {
			return []float64{x, y}, 1
		}
		return []float64{x, y}, 2 * coin(rng, x-y)
	}}
	table := wavy.table(1500, 1)
	m, err := Train(t.Context(), table, Options{Folds: fiveFolds(table.Len()), Monotone: []Monotone{{Class: 1, Input: 0}, {Class: 1, Input: 1, Falls: true}}})
	require.NoError(t, err)
	net := netOf(t, m, table)
	leads := func(x, y float64) [2]float64 {
		_, scores := net.Evaluate([]float64{x, y})
		return [2]float64{scores[1] - scores[0], scores[1] - scores[2]}
	}
	const step = 0.125
	for x := 0.0; x < 10; x += step {
		for y := 0.0; y < 10; y += step {
			for other, lead := range leads(x, y) {
				require.GreaterOrEqual(t, leads(x+step, y)[other], lead)
				require.LessOrEqual(t, leads(x, y+step)[other], lead)
			}
		}
	}
	assert.Greater(t, leads(9, 1)[0], leads(1, 9)[0]+2*m.Points)
}

func TestThinnedRowsKeepTheirFolds(t *testing.T) {
	table := loans.table(1000, 1)
	d, err := newData(t.Context(), table, table.Labels, 2, 0)
	require.NoError(t, err)
	thin, folds := d.thinned(300, fiveFolds(d.len()), 0)
	require.Equal(t, 300, thin.len())
	for k, fold := range folds {
		for _, r := range fold {
			origin := thin.origin[r]
			assert.EqualValues(t, k, origin%5)
			assert.Equal(t, d.labels[origin], thin.labels[r])
			assert.Equal(t, d.columns[0].bin[origin], thin.columns[0].bin[r])
		}
	}
}

func TestASampleKeepsARareClassAndItsShare(t *testing.T) {
	d := &data{classes: 2, labels: make([]int32, 10_000), weights: filled[float32](10_000, 1)}
	for r := 0; r < d.len(); r += 500 {
		d.labels[r] = 1
	}
	rows, weights := d.evenClasses(1000)
	var counts, totals [2]float64
	for i, r := range rows {
		counts[d.labels[r]]++
		totals[d.labels[r]] += float64(weights[i])
	}
	assert.Equal(t, 20.0, counts[1])
	assert.InDelta(t, 0.002, totals[1]/(totals[0]+totals[1]), 1e-6)
}
