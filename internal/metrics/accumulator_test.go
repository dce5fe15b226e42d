package metrics

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAccumulatorIsExactWithinItsLimitAndCloseBeyond(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	samples := make([]Sample, 50_000)
	for i := range samples {
		// Sorted by label, with one score that many rows share.
		s := Sample{Score: math.Round(3000 * random.NormFloat64()), Weight: float64(1 + i%3), Positive: i < 500}
		if i%4 == 0 {
			s.Score = 7
		} else if s.Positive {
			s.Score += 4000
		}
		samples[i] = s
	}
	whole, thinned := Accumulator{Limit: 50_000}, Accumulator{Limit: 4096}
	for _, s := range samples {
		whole.Add(s)
		thinned.Add(s)
	}
	want := NewCurve(slices.Clone(samples))
	assert.Equal(t, want, whole.Curve())
	assert.False(t, whole.Thinned)

	assert.True(t, thinned.Thinned)
	assert.LessOrEqual(t, len(thinned.Curve()), 4096)
	assert.InDelta(t, want.AUC(), thinned.Curve().AUC(), 2e-3)
	assert.InDelta(t, want.AveragePrecision(), thinned.Curve().AveragePrecision(), 5e-3)
}

func TestWilson(t *testing.T) {
	lo, hi := Wilson(0.9, 50) // scipy.stats.binomtest(45, 50).proportion_ci(method="wilson")
	assert.InDelta(t, 0.78640, lo, 1e-5)
	assert.InDelta(t, 0.95652, hi, 1e-5)
}
