package lanes

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func floats(rng *rand.Rand, n int) []float32 {
	out := make([]float32, n)
	for i := range out {
		out[i] = float32(rng.NormFloat64())
	}
	return out
}

func randomBoxes(rng *rand.Rand, count, dim int) Boxes {
	boxes := Boxes{dim, floats(rng, count*dim), floats(rng, count*dim), floats(rng, count)}
	for i, half := range boxes.Half {
		boxes.Half[i] = max(half, 0)
	}
	return boxes
}

// step runs every kernel on random numbers, and returns all that they wrote.
func step(seed uint64) [][]float32 {
	rng := rand.New(rand.NewPCG(seed, 0))
	features, dim, count := Width*(1+rng.IntN(4)), Width*(1+rng.IntN(4)), 1+rng.IntN(20)
	u, z, zGrad := floats(rng, Rows*features), make([]float32, Rows*dim), make([]float32, Rows*dim)
	w, wGrad := floats(rng, features*dim), make([]float32, features*dim)
	boxes, grad := randomBoxes(rng, count, dim), randomBoxes(rng, count, dim)
	entries, shares, top := make([]Block, dim), make([]Block, count), Block{}
	mean, square := make([]float32, len(w)), make([]float32, len(w))

	MulAdd(u, u, floats(rng, len(u)), floats(rng, len(u)))
	Product(z, u, w, Rows, features, dim, features, 1)
	Transpose(entries, z)
	Score(shares, entries, boxes)
	Soften(&top, shares, 0.7)
	Pull(grad, boxes, zGrad, z, shares, (*Block)(floats(rng, Rows)), 0.01)
	Product(wGrad, u, zGrad, features, Rows, dim, 1, features)
	Drain(wGrad, floats(rng, len(w)))
	Adam(w, wGrad, mean, square, &AdamStep{Rate: 0.1, Floor: -1, Mean: 0.1, Square: 0.01, Epsilon: 1e-6})
	return [][]float32{u, z, top[:], shares[0][:], grad.Centre, grad.Half, grad.Radius, zGrad, w, wGrad, mean, square}
}

func TestVectorKernelsMatchPortable(t *testing.T) {
	if !vector {
		t.Skip("there are no vector kernels here")
	}
	defer func() { vector = true }()
	for seed := range uint64(50) {
		vector = true
		fast := step(seed)
		vector = false
		require.Equal(t, step(seed), fast, "seed %d", seed)
	}
}

func TestPullIsTheSlopeOfScore(t *testing.T) {
	const dim, nudge = 8, 1. / 1024
	rng := rand.New(rand.NewPCG(1, 0))
	boxes, z := randomBoxes(rng, 1, dim), floats(rng, Rows*dim)
	firstScore := func() float32 {
		entries, scores := make([]Block, dim), make([]Block, 1)
		Transpose(entries, z)
		Score(scores, entries, boxes)
		return scores[0][0]
	}
	grad, zGrad := Boxes{dim, make([]float32, dim), make([]float32, dim), make([]float32, 1)}, make([]float32, len(z))
	Pull(grad, boxes, zGrad, z, []Block{{1}}, &Block{1}, 0)
	for _, pair := range [][2][]float32{{boxes.Centre, grad.Centre}, {boxes.Half, grad.Half}, {boxes.Radius, grad.Radius}, {z[:dim], zGrad}} {
		for i := range pair[0] {
			before := firstScore()
			pair[0][i] += nudge
			assert.InDelta(t, pair[1][i], (firstScore()-before)/nudge, 0.01)
		}
	}
}

func TestSoftenIsNearTheSmoothMaximum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	a, b := floats(rng, Rows), floats(rng, Rows)
	shares, top := []Block{Block(a), Block(b)}, Block{}
	Soften(&top, shares, 2)
	for i := range Rows {
		x, y := math.Exp2(2*float64(a[i])), math.Exp2(2*float64(b[i]))
		assert.InDelta(t, math.Log2(x+y)/2, top[i], 0.05)
		assert.InEpsilon(t, x/(x+y), shares[0][i], 0.07)
	}
}
