package boost

import "math"

// A cholesky is the lower triangle L of a matrix H = L·Lᵀ, by rows. It grows a row at a time.
type cholesky [][]float64

// forward replaces b by L⁻¹·b. The entries of b before first are 0.
func (l cholesky) forward(b []float64, first int) {
	for i := first; i < len(l); i++ {
		b[i] = (b[i] - dot(l[i][first:i], b[first:i])) / l[i][i]
	}
}

// backward replaces b by L⁻ᵀ·b.
func (l cholesky) backward(b []float64) {
	for i := len(l) - 1; i >= 0; i-- {
		b[i] /= l[i][i]
		addScaled(b[:i], l[i][:i], -b[i])
	}
}

// next turns a further row of H into the further row of L. Its last entry is at least √floor.
func (l cholesky) next(row []float64, floor float64) {
	n := len(l)
	l.forward(row, 0)
	row[n] = math.Sqrt(max(row[n]-dot(row[:n], row[:n]), floor))
}

// inverseColumn returns column j of H⁻¹.
func (l cholesky) inverseColumn(j int) []float64 {
	column := make([]float64, len(l))
	column[j] = 1
	l.forward(column, j)
	l.backward(column)
	return column
}

// inverseDiagonal returns the diagonal of H⁻¹.
func (l cholesky) inverseDiagonal() []float64 {
	diagonal, column := make([]float64, len(l)), make([]float64, len(l))
	for j := range l {
		clear(column)
		column[j] = 1
		l.forward(column, j)
		diagonal[j] = dot(column[j:], column[j:])
	}
	return diagonal
}
