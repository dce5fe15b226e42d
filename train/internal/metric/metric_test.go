package metric

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/shareddata"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// generate makes a table from a function that fills a row and returns its class.
func generate(seed uint64, rows, inputs, classes int, fill func(rng *rand.Rand, x []float64) int) *dataset.Table {
	table, rng := &dataset.Table{Values: make([]float64, rows*inputs)}, newRand(seed, 0)
	for j := range inputs {
		table.Inputs = append(table.Inputs, ir.Input{Name: "x" + strconv.Itoa(j)})
	}
	for c := range classes {
		table.Classes = append(table.Classes, strconv.Itoa(c))
	}
	for x := range slices.Chunk(table.Values, inputs) {
		for j := range x {
			x[j] = float64(gaussian(rng))
		}
		table.Labels = append(table.Labels, int32(fill(rng, x)))
	}
	return table
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// rings has three classes in its first two inputs, and skews the third.
func rings(_ *rand.Rand, x []float64) int {
	x[2] = heldout.Exp2(2 * x[2])
	r := math.Abs(x[0]) + math.Abs(x[1])
	return one(r > 1) + one(r > 2)
}

// clusters gives each class ten clusters, whose centres have this spread in the first few inputs.
func clusters(classes, inputs int, spread float64) func(*rand.Rand, []float64) int {
	centres := generate(0, 10*classes, inputs, 1, func(*rand.Rand, []float64) int { return 0 })
	return func(rng *rand.Rand, x []float64) int {
		k := rng.IntN(centres.Len())
		for j, centre := range centres.Row(k) {
			x[j] += spread * centre
		}
		return k % classes
	}
}

// A request is how a test trains.
type request struct {
	Options
	classWeights []float64
}

func trained(ctx context.Context, table *dataset.Table, r request) (*ir.Net, error) {
	own := *table
	own.Labels = slices.Clone(table.Labels)
	own.Classes, _ = problem.DropEmptyClasses(own.Classes, own.Labels)
	net := problem.Declare(&own)
	if r.Reject {
		net.Otherwise = new("unknown")
	}
	r.Folds = heldout.Folds(&own, r.Seed)
	quiet := func(float64) {}
	selection, err := Select(ctx, &own, net, r.Options, quiet)
	if err != nil {
		return nil, err
	}
	if _, err := selection.Validate(ctx, quiet); err != nil {
		return nil, err
	}
	m, err := selection.Train(ctx, r.classWeights, quiet)
	if err != nil {
		return nil, err
	}
	return m.Written(net), nil
}

func fitted(t testing.TB, table *dataset.Table, r request) *runtime.Net {
	t.Helper()
	definition, err := trained(t.Context(), table, r)
	require.NoError(t, err)
	net, err := runtime.New(definition)
	require.NoError(t, err)
	return net
}

// share is the part of the table's rows for which holds is true of the net's answer and the label.
func share(net *runtime.Net, table *dataset.Table, holds func(answer, label int) bool) float64 {
	count := 0
	for i, label := range table.Labels {
		count += one(holds(net.Classify(table.Row(i)), int(label)))
	}
	return float64(count) / float64(table.Len())
}

func accuracy(net *runtime.Net, table *dataset.Table) float64 {
	return share(net, table, func(answer, label int) bool { return answer == label })
}

func where(table *dataset.Table, keep func(row int) bool) *dataset.Table {
	var rows []int
	for i := range table.Len() {
		if keep(i) {
			rows = append(rows, i)
		}
	}
	return table.Select(rows)
}

// publicSet returns folds 1 to 4 of a data set, and fold 0.
func publicSet(t testing.TB, name string) (training, held *dataset.Table) {
	table, _, err := dataset.Load(shareddata.Path(t, "data/"+name+".csv"), dataset.Options{})
	require.NoError(t, err)
	return where(table, func(i int) bool { return i%5 != 0 }), where(table, func(i int) bool { return i%5 == 0 })
}

func TestLetter(t *testing.T) {
	training, held := publicSet(t, "letter")
	net := fitted(t, training, request{})
	assert.Greater(t, accuracy(net, held), 0.97)
	assert.True(t, lower.Lower(net.Definition()).Direct, "the byte kernel should read the rows where they lie")
}

func TestIgnoresIrrelevantInputs(t *testing.T) {
	xor := func(_ *rand.Rand, x []float64) int { return one(x[0]*x[1] > 0) }
	net := fitted(t, generate(1, 1500, 30, 2, xor), request{})
	assert.Greater(t, accuracy(net, generate(2, 2000, 30, 2, xor)), 0.96)
}

// With many boxes to a class, each box's share of a row is small, and must still be learned from.
func TestManyClustersInEachClass(t *testing.T) {
	clustered := clusters(6, 20, 1.2)
	net := fitted(t, generate(1, 12000, 30, 6, clustered), request{})
	assert.Greater(t, accuracy(net, generate(2, 2000, 30, 6, clustered)), 0.93)
}

func TestSkewedAmountAndRareFlag(t *testing.T) {
	payment := func(rng *rand.Rand, x []float64) int {
		x[0], x[1] = 33*math.Exp(2*rng.NormFloat64()), float64(one(rng.IntN(1000) == 0))
		return one(x[0] >= 5 && x[0] <= 20 || x[1] == 1)
	}
	held := generate(0, 100_000, 10, 2, payment)
	flagged := where(held, func(i int) bool { return held.Row(i)[1] == 1 })
	for seed := range uint64(2) {
		net := fitted(t, generate(1+seed, 16000, 10, 2, payment), request{})
		assert.Greater(t, accuracy(net, held), 0.995)
		assert.Equal(t, 1.0, accuracy(net, flagged))
	}
}

func fingerprint(net *runtime.Net) string {
	d := net.Definition()
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, d.Defs, d.Neurons, d.Rules, *d.Softmax)))
}

