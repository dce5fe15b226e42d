package fit

import (
	"math"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/fit/lanes"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// A view is the rows as gradient descent sees them: each feature that varies, on a common scale.
type view struct {
	columns []column
	width   int // len(columns), padded
	values  []float32
	labels  []int32
	classes int
}

// A column is (x - centre)·scale, where x is a feature or its curve.
type column struct {
	feature       int
	curve         ir.Curve // without knots where the feature is read as it is
	centre, scale float64
}

func newView(p *problem.Problem, _ float64) *view {
	v := &view{labels: p.Labels, classes: len(p.Classes)}
	n := float64(p.Len())
	for j := range p.Features {
		var mean, square float64
		for i := range p.Len() {
			mean += p.Row(i)[j]
		}
		mean /= n
		for i := range p.Len() {
			d := p.Row(i)[j] - mean
			square += float64(d * d)
		}
		if sd := math.Sqrt(square / n); sd > 1e-100 && sd > 1e-12*math.Abs(mean) {
			v.columns = append(v.columns, column{feature: j, centre: mean, scale: 1 / sd})
		}
	}
	v.width = lanes.Pad(max(len(v.columns), 1))
	v.values = make([]float32, p.Len()*v.width)
	for i := range p.Len() {
		row, out := p.Row(i), v.row(int32(i))
		for j, c := range v.columns {
			out[j] = float32((row[c.feature] - c.centre) * c.scale)
		}
	}
	return v
}

func (v *view) row(i int32) []float32 { return v.values[int(i)*v.width:][:v.width] }

// byClass splits rows by their labels.
func (v *view) byClass(rows []int32) [][]int32 {
	groups := make([][]int32, v.classes)
	for _, i := range rows {
		groups[v.labels[i]] = append(groups[v.labels[i]], i)
	}
	return groups
}
