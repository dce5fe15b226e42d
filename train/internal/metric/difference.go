package metric

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// differences finds pairs of nearly proportional inputs, such as a start and an end, whose difference
// tells the classes apart much better than either. Gradient descent would lose it in its own noise.
func differences(table *dataset.Table, features []feature, rows []int32) (found []feature) {
	const maxInputs, minCorrelation, significant = 256, 0.98, 25
	numeric := slices.DeleteFunc(slices.Clone(features), func(f feature) bool { return f.categories > 0 })
	numeric = numeric[:min(len(numeric), maxInputs)]
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, func(a, b int32) int { return cmp.Compare(table.Labels[a], table.Labels[b]) })
	columns, alone := make([][]float64, len(numeric)), make([]float64, len(numeric))
	for j, f := range numeric {
		for _, row := range rows {
			columns[j] = append(columns[j], table.Row(int(row))[f.input])
		}
		hideLump(columns[j])
		alone[j] = dependence(table, rows, f)
	}
	for j, f := range numeric {
		best, bestScore := f, float64(significant+2*len(table.Classes))
		for i := range j {
			factor, correlation := regress(columns[i], columns[j])
			if !(math.Abs(correlation) > minCorrelation) {
				continue
			}
			f.less, f.factor = &numeric[i], factor
			if score := dependence(table, rows, f); score > max(bestScore, 3*alone[i], 3*alone[j]) {
				best, bestScore = f, score
			}
		}
		if best.less != nil {
			found = append(found, best)
		}
	}
	return found
}

// hideLump makes gaps of the commonest value if it stands out among many, as 0 for "unknown" does.
func hideLump(values []float64) {
	counts, lump := map[float64]int{}, 0.0
	for _, v := range values {
		if counts[v]++; counts[v] > counts[lump] {
			lump = v
		}
	}
	for i, v := range values {
		if v == lump && counts[lump] > 1 && 2*len(counts) > len(values)-counts[lump] {
			values[i] = math.NaN()
		}
	}
}

// regress returns the slope of y on x, as short as its standard error allows, and their correlation.
// It passes over gaps.
func regress(x, y []float64) (slope, correlation float64) {
	var n, meanX, meanY, xx, xy, yy float64
	for i := range x {
		if !math.IsNaN(x[i] + y[i]) {
			n, meanX, meanY = n+1, meanX+x[i], meanY+y[i]
		}
	}
	meanX, meanY = meanX/n, meanY/n
	for i := range x {
		if dx, dy := x[i]-meanX, y[i]-meanY; !math.IsNaN(dx + dy) {
			xx, xy, yy = xx+float64(dx*dx), xy+float64(dx*dy), yy+float64(dy*dy)
		}
	}
	slope, correlation = xy/xx, xy/math.Sqrt(xx)/math.Sqrt(yy)
	if !(math.Abs(slope) > 1e-30 && math.Abs(slope) < 1e30) {
		return 0, 0
	}
	var residual float64
	for i := range x {
		if e := y[i] - meanY - float64(slope*(x[i]-meanX)); !math.IsNaN(e) {
			residual += float64(e * e)
		}
	}
	return geometry.Shortest(slope, 3*math.Sqrt(residual/xx/n)), correlation
}

// dependence is the [separation] of a feature's ranks, which outliers do not upset, or of their
// distances from the middle, which show a class that lies within an interval.
func dependence(table *dataset.Table, byClass []int32, f feature) float64 {
	ranks := make([]float64, len(byClass))
	for i, row := range byClass {
		ranks[i] = f.of(table.Row(int(row)))
	}
	sorted := slices.Sorted(slices.Values(ranks))
	distances := make([]float64, len(ranks))
	for i, v := range ranks {
		below, _ := slices.BinarySearch(sorted, v)
		ranks[i], distances[i] = float64(below), math.Abs(float64(below-len(ranks)/2))
	}
	return max(separation(table, byClass, ranks), separation(table, byClass, distances))
}
