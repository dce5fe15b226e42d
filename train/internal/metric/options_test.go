package metric

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/internal/lower"
)

func TestRejectsUnseenDigits(t *testing.T) {
	const known = 8
	training, held := publicSet(t, "digits")
	net := fitted(t, where(training, func(i int) bool { return training.Labels[i] < known }), request{Options: Options{Reject: true}})
	rejected := func(answer, _ int) bool { return answer == known }
	ofKnown := share(net, where(held, func(i int) bool { return held.Labels[i] < known }), rejected)
	ofUnseen := share(net, where(training, func(i int) bool { return training.Labels[i] >= known }), rejected)
	t.Logf("it rejects %.1f%% of the known digits and %.1f%% of the unseen", 100*ofKnown, 100*ofUnseen)
	assert.Less(t, ofKnown, 0.05)
	assert.Greater(t, ofUnseen, 0.5)
}

func TestRejectsAroundOneClass(t *testing.T) {
	diagonal := func(_ *rand.Rand, x []float64) int { x[1] = x[0] + x[1]/10; return 0 }
	net := fitted(t, generate(1, 500, 2, 1, diagonal), request{Options: Options{Reject: true}})
	assert.Greater(t, accuracy(net, generate(2, 2000, 2, 1, diagonal)), 0.94)
	assert.Equal(t, 1, net.Classify([]float64{1, -1}), "a row within each input's range, but off the diagonal")
}

func TestRejectSparesARareClass(t *testing.T) {
	scattered := func(rng *rand.Rand, x []float64) int {
		class := one(rng.IntN(100) == 0)
		x[0] += float64(8 * class)
		x[1] *= float64(1 + 2*class)
		return class
	}
	net, held := fitted(t, generate(1, 3000, 3, 2, scattered), request{Options: Options{Reject: true}}), generate(2, 20000, 3, 2, scattered)
	assert.Greater(t, accuracy(net, where(held, func(i int) bool { return held.Labels[i] == 1 })), 0.6)
}

// rare has about one row in eight in class 1, with a known probability.
func rare(rng *rand.Rand, x []float64) int { return one(rng.Float64() < chanceOfRare(x)) }

func chanceOfRare(x []float64) float64 { return 1 / (1 + math.Exp(3-2*x[0])) }

func TestWeightsMoveAnswersAndNotProbabilities(t *testing.T) {
	training, held := generate(1, 4000, 4, 2, rare), generate(2, 2000, 4, 2, rare)
	for _, weight := range []float64{1, 9, 0.5} {
		net := fitted(t, training, request{classWeights: []float64{1, weight}})
		p, miss, agreed := make([]float64, 2), 0.0, 0
		for i := range held.Len() {
			x := held.Row(i)
			net.Probabilities(x, p)
			miss += math.Abs(p[1]-chanceOfRare(x)) / float64(held.Len())
			agreed += one(net.Classify(x) == one(weight*chanceOfRare(x) > 1-chanceOfRare(x)))
		}
		assert.Less(t, miss, 0.03, "weight %v", weight)
		assert.Greater(t, agreed, held.Len()*94/100, "weight %v", weight)
	}
}

func TestMeetsEveryBudgetFromTheLeast(t *testing.T) {
	training, held := generate(1, 600, 12, 3, rings), generate(2, 1000, 12, 3, rings)
	for _, reject := range []bool{false, true} {
		within := func(bytes int) request {
			return request{Options{Reject: reject, MaxBytes: bytes}, []float64{1, 1, 1}}
		}
		var tight *BudgetError
		_, err := trained(t.Context(), training, within(100))
		require.ErrorAs(t, err, &tight)
		least := tight.Least
		_, err = trained(t.Context(), training, within(least-1))
		assert.ErrorAs(t, err, &tight)
		for _, bytes := range []int{least, least + 200, 4 * least} {
			net := fitted(t, training, within(bytes))
			assert.LessOrEqual(t, lower.TableBytes(net.Definition()), bytes)
			assert.Greater(t, accuracy(net, held), 0.8, "%d bytes", bytes)
		}
	}
}

func TestKeepsThresholdsOnATightBudget(t *testing.T) {
	steps := func(_ *rand.Rand, x []float64) int { return (one(x[0] > 0.5) + one(x[1] > 1) + one(x[2] > -1)) % 3 }
	net := fitted(t, generate(1, 3000, 12, 3, steps), request{Options: Options{MaxBytes: 3000}})
	assert.Greater(t, accuracy(net, generate(2, 2000, 12, 3, steps)), 0.98)
}
