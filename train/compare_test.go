package train

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
)

// noisyModels returns two models' logits for the same rows, with independent errors of these sizes.
func noisyModels(rows int, errors ...float64) (models []heldout.Logits) {
	random, table := rand.New(rand.NewPCG(1, 0)), &dataset.Table{Classes: []string{"a", "b"}}
	models = []heldout.Logits{{Table: table}, {Table: table}}
	for r := range int32(rows) {
		table.Labels = append(table.Labels, r%2)
		for i := range models {
			logit := float64(2*(r%2)-1) + errors[i]*random.NormFloat64()
			models[i].Rows, models[i].Values = append(models[i].Rows, r), append(models[i].Values, 0, float32(logit))
		}
	}
	return models
}

func TestTheSlowerNetMustPayForItsTime(t *testing.T) {
	for _, test := range []struct {
		rows            int
		noise, slowdown float64
		sums            bool
	}{
		{5000, 0.8, 4, true},
		{100, 0.9, 4, false}, // the gain is noise
		{100, 1.1, 0.25, true},
		{100, 1, 0.9, false}, // a tie
		{5000, 1.3, 0.25, false},
	} {
		models := noisyModels(test.rows, 1, test.noise)
		c := compare(models[0], models[1])
		c.boxes.time, c.sums.time = 1, test.slowdown
		assert.Equal(t, test.sums, c.sumsPay(), test)
	}
}

func TestAMixMustPayForItsTime(t *testing.T) {
	for _, test := range []struct {
		rows     int
		slowdown float64
		pays     bool
	}{{5000, 4, true}, {150, 4, false}, {5000, 1e9, false}} {
		models := noisyModels(test.rows, 1, 1)
		c := compare(models[0], models[1])
		c.boxes.time, c.sums.time, c.mix.time = 1, 1, test.slowdown
		assert.Equal(t, test.pays, c.mixPays(), test)
	}
}

func TestAMixedNetGivesTheMixedLogits(t *testing.T) {
	random, table := rand.New(rand.NewPCG(1, 0)), &dataset.Table{Classes: []string{"a", "b"}, Inputs: []ir.Input{{Name: "x"}, {Name: "y"}}}
	for r := range int32(400) {
		table.Values, table.Labels = append(table.Values, random.NormFloat64()+float64(r%2), random.NormFloat64()), append(table.Labels, r%2)
	}
	j, err := newJob(table, Options{})
	require.NoError(t, err)
	j.declare()
	j.folds = heldout.Folds(table, 0)
	selection, err := j.selectMetric(t.Context(), 0, j.Progress)
	require.NoError(t, err)
	boxes, err := selection.Train(t.Context(), nil, j.Progress)
	require.NoError(t, err)
	sums, err := j.boost(t.Context(), nil, nil, j.Progress)
	require.NoError(t, err)

	mixed := j.mixedNet(sums.Model, boxes, mixture{ofSums: 0.7, ofBoxes: 0.4})
	require.NoError(t, mixed.Verify())
	for r := range 50 {
		logit := func(net *ir.Net) float64 {
			_, scores := net.Evaluate(table.Row(r))
			assert.Equal(t, math.Round(scores[1]), scores[1])
			return net.Softmax.Scale * (scores[1] - scores[0])
		}
		assert.InDelta(t, 0.7*logit(sums.net)+0.4*logit(boxes.Written(j.net)), logit(mixed), 0.05)
	}
}
