package heldout

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
)

func TestLog2(t *testing.T) {
	for _, x := range []float64{1e-300, 1e-7, 0.5, 0.7, 0.999, 1, 3, 1e100} {
		assert.InDelta(t, math.Log2(x), Log2(x), 1e-7)
	}
}

func TestBestScaleUndoesOverconfidence(t *testing.T) {
	random, l := rand.New(rand.NewPCG(1, 0)), Logits{Table: &dataset.Table{Classes: []string{"a", "b"}}}
	for r := range int32(5000) {
		logit, label := 3*random.NormFloat64(), int32(0)
		if random.Float64() < 1/(1+math.Exp2(-logit)) {
			label = 1
		}
		l.Table.Labels, l.Rows, l.Values = append(l.Table.Labels, label), append(l.Rows, r), append(l.Values, 0, float32(4*logit))
	}
	assert.InDelta(t, 0.25, l.BestScale(), 0.02)
	assert.Greater(t, l.Loss(1, 0).ZScore(l.Loss(0.25, 0)), 10.0)
}

func TestEveryFoldTrainsOnEveryClass(t *testing.T) {
	table := &dataset.Table{Inputs: []ir.Input{{Name: "x"}}, Classes: []string{"common", "single"}}
	for r := range 21 {
		table.Values, table.Labels = append(table.Values, float64(r)), append(table.Labels, int32(r/20))
	}
	folds := Folds(table, 0)
	assert.Len(t, folds, 5)
	table.Times = table.Values
	latest := Folds(table, 0)
	assert.Equal(t, []int32{17, 18, 19}, latest[0].HeldOut)
	for _, fold := range append(folds, latest...) {
		assert.Contains(t, fold.Training, int32(20))
		assert.Equal(t, 21, len(fold.Training)+len(fold.HeldOut))
	}
}
