package train_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

// A shape fills a row, which starts uniform from 0 to 1, and returns its class.
type shape func(random *rand.Rand, x []float64) int

func (s shape) table(seed uint64, rows, inputs, classes int) *dataset.Table {
	table, random := newTable(inputs, numbers(classes)...), rand.New(rand.NewPCG(seed, 0))
	for range rows {
		x := make([]float64, inputs)
		for i := range x {
			x[i] = random.Float64()
		}
		label := s(random, x)
		add(table, label, x...)
	}
	return table
}

func numbers(count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	return names
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// lump replaces a quarter of the first input by one value, and leaves those rows to the second.
func lump(at, offset float64) shape {
	return func(random *rand.Rand, x []float64) int {
		if random.IntN(4) == 0 {
			x[0] = at
			return one(x[1] > 0.5)
		}
		x[0] += offset
		return one(x[0] > offset+0.4)
	}
}

// Package boost has such tests of its own.
func TestAnyShapeOfColumnIsLearned(t *testing.T) {
	for name, c := range map[string]struct {
		method        train.Method
		rows, classes int
		least         float64
		shape         shape
	}{
		"a sentinel":       {train.Metric, 700, 2, 0.95, lump(-9999, 0)},
		"zero for unknown": {train.Fit, 700, 2, 0.95, lump(0, 52_000)},
		"distant clusters": {train.Metric, 700, 2, 0.96, func(random *rand.Rand, x []float64) int {
			class := one(x[0] > 0.5)
			x[0] = float64(37*random.IntN(4)) + x[0]/1000
			return class
		}},
		"nearly equal inputs": {train.Metric, 700, 2, 0.96, func(_ *rand.Rand, x []float64) int {
			class := one(x[1] > 0.6)
			x[0] = math.Round(1.6e9 + 5e7*x[0])
			x[1] = x[0] + math.Round(900*x[1])
			if x[2] < 0.1 {
				x[1], class = 0, 0 // unknown
			}
			return class
		}},
		"extreme tails": {train.Metric, 700, 2, 0.96, func(random *rand.Rand, x []float64) int {
			normal := random.NormFloat64()
			x[0] = math.Exp(10 * normal)
			return one(normal > -0.8 && normal < 0.3)
		}},
		"telling gaps": {train.Metric, 700, 2, 0.99, func(random *rand.Rand, x []float64) int {
			if x[0] = math.Round(x[0]); random.IntN(3) == 0 {
				x[0] = math.NaN()
			}
			return one(math.IsNaN(x[0]))
		}},
		"a cycle": {train.Metric, 2000, 2, 0.93, func(_ *rand.Rand, x []float64) int {
			x[0] *= 7 * 12
			return one(math.Mod(x[0], 7) >= 5)
		}},
		"a checkerboard": {train.Metric, 1200, 2, 0.93, func(_ *rand.Rand, x []float64) int { return (int(4*x[0]) + int(4*x[1])) % 2 }},
		"more classes than a byte holds": {train.Metric, 3000, 300, 0.85, func(_ *rand.Rand, x []float64) int {
			x[1], x[2] = 0, 0
			return int(300 * x[0])
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			training, held := c.shape.table(1, c.rows, 3, c.classes), c.shape.table(2, 2000, 3, c.classes)
			result := mustTrain(t, training, train.Options{Method: c.method})
			measured := accuracy(t, result.Net, held)
			assert.Greater(t, measured, c.least)
			assert.InDelta(t, measured, result.HeldOut.Net.Accuracy, 0.05)
		})
	}
}

// Of 300 categories in each of four inputs, only those of the first matter.
func TestManyCategories(t *testing.T) {
	merchants := shape(func(random *rand.Rand, x []float64) int {
		for i := range x {
			x[i] = float64(1 + random.IntN(300))
		}
		return one((int(x[0])%3 == 0) != (random.IntN(20) == 0))
	})
	training, held := merchants.table(1, 3000, 4, 2), merchants.table(2, 2000, 4, 2)
	for i := range training.Inputs {
		training.Inputs[i].Categories = numbers(300)
	}
	net := mustTrain(t, training, train.Options{}).Net
	assert.Greater(t, accuracy(t, net, held), 0.92)
	assert.Len(t, net.Inputs[3].Categories, 300)
	assert.Less(t, net.Size().Dendrites, 100)
}

func TestPublishedMethodsRefuseWhatTheyCannotHold(t *testing.T) {
	table := newTable(1, "a", "b")
	table.Inputs[0].Categories = numbers(ir.MaxCategories)
	for r := range 2000 {
		add(table, r%2, float64(r))
	}
	assert.ErrorContains(t, train.Check(table, train.Options{Method: train.Merge}), "gives each category a column, which for 2000 rows would take 3.1 GB")
	assert.NoError(t, train.Check(table, train.Options{}))

	table = newTable(1, numbers(3200)...)
	table.Inputs[0].Categories = numbers(3200)
	for r := range 3200 {
		add(table, r, float64(1+r))
	}
	_, err := train.Train(t.Context(), table, train.Options{Method: train.Hyperbox, Progress: func(float64) { t.Error("training started") }})
	assert.ErrorContains(t, err, "over 10 million synapses")
}

// The inputs that happen to fit a few rows must not be chosen with the held-out rows' help.
func TestThousandsOfInputsOfNoiseDrawAWarning(t *testing.T) {
	row := 0
	coin := shape(func(*rand.Rand, []float64) int { row++; return row % 2 })
	assert.Contains(t, mustTrain(t, coin.table(1, 20, 2000, 2), train.Options{Method: train.Metric}).Warnings[0], "no better than")
}
