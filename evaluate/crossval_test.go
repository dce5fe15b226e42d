package evaluate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

func crossValidate(t *testing.T, options Options, sizes ...int) *CrossReport {
	report, err := CrossValidate(t.Context(), clusters(sizes...), options)
	require.NoError(t, err)
	return report
}

var boxes = train.Options{Method: train.Hyperbox}

// The first class has one row, so one split's net lacks it and numbers the others differently.
func TestSplitsArePooledByClassName(t *testing.T) {
	report := crossValidate(t, Options{Train: boxes}, 1, 10, 10)
	assert.Equal(t, map[string]map[string]int{"0": {"1": 1}, "1": {"1": 10}, "2": {"2": 10}}, report.Confusion)
	assert.Equal(t, []string{"0"}, report.NeverPredicted)
	assert.Equal(t, 0.8, report.Splits[0].Accuracy)
	assert.Equal(t, 2, report.Splits[0].Neurons)
	assert.Contains(t, report.String(), "5 (accuracy 80.00% to 100.00%)")
}

func TestPositiveClassAgainstSeveral(t *testing.T) {
	report := crossValidate(t, Options{Train: train.Options{Method: train.Hyperbox, Positive: "1"}}, 10, 10, 10)
	assert.Equal(t, map[string]int{"other": 20}, report.Confusion["other"])
}

func TestGapInHeldOutRowsAloneIsAnswered(t *testing.T) {
	table := clusters(10, 10)
	table.Values[3] = math.NaN()
	report, err := CrossValidate(t.Context(), table, Options{Train: boxes})
	require.NoError(t, err)
	assert.Zero(t, report.Invalid)
}

func TestAmendAndProgress(t *testing.T) {
	var progress []float64
	options := Options{Train: boxes, Amend: func(net *ir.Net) (*ir.Net, error) {
		net.Rules = []ir.Rule{{Class: 0, Block: ir.Block{Synapses: []ir.Synapse{ir.AtLeast(0, -1)}}}}
		return net, nil
	}}
	options.Train.Progress = func(done float64) { progress = append(progress, done) }
	assert.Equal(t, 0.25, crossValidate(t, options, 10, 30).Accuracy)
	assert.True(t, slices.IsSorted(progress))
	assert.Equal(t, 1.0, progress[len(progress)-1])
}

func TestOneOfTwoClassesHasOneRow(t *testing.T) {
	_, err := CrossValidate(t.Context(), clusters(1, 10), Options{Train: boxes})
	assert.ErrorContains(t, err, `split 1 of 5, whose training rows lack "0": `)

	report := crossValidate(t, Options{Train: train.Options{Method: train.Hyperbox, Reject: true}}, 1, 10)
	assert.Equal(t, map[string]int{"unknown": 1}, report.Confusion["0"])
}

func TestABadLabelIsRefused(t *testing.T) {
	table := clusters(10, 10)
	table.Labels[3] = 7
	_, err := CrossValidate(t.Context(), table, Options{Train: boxes})
	assert.ErrorContains(t, err, "label")
}

// Each person has a random label and five rows, so only a leak does better than chance.
func TestCopiesAndGroupsLeakNothing(t *testing.T) {
	accuracy := func(noise float64, grouped bool) float64 {
		random := rand.New(rand.NewPCG(1, 1))
		table := clusters(0, 0)
		for person := range int32(200) {
			label := random.Int32N(2)
			for range 5 {
				table.Values, table.Labels = append(table.Values, float64(person)+noise*random.Float64()), append(table.Labels, label)
				if grouped {
					table.Groups = append(table.Groups, person)
				}
			}
		}
		report, err := CrossValidate(t.Context(), table, Options{Train: boxes})
		require.NoError(t, err)
		return report.Accuracy
	}
	assert.Greater(t, accuracy(0.01, false), 0.95)
	assert.InDelta(t, 0.5, accuracy(0.01, true), 0.1)
	assert.InDelta(t, 0.5, accuracy(0, false), 0.1)
}

func TestSplitsByTimeGrow(t *testing.T) {
	table := clusters(30, 30)
	for r := range 60 {
		table.Times = append(table.Times, float64(r%30))
	}
	report, err := CrossValidate(t.Context(), table, Options{Train: boxes})
	require.NoError(t, err)
	for i, split := range report.Splits {
		assert.Equal(t, []int{10 * (i + 1), 10}, []int{split.TrainingRows, split.HeldOutRows})
	}
	_, err = CrossValidate(t.Context(), table, Options{Train: boxes, Plan: Plan{Repeats: 2}})
	assert.ErrorContains(t, err, "same splits")
}

func TestPruningWithinEachSplit(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	table := clusters(0, 0)
	table.Inputs = []ir.Input{{Name: "x"}, {Name: "y"}}
	for r := range int32(100) {
		table.Values, table.Labels = append(table.Values, random.NormFloat64()+float64(2*(r%2)), random.NormFloat64()), append(table.Labels, r%2)
	}
	whole, err := CrossValidate(t.Context(), table, Options{Train: boxes})
	require.NoError(t, err)
	pruned, err := CrossValidate(t.Context(), table, Options{Train: boxes, Prune: true})
	require.NoError(t, err)
	for i, split := range pruned.Splits {
		assert.Less(t, split.Synapses, whole.Splits[i].Synapses)
		assert.Equal(t, split.Dendrites, split.ClassDendrites["0"]+split.ClassDendrites["1"])
	}
}
