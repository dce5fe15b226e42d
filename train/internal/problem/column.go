package problem

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// known returns an input's values in every stride-th row, sorted and without gaps.
func known(table *dataset.Table, input, stride int) []float64 {
	values := make([]float64, 0, table.Len()/stride+1)
	for r := 0; r < table.Len(); r += stride {
		if v := table.Row(r)[input]; !math.IsNaN(v) {
			values = append(values, v)
		}
	}
	slices.Sort(values)
	return values
}

// spread is the standard deviation of sorted values to three digits or, where outliers inflate that,
// the deviation of a normal distribution with the same quartiles. It is 0 for a constant.
func spread(values []float64) float64 {
	if isConstant(values) {
		return 0
	}
	_, deviation := moments(values)
	if quartiles := values[len(values)*3/4] - values[len(values)/4]; quartiles > 0 {
		deviation = min(deviation, quartiles/1.349)
	}
	return min(geometry.Shortest(deviation, deviation/200), ir.MaxMagnitude)
}

func isConstant(sorted []float64) bool { return len(sorted) == 0 || sorted[0] == sorted[len(sorted)-1] }

// moments returns the mean and the standard deviation of sorted values that are not constant. It
// works on them mapped to 0…1, where their squares do not underflow.
func moments(sorted []float64) (mean, deviation float64) {
	n, width := float64(len(sorted)), sorted[len(sorted)-1]-sorted[0]
	var variance float64
	for _, v := range sorted {
		mean += (v - sorted[0]) / width / n
	}
	for _, v := range sorted {
		off := (v-sorted[0])/width - mean
		variance += off * off / n
	}
	return sorted[0] + float64(mean*width), width * math.Sqrt(variance)
}
