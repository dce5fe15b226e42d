package boost

import (
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// scores returns the teacher's scores on other rows or, if fold is not negative, those of the
// forests that did not see that fold.
func (t *teacher) scores(ctx context.Context, rows *data, fold int) ([][]float32, error) {
	const block = 1 << 13
	n := len(rows.weights)
	scores := t.baseline(n)
	_, err := parallel.Map(ctx, (n+block-1)/block, func(b int) struct{} {
		from, to := b*block, min(b*block+block, n)
		part, own := rows.slice(from, to), make([][]float32, len(scores))
		for class := range own {
			own[class] = scores[class][from:to]
		}
		for i, forests := range t.final {
			if fold >= 0 {
				forests = t.committees[i].forests[fold : fold+1]
			}
			for _, f := range forests {
				f.addTo(ctx, own, float32(t.shares[i]/float64(len(forests))), part)
			}
		}
		return struct{}{}
	})
	return scores, err
}

// meanEffects returns a factor's effects in the blend, by class.
func (t *teacher) meanEffects(factor int) [][]float32 {
	mean := matrix[float32](t.classes, t.factors[factor].levels)
	for i, forests := range t.final {
		for _, f := range forests {
			for class, e := range f.effects[factor] {
				addScaled(mean[class], e, float32(t.shares[i]/float64(len(forests))))
			}
		}
	}
	return mean
}

// maxStudentColumns bounds the work of a search. The teacher's least useful columns go.
const maxStudentColumns = 128

// lesson returns the columns that a student may read, and the rows that the teacher reads, of a
// resampling of the table.
func (t *teacher) lesson(rs resampling) (columns []column, rows *data) {
	gains := make([]float64, len(t.columns))
	for _, forests := range t.final {
		addScaled(gains, splitGains(forests, len(gains)), 1)
	}
	rows = &data{classes: t.classes, weights: rs.weights, columns: make([]column, len(t.columns))}
	donors := rs.resample(t.columns, func(j int) bool { return gains[j] > 0 || t.columns[j].isFactor() })
	for j, c := range t.columns {
		if gains[j] > 0 {
			rows.columns[j] = c.at(donors[j])
		}
	}
	visible := slices.Clone(rows.columns)
	for i, f := range t.factors {
		j, effects := f.column, t.meanEffects(i)
		rows.factors = append(rows.factors, factor{j, f.levels, gather(f.level, donors[j])})
		if slices.ContainsFunc(effects, func(e []float32) bool { return slices.Max(e) > negligibleEffect }) {
			c := t.columns[j]
			visible[j], gains[j] = groupRare(c, t.values(c.input()), effects).at(donors[j]), math.MaxFloat64
		}
	}
	for _, j := range largest(gains, maxStudentColumns) {
		columns = append(columns, visible[j])
	}
	return columns, rows
}
