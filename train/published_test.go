package train_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/shareddata"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

// awkwardValues are kinds of number on which rounding could put a row on the wrong side of a face.
func awkwardValues(random *rand.Rand) map[string]func() float64 {
	floatsFrom := func(x float64) float64 { return math.Float64frombits(math.Float64bits(x) + random.Uint64N(6)) }
	return map[string]func() float64{
		"normal":        random.NormFloat64,
		"grid":          func() float64 { return float64(random.IntN(5)) },
		"tenths":        func() float64 { return float64(random.IntN(9)) / 10 },
		"a float apart": func() float64 { return floatsFrom(math.Nextafter(math.Nextafter(1, 0), 0)) },
		"two clumps":    func() float64 { return floatsFrom([]float64{0.3, -7e5}[random.IntN(2)]) },
		"subnormal":     func() float64 { return floatsFrom(0) },
		"tiny":          func() float64 { return random.NormFloat64() * 1e-300 },
		"huge":          func() float64 { return float64(random.IntN(9)-4) / 4 * 1e100 },
		"any magnitude": func() float64 { return (random.Float64() - 0.5) * math.Pow10(random.IntN(400)-300) },
	}
}

func TestEachRowFiresOnlyItsOwnNeuron(t *testing.T) {
	for kind := range awkwardValues(rand.New(rand.NewPCG(0, 0))) {
		for _, inputs := range []int{1, 2, 3, 5, 11, 70} {
			random := rand.New(rand.NewPCG(1, uint64(inputs)))
			table := noise(random, 40, inputs, awkwardValues(random)[kind])
			for _, method := range published {
				for _, alpha := range []float64{0, 0.3, math.Nextafter(0.5, 0)} {
					options := train.Options{Method: method, Alpha: &alpha, Scale: random.IntN(3) == 0, Seed: random.Uint64()}
					options.Fuzzy = random.IntN(3) == 0
					if random.IntN(3) == 0 {
						options.AlphaFor = []train.Alpha{{Class: table.Classes[0], Value: 0.2}, {Kind: "N", Value: 0.1}, {Kind: "E", Value: 0.4}}
					}
					if (method == train.Merge || method == train.Fuzzy) && random.IntN(2) == 0 {
						options.Metric = "d1"
					}
					net := mustTrain(t, table, options).Net
					for r, label := range table.Labels {
						require.Equal(t, table.Classes[label:label+1], firing(net, table.Row(r)),
							"%s, %d inputs, %s, α = %v, scale %v: row %v", kind, inputs, method, alpha, options.Scale, table.Row(r))
					}
				}
			}
		}
	}
}

func TestPublicSetsAreLearnedExactly(t *testing.T) {
	for _, name := range []string{"iris", "glass", "ionosphere", "vehicle"} {
		table, _, err := dataset.Load(shareddata.Path(t, "data/"+name+".csv"), dataset.Options{})
		require.NoError(t, err)
		for _, method := range published {
			assert.Equal(t, 1.0, accuracy(t, mustTrain(t, table, train.Options{Method: method}).Net, table), "%s on %s", method, name)
		}
	}
}

func TestCategoriesAndGaps(t *testing.T) {
	for _, colours := range []int{3, 20, 80} {
		random := rand.New(rand.NewPCG(2, 0))
		table := newTable(2, "low", "high")
		for code := range colours {
			table.Inputs[0].Categories = append(table.Inputs[0].Categories, fmt.Sprint("colour", code))
		}
		for range 100 {
			amount := random.Float64()
			add(table, int(2*amount), float64(1+random.IntN(colours)), 100*amount)
		}
		add(table, 0, math.NaN(), 7)
		add(table, 1, 0, math.NaN())
		for _, method := range published {
			net := mustTrain(t, table, train.Options{Method: method, Scale: colours == 20}).Net
			assert.Equal(t, 1.0, accuracy(t, net, table), "%s with %d categories", method, colours)
		}
	}
}

func TestANewCategoryLeavesTheAnswerToOtherInputs(t *testing.T) {
	table := newTable(2, "low", "high")
	table.Inputs[0].Categories = []string{"red", "blue"}
	for i := range 20 {
		add(table, i/10, float64(1+i%2), float64(i)/100)
	}
	unseen := add(add(newTable(2, "low", "high"), 0, 0, 0.03), 1, 0, 0.16)
	for _, method := range published {
		assert.Equal(t, 1.0, accuracy(t, mustTrain(t, table, train.Options{Method: method}).Net, unseen), method)
	}
}

