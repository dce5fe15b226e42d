package boost

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
)

// A net must not depend on the processor that trained it. So this package leaves alone math.Exp and
// math.Log, and converts each product before adding it, which forbids fusing the two.

const (
	expLimit = 64 // exp is level beyond ±expLimit
	expSteps = 16 // entries of expTable for each unit
)

var expTable = func() (table [2 * expLimit * expSteps]float32) {
	for i := range table {
		table[i] = float32(kernel.Exp(float64((float64(i)+0.5)/expSteps) - expLimit))
	}
	return table
}()

// exp is good to five digits.
func exp(x float32) float32 {
	at := float32((x + expLimit) * expSteps)
	if !(at > 0) {
		return expTable[0]
	}
	if at >= float32(len(expTable)) {
		return expTable[len(expTable)-1]
	}
	i := int(at)
	rest := float32((at - float32(i) - 0.5) * (1. / expSteps))
	return float32(expTable[i] * (1 + float32(rest*(1+float32(rest*0.5)))))
}

// ln is good to nine digits. It sums the series ln f = 2·atanh((f-1)/(f+1)) for f near 1.
func ln(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	t := (fraction - 1/math.Sqrt2) / (fraction + 1/math.Sqrt2)
	t2 := t * t
	series := 1 + float64(t2*(1./3+float64(t2*(1./5+float64(t2*(1./7+t2/9))))))
	return float64((float64(exponent)-0.5)*math.Ln2) + float64(2*t*series)
}

func abs32(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func square(x float64) float64 { return float64(x * x) }

// dot keeps four sums, so that the additions do not wait on each other.
func dot(a, b []float64) float64 {
	var s0, s1, s2, s3 float64
	b = b[:len(a)]
	i := 0
	for ; i+4 <= len(a); i += 4 {
		x, y := (*[4]float64)(a[i:i+4]), (*[4]float64)(b[i:i+4])
		s0 += float64(x[0] * y[0])
		s1 += float64(x[1] * y[1])
		s2 += float64(x[2] * y[2])
		s3 += float64(x[3] * y[3])
	}
	for ; i < len(a); i++ {
		s0 += float64(a[i] * b[i])
	}
	return s0 + s1 + (s2 + s3)
}

// addScaled adds factor·from to to.
func addScaled[Float float32 | float64](to, from []Float, factor Float) {
	to = to[:len(from)]
	for i, v := range from {
		to[i] += Float(factor * v)
	}
}

func sum[Number float32 | float64](values []Number) (total float64) {
	for _, v := range values {
		total += float64(v)
	}
	return total
}

func filled[T any](n int, value T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = value
	}
	return values
}

func matrix[T any](rows, columns int) [][]T {
	m := make([][]T, rows)
	for i := range m {
		m[i] = make([]T, columns)
	}
	return m
}

// upTo returns the numbers 0 to n-1.
func upTo[Index int | int32](n int) []Index {
	indices := make([]Index, n)
	for i := range indices {
		indices[i] = Index(i)
	}
	return indices
}

// largest returns the places of the count largest values that are above 0, the largest first.
func largest(values []float64, count int) []int {
	places := slices.DeleteFunc(upTo[int](len(values)), func(i int) bool { return values[i] <= 0 })
	slices.SortStableFunc(places, func(i, j int) int { return cmp.Compare(values[j], values[i]) })
	return places[:min(count, len(places))]
}

// gather returns the values at the given rows.
func gather[T any](values []T, rows []int32) []T {
	picked := make([]T, len(rows))
	for i, r := range rows {
		picked[i] = values[r]
	}
	return picked
}

// newRand gives each part of a training run its own stream, so that the parts can run in any order.
func newRand(seed uint64, stage, part int) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(stage)<<32|uint64(part)))
}

// The stages that draw random numbers.
const (
	stageBins = iota
	stageTeacher
	stageTransfer
	stageStudent
)
