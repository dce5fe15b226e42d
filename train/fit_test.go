package train_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/lsnnc/lsnnc/train"
)

var kinds = []train.Method{train.Boost, train.Metric}

// risk has about a quarter of its rows in class 1, with a known probability.
var risk shape = func(random *rand.Rand, x []float64) int { return one(random.Float64() < chanceOfRisk(x)) }

func chanceOfRisk(x []float64) float64 { return 1 / (1 + math.Exp(5-7*x[0])) }

func probabilityOf1(t *testing.T, definition *ir.Net) func(x []float64) float64 {
	net, err := runtime.New(definition)
	require.NoError(t, err)
	return func(x []float64) float64 {
		p := make([]float64, net.NumNeurons())
		net.Probabilities(x, p)
		return p[1]
	}
}

func TestFitTakesTheKindThatSuitsTheTable(t *testing.T) {
	t.Parallel()
	slanted := shape(func(_ *rand.Rand, x []float64) int { return one(x[0]+x[1]-x[2]+x[3]-x[4]+x[5] > 1) })
	assert.Equal(t, []train.Method{train.Metric}, mustTrain(t, slanted.table(1, 1000, 6, 2), train.Options{}).Methods)

	steps := shape(func(random *rand.Rand, x []float64) int {
		points := -12.0
		for _, v := range x {
			points += float64(4 * one(v > 0.25 && v < 0.75))
		}
		return one(random.Float64() < 1/(1+math.Exp(-points)))
	})
	assert.Contains(t, mustTrain(t, steps.table(1, 1500, 6, 2), train.Options{}).Methods, train.Boost)
}

func TestClassWeightsMoveAnswersAndNotProbabilities(t *testing.T) {
	t.Parallel()
	training, held := risk.table(1, 2000, 2, 2), risk.table(2, 1000, 2, 2)
	for _, method := range kinds {
		net := mustTrain(t, training, train.Options{Method: method, ClassWeight: train.ClassWeight{ByClass: map[string]float64{"1": 6}}}).Net
		probability, miss, agreed := probabilityOf1(t, net), 0.0, 0
		for r := range held.Len() {
			x := held.Row(r)
			answer, _ := net.Evaluate(x)
			miss += math.Abs(probability(x)-chanceOfRisk(x)) / float64(held.Len())
			agreed += one(answer == one(6*chanceOfRisk(x) > 1-chanceOfRisk(x)))
		}
		assert.Less(t, miss, 0.045, method)
		assert.Greater(t, agreed, 920, method)
	}
}

func TestRowWeightsCountAsCopies(t *testing.T) {
	t.Parallel()
	table := risk.table(1, 2000, 2, 2)
	for _, label := range table.Labels {
		table.Weights = append(table.Weights, 1e6*float64(1+4*label))
	}
	x := []float64{0.5, 0.5}
	odds := 5 * chanceOfRisk(x) / (1 - chanceOfRisk(x))
	for _, method := range kinds {
		assert.InDelta(t, odds/(1+odds), probabilityOf1(t, mustTrain(t, table, train.Options{Method: method}).Net)(x), 0.12, method)
	}

	tie := add(add(add(add(newTable(1, "a", "b"), 0, 1), 0, 1), 1, 1), 0, 2)
	tie.Weights = []float64{1, 1, 3, 1}
	answer, _ := mustTrain(t, tie, train.Options{Method: train.Hyperbox}).Net.Evaluate([]float64{1})
	assert.Equal(t, 1, answer, "the weightier label of equal rows")
}

func TestEachKindRejects(t *testing.T) {
	t.Parallel()
	diagonal := shape(func(random *rand.Rand, x []float64) int {
		x[1], x[2] = x[0]+x[1]/20, float64(1+random.IntN(2))
		return one(x[0]+random.NormFloat64()/30 > 0.5)
	})
	training, held := diagonal.table(1, 1000, 3, 2), diagonal.table(2, 1000, 3, 2)
	training.Inputs[2].Categories = []string{"card", "cash"}
	for _, method := range kinds {
		net := mustTrain(t, training, train.Options{Method: method, Reject: true}).Net
		answer := func(x ...float64) string {
			class, _ := net.Evaluate(x)
			return net.Classes()[class]
		}
		assert.Greater(t, accuracy(t, net, held), 0.9, method)
		assert.Equal(t, "unknown", answer(1e9, 0.9, 1), "%s: out of range", method)
		assert.Equal(t, "unknown", answer(0.9, 0.92, 0), "%s: a new category", method)
		assert.Equal(t, "unknown", answer(0.9, 0.1, 1), "%s: off the diagonal", method)
	}

	training.Values[2] = 0
	for _, rule := range mustTrain(t, training, train.Options{Method: train.Metric, Reject: true}).Net.Rules {
		assert.NotEqual(t, dsl.RuleUnseenCategory, rule.Name, "training saw a rare category")
	}
}

