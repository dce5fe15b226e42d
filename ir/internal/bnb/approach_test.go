package bnb

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTakeEarlyFindsAnEdgeInFewTries(t *testing.T) {
	values := make([]float64, 50_000)
	for i := range values {
		values[i] = float64(i)
	}
	for _, edge := range []float64{0, 99, 100, 101, 777, 31_415, 49_999} {
		taken, tries := -1.0, 0
		takeEarly(values, func(x float64) bool {
			if tries++; x >= edge {
				taken = x
			}
			return x >= edge
		})
		assert.Equal(t, edge, taken)
		assert.Less(t, tries, 1000)
	}
}
