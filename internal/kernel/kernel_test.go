package kernel_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryLevelAgreesWithTheReference(t *testing.T) {
	cases := append(netgen.Cases(400, 60), netgen.OutlierCases(0, 60)...)
	kernel.EachLevel(t, func(t *testing.T) {
		direct, exhaustive, bounded := 0, 0, 0
		for _, c := range cases {
			p := lower.Lower(c.Net)
			checkAgreement(t, c, p)
			if p.Tiles != nil {
				exhaustive, bounded = exhaustive+min(p.Tiles.Exhaustive, 1), bounded+min(p.Tiles.UpperBounds, 1)
			}
			if p.Direct {
				direct++
			}
		}
		assert.Greater(t, direct, 30, "nets that reach the fused kernel")
		assert.Greater(t, exhaustive, 15, "nets that are computed exhaustively")
		assert.Greater(t, bounded, 10, "nets with upper bounds")
	})
}

// checkAgreement runs each of a program's entry points on the rows of its case.
func checkAgreement(t *testing.T, c netgen.Case, p *lower.Program) {
	slots, scores := make([]float64, p.Slots), make([]float64, p.Neurons)
	for i, row := range c.Rows {
		checkRow(t, c, p, i, row, slots, scores)
	}
	checkBatch(t, c, p, slices.Concat(c.Rows...), slots)
}

func checkRow(t *testing.T, c netgen.Case, p *lower.Program, i int, row, slots, scores []float64) {
	p.Scores(row, slots, scores)
	require.NoError(t, c.Check(i, p.Classify(row, slots), scores))
	if clear(scores); p.Direct && p.ScoresDirect(row, scores) {
		require.NoError(t, c.Check(i, p.ClassifyDirect(row), scores))
	}
}

func checkBatch(t *testing.T, c netgen.Case, p *lower.Program, rows, slots []float64) {
	if p.Direct {
		classes := make([]int, len(c.Rows))
		p.ClassifyBatch(rows, classes, func(i int) int { return p.Classify(c.Rows[i], slots) })
		require.Equal(t, c.Classes, classes, "seed %d", c.Seed)
	}
}

func TestExpIsWithinRoundingOfMathExp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10000 {
		x := (random.Float64()*2 - 1) * 700 * random.Float64()
		require.InEpsilon(t, math.Exp(x), kernel.Exp(x), 1e-15)
	}
	assert.Equal(t, 1.0, kernel.Exp(0))
	assert.Zero(t, kernel.Exp(math.Inf(-1)))
}

func TestSoftmax(t *testing.T) {
	scores := []float64{2, 4, -1e308}
	kernel.Softmax(scores, 100*math.Ln2, []float64{200 * math.Ln2, math.Log(3), 0})
	assert.InDeltaSlice(t, []float64{0.25, 0.75, 0}, scores, 1e-12)
}

func TestRoundToByte(t *testing.T) {
	for v, want := range map[float64]float64{
		-1e300: 0, -0x1.8p52: 0, -0.6: 0, 0.5: 0, 0.5000000000000001: 1, 1.5: 2, 2.5: 2, 254.5: 254, 255.5: 255, 1e300: 255,
	} {
		assert.Equal(t, want, kernel.RoundToByte(v), "%v", v)
	}
}
