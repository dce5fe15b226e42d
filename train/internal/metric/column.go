package metric

import (
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// narrowest is the least spread of a feature that a coefficient can scale up with no risk of overflow.
const narrowest = 1e-150

// widest is the greatest spread of a column.
const widest = 8

// A column is a feature that varies.
type column struct {
	feature
	kurtosis float64
	transform
	plain transform // the one to fall back on where there is no room for a curve
}

// A transform is (x - centre)·scale, where x is a feature or its curve.
type transform struct {
	curve         ir.Curve // without knots where the feature is read as it is
	centre, scale float64
}

func (r *transform) apply(x float64) float32 {
	if r.curve.Knots != nil {
		x = r.curve.At(x)
	}
	return float32((x - r.centre) * r.scale)
}

// describe returns a column for each feature that varies.
func describe(ctx context.Context, table *dataset.Table, features []feature) ([]column, error) {
	columns, err := parallel.Map(ctx, len(features), func(j int) column {
		values := make([]float64, table.Len())
		for i := range values {
			values[i] = features[j].of(table.Row(i))
		}
		return newColumn(features[j], values)
	})
	return slices.DeleteFunc(columns, func(c column) bool { return c.scale == 0 }), err
}

// newColumn overwrites the values. It leaves the scale of a constant at 0.
func newColumn(f feature, values []float64) column {
	const (
		heavyTails = 6    // a normal distribution has a kurtosis of 3
		distant    = 1e11 // so many widths from zero, a sum would lose the feature to rounding
		sampled    = 1 << 13
	)
	c := column{feature: f}
	lo, hi := slices.Min(values), slices.Max(values)
	if lo == hi {
		return c
	}
	if hi-lo < narrowest {
		// A curve levels off, so it can magnify safely. A rise of 1 could make its slope infinite.
		const rise = 1e-50
		c.curve.Knots = []ir.Knot{{X: lo, Y: 0}, {X: hi, Y: rise}}
		c.standardiseCurve(values, lo, hi)
		c.plain = c.transform
		return c
	}
	c.centre, c.scale, c.kurtosis = measure(values, lo, hi)
	if math.Abs(lo) > distant*(hi-lo) {
		c.transform = transform{ir.Curve{Knots: []ir.Knot{{X: lo, Y: 0}, {X: hi, Y: 1}}}, (c.centre - lo) / (hi - lo), c.scale * (hi - lo)}
	}
	c.plain = c.transform
	if f.categories > 0 {
		return c
	}
	sample := []float64{lo, hi}
	for i := 0; i < len(values); i += 1 + len(values)/sampled {
		sample = append(sample, values[i])
	}
	slices.Sort(sample)
	edges := clusterEdges(sample)
	if c.kurtosis <= heavyTails && edges == nil {
		return c
	}
	if knots := normalCurve(sample, edges); knots != nil {
		c.curve.Knots = knots
		c.standardiseCurve(values, lo, hi)
	}
	return c
}

// standardiseCurve sets the centre and the scale from the values, which it puts through the curve.
func (r *transform) standardiseCurve(values []float64, lo, hi float64) {
	for i, x := range values {
		values[i] = r.curve.At(x)
	}
	r.centre, r.scale, _ = measure(values, r.curve.At(lo), r.curve.At(hi))
}

// measure returns what standardises values from lo to hi. The scale of a rare flag is capped, or
// that one feature would take up all the range of a byte.
func measure(values []float64, lo, hi float64) (centre, scale, kurtosis float64) {
	n, perWidth := float64(len(values)), 1/(hi-lo)
	var mean, second, fourth float64
	for _, x := range values {
		mean += float64((x - lo) * perWidth)
	}
	mean /= n
	for _, x := range values {
		offset := float64((x-lo)*perWidth) - mean
		square := float64(offset * offset)
		second, fourth = second+square, fourth+float64(square*square)
	}
	return lo + mean/perWidth, min(math.Sqrt(n/second), widest) * perWidth, n * fourth / (second * second)
}
