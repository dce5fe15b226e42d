package metric

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/heldout"
)

// A gapEffect is what each class's logit gains when an input is missing. The map to z cannot
// learn that, as it sees only the stand-in.
type gapEffect struct {
	input  int
	logits []float64
}

// gapEffects fits the effects that are more than chance, an input at a time, and shifts the model to
// suit the rows without gaps. The rows are drawn by weight.
func (m *model) gapEffects(data *matrix, rows []int32, scale float64) (effects []gapEffect) {
	const maxEffects, chanceBits, rounds = 32, 5, 12
	unweighted := *data.table
	unweighted.Weights = nil
	var logits []float32
	for input := range unweighted.Inputs {
		lacks := func(row int32) bool { return math.IsNaN(unweighted.Row(int(row))[input]) }
		if len(effects) == maxEffects || !slices.ContainsFunc(rows, lacks) {
			continue
		}
		if logits == nil {
			logits = m.logits(data, rows)
		}
		// refit returns the biases that suit one side, and the bits that they save there.
		refit := func(lacking bool) (bias []float64, saving float64) {
			side := heldout.Logits{Table: &unweighted}
			for i, row := range rows {
				if lacks(row) == lacking {
					side.Rows, side.Values = append(side.Rows, row), append(side.Values, logits[i*data.classes:][:data.classes]...)
				}
			}
			if side.Rows == nil {
				return make([]float64, data.classes), 0
			}
			bias, saving = biases(side.Values, data.labelsOf(side.Rows), scale, rounds), side.Loss(scale, 0).Total
			for i := range side.Values {
				side.Values[i] += float32(bias[i%data.classes])
			}
			return bias, saving - side.Loss(scale, 0).Total
		}
		effect, saving := refit(true)
		if repeats := max(1, float64(len(rows))/float64(unweighted.Len())); saving/repeats < float64(chanceBits+data.classes) {
			continue
		}
		present, _ := refit(false)
		for i := range logits {
			if lacks(rows[i/data.classes]) {
				logits[i] += float32(effect[i%data.classes])
			} else {
				logits[i] += float32(present[i%data.classes])
			}
		}
		m.shift(present)
		for c := range effect {
			effect[c] -= present[c]
		}
		least := slices.Min(effect)
		for c := range effect {
			effect[c] -= least
		}
		effects = append(effects, gapEffect{input, effect})
	}
	return effects
}
