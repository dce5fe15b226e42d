package boost

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheEstimateLosesWhatTheStudentLost(t *testing.T) {
	// The teacher tells four kinds of row apart, and the student only the first two from the others.
	set := &transferSet{weights: filled[float32](4, 1)}
	set.setTargets([][]float32{make([]float32, 4), {-2, -1, 1, 2}})
	s := &student{transferSet: set, softmax: newSoftmax([][]float32{make([]float32, 4), {-1.5, -1.5, 1.5, 1.5}})}
	scores := s.inPlaceOf([][]float32{make([]float32, 4), {2, -2, 1, -1}})
	for r, want := range []float64{1.5, -1.5, 1.5, -1.5} {
		assert.InDelta(t, want, scores[1][r]-scores[0][r], 1e-3)
	}
}

func TestImitationFindsTheInputsThatMatterAmongMany(t *testing.T) {
	const inputs = 400
	wide := recipe{categories: append(make([]int, inputs-1), 5), row: func(rng *rand.Rand) (row []float64, label int) {
		for range inputs - 1 {
			row = append(row, float64(rng.IntN(10)))
		}
		if row = append(row, float64(1+rng.IntN(5))); row[390] > 6 || row[inputs-1] == 3 {
			label = 1
		}
		return row, label
	}}
	table := wide.table(200, 1)
	m, err := Imitate(t.Context(), table, func(row, logits []float64) {
		if logits[0], logits[1] = 0, -4; row[390] > 6 || row[inputs-1] == 3 {
			logits[1] = 4
		}
	}, Options{MaxDendrites: 5})
	require.NoError(t, err)
	assert.Equal(t, 100.0, accuracy(netOf(t, m, table), wide.table(200, 2)))

	m, err = Imitate(t.Context(), table, func(_, logits []float64) { clear(logits) }, Options{MaxDendrites: 5})
	require.NoError(t, err)
	assert.Zero(t, m.Dendrites())
}
