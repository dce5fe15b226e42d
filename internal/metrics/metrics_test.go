package metrics_test

import (
	"math"
	"testing"

	"github.com/lsnnc/lsnnc/internal/metrics"
	"github.com/stretchr/testify/assert"
)

func TestTiesCountHalf(t *testing.T) {
	p := metrics.Predictions{
		Classes:       2,
		Probabilities: []float64{0.9, 0.1, 0.6, 0.4, 0.6, 0.4, 0.2, 0.8},
		Labels:        []int32{0, 0, 1, 1},
	}
	assert.Equal(t, 3.5/4, p.AUC())
	assert.InDelta(t, (1+2.0/3)/2, p.Curve(1).AveragePrecision(), 1e-15)
	assert.InDelta(t, -math.Log(0.9*0.6*0.4*0.8)/4, p.LogLoss(), 1e-15)

	p.Weights = []float64{3, 1, 1, 1}
	assert.Equal(t, 7.5/8, p.AUC())
}