// The fingerprints were taken on amd64 with the vector kernels. A change to training changes them;
// another processor, GOAMD64 level or the purego tag must not.
func TestSameNetEverywhere(t *testing.T) {
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(0))
	small, large := generate(1, 300, 20, 3, rings), generate(1, 12000, 3, 3, rings)
	for _, cores := range []int{1, 3} {
		goruntime.GOMAXPROCS(cores)
		assert.Equal(t, "868789bb85aff03d", fingerprint(fitted(t, small, request{Options: Options{Reject: true}, classWeights: []float64{1, 2, 3}})))
		assert.Equal(t, "064d3c18646957a7", fingerprint(fitted(t, large, request{})))
	}
	assert.NotEqual(t, fingerprint(fitted(t, small, request{})), fingerprint(fitted(t, small, request{Options: Options{Seed: 1}})))
}

func TestOddTables(t *testing.T) {
	// Each changes the one input that tells two classes apart.
	for name, change := range map[string]func(float64) float64{
		"huge":         func(x float64) float64 { return x * 1e99 },
		"tiny":         func(x float64) float64 { return x * 1e-149 },
		"tinier":       func(x float64) float64 { return x * 1e-200 },
		"subnormal":    func(x float64) float64 { return x * 1e-320 },
		"far from 0":   func(x float64) float64 { return 1e15 + math.Round(8*x) },
		"wild tails":   func(x float64) float64 { return math.Copysign(heldout.Exp2(8*math.Abs(x)), x) },
		"tiny to huge": func(x float64) float64 { return min(heldout.Exp2(300*x-500), 1e100) },
	} {
		t.Run(name, func(t *testing.T) {
			table := generate(1, 200, 3, 2, func(_ *rand.Rand, x []float64) int {
				class := one(x[0] > 0.7)
				x[0], x[1], x[2] = change(x[0]+float64(class)/4), 7, x[2]*1e-300
				return class
			})
			assert.Greater(t, accuracy(fitted(t, table, request{}), table), 0.9)
		})
	}
	t.Run("classes of one row", func(t *testing.T) {
		class := -1
		table := generate(1, 300, 6, 300, func(*rand.Rand, []float64) int { class++; return class })
		assert.Greater(t, accuracy(fitted(t, table, request{}), table), 0.9)
		table.Values, table.Labels = append(table.Values, table.Values[:10*6]...), append(table.Labels, table.Labels[:10]...)
		assert.Greater(t, accuracy(fitted(t, table, request{}), table), 0.9, "a few classes of two rows")
	})
	t.Run("a handful of rows", func(t *testing.T) {
		for seed := range uint64(6) {
			row := 0
			table := generate(seed, 5, 2, 2, func(_ *rand.Rand, x []float64) int {
				row++
				x[0] += float64(20 * (row % 2))
				return row % 2
			})
			assert.Equal(t, 1.0, accuracy(fitted(t, table, request{}), table), "seed %d", seed)
		}
	})
	t.Run("more inputs than rows", func(t *testing.T) {
		shifted := func(rng *rand.Rand, x []float64) int {
			class := rng.IntN(2)
			for j := range 50 {
				x[j] += float64(class)
			}
			return class
		}
		assert.Greater(t, accuracy(fitted(t, generate(1, 60, 300, 2, shifted), request{}), generate(2, 200, 300, 2, shifted)), 0.9)
	})
	t.Run("labels that mean nothing", func(t *testing.T) {
		coin := func(rng *rand.Rand, _ []float64) int { return one(rng.IntN(5) == 0) }
		assert.InDelta(t, 0.8, accuracy(fitted(t, generate(1, 400, 5, 2, coin), request{}), generate(2, 2000, 5, 2, coin)), 0.03)
	})
}
