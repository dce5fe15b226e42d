package boost

import (
	"cmp"
	"context"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// An Oracle sets the logits of a row, one for each class. It is called from several goroutines.
type Oracle func(row, logits []float64)

// Imitate learns a model that gives nearly the oracle's probabilities, on the table's rows and near
// them. It reads neither the table's labels nor [Options.Folds].
func Imitate(ctx context.Context, table *dataset.Table, oracle Oracle, options Options) (*Model, error) {
	t, classes := newTrainer(ctx, options), len(table.Classes)
	logits, answers := make([]float64, classes), make([]int32, table.Len())
	for r := 0; r < len(answers) && ctx.Err() == nil; r++ {
		oracle(table.Row(r), logits)
		answers[r] = int32(slices.Index(logits, slices.Max(logits)))
	}
	d, err := newData(ctx, table, answers, classes, t.Seed)
	if err != nil {
		return nil, err
	}
	t.meter.reach(0.1)
	rs := t.resampling(d)
	for _, f := range d.factors {
		c := &d.columns[f.column]
		*c = groupRare(*c, d.values(c.input()), oracle.effects(ctx, table, c.input()))
	}
	set, donors := &transferSet{weights: rs.weights}, filled(len(table.Inputs), rs.base)
	for j, rows := range rs.resample(d.columns, func(int) bool { return true }) {
		set.columns, donors[d.columns[j].input()] = append(set.columns, d.columns[j].at(rows)), rows
	}
	scores, err := oracle.scores(ctx, table, donors)
	if err != nil {
		return nil, err
	}
	set.setTargets(scores)
	set.keepTelling(max(2*maxStudentColumns, scorecardTests*cmp.Or(t.MaxDendrites, maxPerClass)))
	t.meter.reach(0.3)
	s, _, err := t.distil(set, d.len(), table.Classes)
	if err != nil {
		return nil, err
	}
	return s.model(table.Classes), nil
}

// keepTelling bounds the work of a search. It keeps the columns along which the targets vary most.
func (t *transferSet) keepTelling(count int) {
	if len(t.columns) <= count {
		return
	}
	evidence := make([]float64, len(t.columns))
	for _, targets := range t.targets {
		for j, c := range t.columns {
			var sums, weights [maxBins]float64
			for r, bin := range c.bin {
				sums[bin], weights[bin] = sums[bin]+float64(t.weights[r]*targets[r]), weights[bin]+float64(t.weights[r])
			}
			evidence[j] += bestGain(sums[:c.bins], weights[:c.bins], c.categorical())
		}
	}
	places := largest(evidence, count)
	slices.Sort(places)
	for i, j := range places {
		t.columns[i] = t.columns[j]
	}
	t.columns = t.columns[:len(places)]
}

// bestGain is the most squared error that one test saves: of one bin, or for numbers also of all up to one.
func bestGain(sums, weights []float64, categorical bool) (best float64) {
	all := sum(weights)
	mean := sum(sums) / all
	gain := func(total, weight float64) float64 {
		return square(total-float64(mean*weight)) / (weight*(all-weight)/all + 1)
	}
	var total, weight float64
	for bin := range sums {
		if total, weight = total+sums[bin], weight+weights[bin]; !categorical {
			best = max(best, gain(total, weight))
		}
		best = max(best, gain(sums[bin], weights[bin]))
	}
	return best
}

// scores asks the oracle about rows that take each input from its donor. The best score of each is 0.
func (o Oracle) scores(ctx context.Context, table *dataset.Table, donors [][]int32) ([][]float32, error) {
	const block = 256
	rows := len(donors[0])
	scores := matrix[float32](len(table.Classes), rows)
	_, err := parallel.Map(ctx, (rows+block-1)/block, func(b int) struct{} {
		row, logits := make([]float64, len(donors)), make([]float64, len(scores))
		for r := b * block; r < min(b*block+block, rows); r++ {
			for i := range row {
				row[i] = table.Row(int(donors[i][r]))[i]
			}
			o(row, logits)
			best := slices.Max(logits)
			for class, logit := range logits {
				scores[class][r] = float32(max(logit-best, -expLimit))
			}
		}
		return struct{}{}
	})
	return scores, err
}

// effects returns how far each category of an input moves each class's logit from where "other" has
// it, on average over a few rows.
func (o Oracle) effects(ctx context.Context, table *dataset.Table, input int) [][]float32 {
	const probes = 16
	codes := len(table.Inputs[input].Categories) + 1
	effects := matrix[float32](len(table.Classes), codes)
	other, logits := make([]float64, len(effects)), make([]float64, len(effects))
	for probe := range probes {
		row := slices.Clone(table.Row(probe * table.Len() / probes))
		row[input] = 0
		o(row, other)
		for code := 1; code < codes && ctx.Err() == nil; code++ {
			row[input] = float64(code)
			o(row, logits)
			for class := range effects {
				effects[class][code] += float32(min(max(logits[class]-other[class], -expLimit), expLimit) / probes)
			}
		}
	}
	return effects
}
