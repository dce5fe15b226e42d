package rotated

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// principalAxes returns an orthonormal basis, the axis of greatest variance first. It is Jacobi's
// method, written out because a library's rounding differs from one processor to the next.
func principalAxes(rows [][]float64) (basis [][]float64) {
	const maxSweeps, negligible = 30, 1e-14
	a := scatterMatrix(rows)
	for i := range a {
		basis = append(basis, make([]float64, len(a)))
		basis[i][i] = 1
	}
	for sweep, turned := 0, true; turned && sweep < maxSweeps; sweep++ {
		turned = false
		for i := range a {
			for j := range i {
				if !(math.Abs(a[i][j]) > negligible*math.Sqrt(math.Abs(a[i][i]*a[j][j]))) {
					continue
				}
				// This rotation, of at most 45°, makes a[i][j] zero.
				theta := (a[i][i] - a[j][j]) / (2 * a[i][j])
				tangent := math.Copysign(1, theta) / (math.Abs(theta) + math.Sqrt(1+float64(theta*theta)))
				givens(a[i], a[j], tangent)
				for _, row := range a {
					givens(row[i:i+1], row[j:j+1], tangent)
				}
				givens(basis[i], basis[j], tangent)
				a[i][j], a[j][i], turned = 0, 0, true
			}
		}
	}
	order := make([]int, len(a))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(a[j][j], a[i][i]) })
	sorted := make([][]float64, len(a))
	for k, i := range order {
		if sorted[k] = basis[i]; slices.Max(basis[i]) < -slices.Min(basis[i]) {
			sorted[k] = plus(basis[i], -2, basis[i]) // either sign would do, and this one reads better
		}
	}
	return sorted
}

// scatterMatrix is the covariance matrix up to a factor, which keeps its entries from overflowing.
func scatterMatrix(rows [][]float64) (scatter [][]float64) {
	mean := make([]float64, len(rows[0]))
	for _, row := range rows {
		addTo(mean, 1/float64(len(rows)), row)
	}
	var centred []float64
	for j, m := range mean {
		for _, row := range rows {
			centred = append(centred, row[j]-m)
		}
	}
	normalise(centred)
	for a := range slices.Chunk(centred, len(rows)) {
		var products []float64
		for b := range slices.Chunk(centred, len(rows)) {
			products = append(products, geometry.Dot(a, b))
		}
		scatter = append(scatter, products)
	}
	return scatter
}
