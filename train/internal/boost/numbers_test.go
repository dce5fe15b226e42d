package boost

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
)

func TestExpAndLn(t *testing.T) {
	for x := -60.0; x < 60; x += 0.37 {
		assert.InEpsilon(t, math.Exp(x), exp(float32(x)), 3e-5)
		assert.InDelta(t, x, ln(math.Exp(x)), 1e-8)
	}
	assert.Equal(t, exp(expLimit+1), exp(1e30))
	assert.Equal(t, exp(-expLimit-1), exp(-1e30))
}

func TestCholeskyInverts(t *testing.T) {
	const n = 11
	rng, a := rand.New(rand.NewPCG(1, 0)), mat.NewDense(n, n, nil)
	a.Apply(func(int, int, float64) float64 { return rng.NormFloat64() }, a)
	var h, inverse mat.Dense
	h.Mul(a, a.T())
	require.NoError(t, inverse.Inverse(&h))
	var rows [][]float64
	for i := range n {
		rows = append(rows, h.RawRowView(i)[:i+1])
	}
	l := factorise(t.Context(), rows, 1e-12)
	for j, diagonal := range l.inverseDiagonal(t.Context()) {
		assert.InEpsilon(t, inverse.At(j, j), diagonal, 1e-6)
		assert.InEpsilonSlice(t, inverse.RawRowView(j), l.inverseColumn(j), 1e-6)
	}
}
