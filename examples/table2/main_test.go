package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
)

func TestTableIIIsReproduced(t *testing.T) {
	iris, _, err := dataset.Load("../iris/iris.csv", dataset.Options{})
	require.NoError(t, err)
	for percent := 40; percent <= 90; percent += 10 {
		l, err := measure(iris, percent, 100)
		require.NoError(t, err)
		assert.InDelta(t, published[percent], l.ownFires.value(), 0.02, "%d%%", percent)
		if percent == 50 {
			assert.GreaterOrEqual(t, l.largest.value(), 0.95)
		}
	}
}