func TestBoundedNets(t *testing.T) {
	t.Parallel()
	table := risk.table(1, 1000, 3, 2)
	scorecard := mustTrain(t, table, train.Options{MaxDendrites: 3, Monotone: []ir.Monotone{{Class: "1", Input: "x1"}}}).Net
	assert.LessOrEqual(t, scorecard.Size().Dendrites, 3)
	assert.NotContains(t, string(dsl.Print(scorecard)), "let ")
	probability := probabilityOf1(t, scorecard)
	for x := 0.0; x < 1; x += 0.01 {
		require.LessOrEqual(t, probability([]float64{x, 0.5, 0.5}), probability([]float64{x + 0.01, 0.5, 0.5}))
	}
	for _, method := range []train.Method{train.Fit, train.Boost} {
		result := mustTrain(t, table, train.Options{Method: method, MaxBytes: 2000})
		assert.LessOrEqual(t, lower.TableBytes(result.Net), 2000, method)
		assert.Greater(t, result.HeldOut.Net.AUC, 0.8, method)
		_, err := train.Train(t.Context(), table, train.Options{Method: method, MaxBytes: 10})
		assert.ErrorContains(t, err, "MaxBytes: 10 is too little", method)
	}
}

func TestWarnings(t *testing.T) {
	t.Parallel()
	table := risk.table(1, 600, 3, 2)
	result := mustTrain(t, table, train.Options{})
	assert.Empty(t, result.Warnings)
	assert.Equal(t, 600, result.HeldOut.Rows)
	assert.Equal(t, 0.5, result.HeldOut.Baseline.AUC)
	assert.Less(t, result.HeldOut.Net.LogLoss, result.HeldOut.Baseline.LogLoss-0.1)

	for r, label := range table.Labels {
		table.Row(r)[2] += float64(one((label == 1) != (r == 0)))
	}
	assert.Equal(t, []string{`one input all but gives the label away: "x3". Leave it out, unless it is known before the label is`},
		mustTrain(t, table, train.Options{Method: train.Metric}).Warnings)

	slices.Reverse(table.Labels)
	assert.Contains(t, mustTrain(t, table, train.Options{}).Warnings[0], `no better than always answering "0"`)
}

// Each person's rows are near copies with one random label, which only a careless split can predict.
func TestHeldOutRowsRespectGroupsAndTimes(t *testing.T) {
	t.Parallel()
	people := shape(func(random *rand.Rand, _ []float64) int { return random.IntN(2) }).table(1, 60, 4, 2)
	table := newTable(4, "0", "1")
	for r := range 600 {
		add(table, int(people.Labels[r/10]), people.Row(r/10)...)
		table.Row(r)[0] += float64(r%10) / 1e4
	}
	options := train.Options{Method: train.Metric}
	assert.Greater(t, mustTrain(t, table, options).HeldOut.Net.Accuracy, 0.9)

	grouped, timed := *table, *table
	for r := range table.Len() {
		grouped.Groups, timed.Times = append(grouped.Groups, int32(r/10)), append(timed.Times, float64(r/10))
	}
	for _, table := range []*dataset.Table{&grouped, &timed} {
		assert.Contains(t, mustTrain(t, table, options).Warnings[0], "no better than")
	}
}

func TestProgressRisesAndTrainingStops(t *testing.T) {
	t.Parallel()
	table := risk.table(1, 300, 3, 2)
	var reports []float64
	mustTrain(t, table, train.Options{Progress: func(done float64) { reports = append(reports, done) }})
	assert.Greater(t, len(reports), 100)
	assert.True(t, slices.IsSorted(reports))
	assert.Equal(t, 1.0, reports[len(reports)-1])

	for _, at := range []float64{0.1, 0.3, 0.85} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := train.Train(ctx, table, train.Options{Progress: func(done float64) {
			if done > at && done < 1 {
				cancel()
			}
		}})
		cancel()
		assert.ErrorIs(t, err, context.Canceled, at)
	}
}