func TestConflictingDuplicatesKeepTheCommonestLabel(t *testing.T) {
	table := newTable(1, "a", "b", "c")
	for _, row := range [][2]int{{0, 1}, {1, 1}, {0, 5}, {1, 1}, {2, 5}, {0, 9}, {0, 9}} {
		add(table, row[0], float64(row[1]))
	}
	table.Lines = []int32{2, 3, 4, 5, 7, 8, 9}
	for _, method := range published {
		result := mustTrain(t, table, train.Options{Method: method})
		assert.Equal(t, []string{"b"}, firing(result.Net, []float64{1}))
		assert.Equal(t, []string{"a"}, firing(result.Net, []float64{5}))
		assert.Equal(t, []string{
			`conflicting duplicates: lines 2, 3, 5 have the same inputs but different labels; the net answers "b"`,
			`conflicting duplicates: lines 4, 7 have the same inputs but different labels; the net answers "a"`,
			`the class "c" has no neuron: each of its rows equals a row that keeps another label`,
		}, result.Notes)
	}
}

func TestPositiveTrainsOneNeuron(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	three := noise(random, 60, 2, random.Float64)
	for _, method := range published {
		assert.Equal(t, []string{"even", "odd"}, mustTrain(t, parity(2), train.Options{Method: method, Positive: "even"}).Net.Classes())

		net := mustTrain(t, three, train.Options{Method: method, Positive: "b"}).Net
		assert.Equal(t, []string{"b", "other"}, net.Classes())
		for r, label := range three.Labels {
			assert.Equal(t, label == 1, len(firing(net, three.Row(r))) == 1)
		}
	}
}

func TestScaleMakesUnitsIrrelevant(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	tables := [2]*dataset.Table{newTable(2, "a", "b"), newTable(2, "a", "b")}
	for i := range 400 {
		add(tables[i/200], i%2, 1e6*random.NormFloat64(), float64(i%2)*1e-3+1e-4*random.NormFloat64())
	}
	for _, method := range published {
		assert.Greater(t, accuracy(t, mustTrain(t, tables[0], train.Options{Method: method, Scale: true}).Net, tables[1]), 0.98, method)
	}
}

func TestTheCoresDoNotChangeTheNet(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, inputs := range []int{3, 12} {
		table := noise(random, 400, inputs, random.NormFloat64)
		values := slices.Clone(table.Values)
		for _, method := range published {
			var nets []*ir.Net
			for _, cores := range []int{1, 7} {
				runtime.GOMAXPROCS(cores)
				nets = append(nets, mustTrain(t, table, train.Options{Method: method, Seed: 9, Scale: true}).Net)
			}
			assert.True(t, assert.ObjectsAreEqual(nets[0], nets[1]), method)
		}
		assert.Equal(t, values, table.Values)
	}
}

func TestProgressRisesAndCancellingStops(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 0))
	table := noise(random, 200, 2, random.Float64)
	for _, method := range published {
		var reports []float64
		mustTrain(t, table, train.Options{Method: method, Progress: func(done float64) { reports = append(reports, done) }})
		assert.True(t, slices.IsSorted(reports) && reports[0] >= 0 && reports[0] < 1, "%s: %v", method, reports)
		assert.Equal(t, 1.0, reports[len(reports)-1])

		ctx, cancel := context.WithCancel(t.Context())
		_, err := train.Train(ctx, table, train.Options{Method: method, Progress: func(float64) { cancel() }})
		assert.ErrorIs(t, err, context.Canceled, method)
	}
}

func BenchmarkPublished(b *testing.B) {
	for _, name := range []string{"vowel", "letter", "shuttle", "spam"} {
		table, _, err := dataset.Load(shareddata.Path(b, "data/"+name+".csv"), dataset.Options{})
		require.NoError(b, err)
		for _, method := range published {
			b.Run(name+"/"+string(method), func(b *testing.B) {
				for b.Loop() {
					mustTrain(b, table, train.Options{Method: method})
				}
			})
		}
	}
}
