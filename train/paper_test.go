package train_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

func TestThreeBitParityAsPublished(t *testing.T) {
	for seed := range uint64(10) {
		options := train.Options{Method: train.Hyperbox, Positive: "odd", Alpha: new(0.0), Seed: seed}
		size := mustTrain(t, parity(3), options).Net.Size()
		assert.Equal(t, [2]int{5, 18}, [2]int{size.Dendrites, size.Synapses})

		options.Method = train.Eliminate
		size = mustTrain(t, parity(3), options).Net.Size()
		assert.Equal(t, [2]int{1, 14}, [2]int{size.Dendrites, size.Synapses})
	}
}

func TestParityUpToElevenBits(t *testing.T) {
	for _, n := range []int{1, 2, 4, 7, 10, 11} {
		for _, method := range []train.Method{train.Eliminate, train.Hyperbox} {
			net := mustTrain(t, parity(n), train.Options{Method: method, Positive: "odd", Alpha: new(0.0)}).Net
			assert.Equal(t, 1.0, accuracy(t, net, parity(n)), "%s on %d bits", method, n)
		}
	}
}

func TestTheTriangleIsEquation10(t *testing.T) {
	table := newTable(2, "in", "out")
	add(add(add(table, 0, 0, 0), 0, 2, 0), 0, 2, 2)
	add(table, 1, 0.5, 1.5)
	net := mustTrain(t, table, train.Options{Method: train.Eliminate, Positive: "in", Alpha: new(0.0)}).Net
	e1, e2 := ir.Ref(2), ir.Ref(3)
	assert.Equal(t, []ir.Block{{Synapses: []ir.Synapse{ir.Within(0, 0, 2), ir.Within(1, 0, 2), ir.Within(e1, 0, 4), ir.Within(e2, 0, 2)}}},
		net.Neurons[0].Blocks)
}

// paperBranch is S6 or S7, written straight from the paper.
func paperBranch(own [][]float64, gamma []float64, sources []func([]float64) float64, metric func(a, b []float64) float64) (faces []ir.Interval) {
	for _, source := range sources {
		below, above := math.Inf(1), math.Inf(1)
		for _, row := range own {
			if source(row) > source(gamma) {
				above = min(above, metric(gamma, row))
			}
			if source(row) < source(gamma) {
				below = min(below, metric(gamma, row))
			}
		}
		faces = append(faces, ir.Interval{Lo: source(gamma) - below/2, Hi: source(gamma) + above/2})
	}
	return faces
}

func TestEliminateFollowsThePapersSteps(t *testing.T) {
	d1 := func(a, b []float64) float64 { return math.Abs(a[0]-b[0]) + math.Abs(a[1]-b[1]) }
	dinf := func(a, b []float64) float64 { return max(math.Abs(a[0]-b[0]), math.Abs(a[1]-b[1])) }
	n := []func([]float64) float64{func(x []float64) float64 { return x[0] }, func(x []float64) float64 { return x[1] }}
	e := []func([]float64) float64{func(x []float64) float64 { return x[0] + x[1] }, func(x []float64) float64 { return x[0] - x[1] }}
	faces := func(b ir.Block) (faces []ir.Interval) {
		for _, s := range b.Synapses {
			faces = append(faces, s.Interval)
		}
		return faces
	}
	for seed := range uint64(50) {
		// On a grid, nothing is rounded. With one foreign row, there is no doubt which is γ.
		random := rand.New(rand.NewPCG(seed, 0))
		gamma := []float64{float64(2*random.IntN(10) + 1), float64(2*random.IntN(10) + 1)}
		own := [][]float64{{0, 0}, {0, 20}, {20, 0}, {20, 20}}
		for range 40 {
			own = append(own, []float64{float64(2 * random.IntN(11)), float64(2 * random.IntN(11))})
		}
		table, epsilonN, epsilonE := add(newTable(2, "own", "foreign"), 1, gamma...), math.Inf(1), math.Inf(1)
		for _, row := range own {
			add(table, 0, row...)
			epsilonN, epsilonE = min(epsilonN, dinf(row, gamma)), min(epsilonE, d1(row, gamma))
		}
		dendrites := mustTrain(t, table, train.Options{Method: train.Eliminate, Positive: "own", Alpha: new(0.25)}).Net.Neurons[0].Blocks
		require.Len(t, dendrites, 2)
		deltaN, deltaE := epsilonN/4, epsilonE/4
		assert.Equal(t, []ir.Interval{
			{Lo: -deltaN, Hi: 20 + deltaN}, {Lo: -deltaN, Hi: 20 + deltaN}, {Lo: -deltaE, Hi: 40 + deltaE}, {Lo: -20 - deltaE, Hi: 20 + deltaE},
		}, faces(dendrites[0]))
		assert.Equal(t, paperBranch(own, gamma, n, dinf), faces(dendrites[1].Blocks[0]))
		assert.Equal(t, paperBranch(own, gamma, e, d1), faces(dendrites[1].Blocks[1]))
	}
}

func TestENeuronsAreGrownOnDemand(t *testing.T) {
	// Boxes cannot tell these classes apart, but one signed sum can.
	random := rand.New(rand.NewPCG(7, 0))
	for _, inputs := range []int{12, 70} {
		table := newTable(inputs, "a", "b")
		for r := range 200 {
			row := make([]float64, inputs)
			for i := range row {
				row[i] = random.NormFloat64() + float64(r%2*(1-i%2*2))*2
			}
			add(table, r%2, row...)
		}
		assert.Equal(t, 2, mustTrain(t, table, train.Options{Method: train.Eliminate}).Net.Size().Dendrites)
	}
}
