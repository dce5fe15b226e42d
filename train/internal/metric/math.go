package metric

import (
	"math"
	"math/rand/v2"
)

// A net must not depend on the processor that trained it. So this package leaves alone math.Exp,
// math.Log and rand.NormFloat64, and converts each product before adding it, which forbids fusing.

func sum[Number int | float64](values []Number) (total Number) {
	for _, v := range values {
		total += v
	}
	return total
}

func sqrt32(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// extremes is quicker than slices.Min and slices.Max, which mind NaN and signed zeros.
func extremes(values []float32) (lo, hi float32) {
	lo, hi = values[0], values[0]
	for _, v := range values {
		if v < lo {
			lo = v
		}
		if v > hi {
			hi = v
		}
	}
	return lo, hi
}

// gaussian draws a number with mean 0 and variance 1, nearly normal: the sum of four uniform ones.
func gaussian(rng *rand.Rand) float32 {
	bits := rng.Uint64()
	total := bits&0xffff + bits>>16&0xffff + bits>>32&0xffff + bits>>48
	return float32((float32(total) - 2*0xffff) * (1.732 / 0xffff))
}

// newRand gives each part of a training run its own stream, so that the parts can run in any order.
func newRand(seed uint64, part int) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(part))) }

// upTo returns the rows 0 to n-1.
func upTo(n int) []int32 {
	rows := make([]int32, n)
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}

func shuffle(rng *rand.Rand, rows []int32) []int32 {
	rng.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return rows
}

// first returns at most n of the rows.
func first(n int, rows []int32) []int32 { return rows[:min(n, len(rows))] }
