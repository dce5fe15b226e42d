package evaluate

import (
	"math"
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
	assert.ErrorContains(t, err, `split 1 of 5, which holds out the only row of "0": `)

	report := crossValidate(t, Options{Train: train.Options{Method: train.Hyperbox, Reject: true}}, 1, 10)
	assert.Equal(t, map[string]int{"unknown": 1}, report.Confusion["0"])
}
