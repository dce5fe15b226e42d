package boost

import (
	"context"
	"math"
	"slices"
)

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

// extend turns a further row of H into the further row of L, whose last entry is at least √floor.
// The first done entries are those of L already.
func (l cholesky) extend(row []float64, done int, floor float64) {
	n := len(l)
	for i := done; i < n; i++ {
		row[i] = (row[i] - dot(l[i][:i], row[:i])) / l[i][i]
	}
	row[n] = math.Sqrt(max(row[n]-dot(row[:n], row[:n]), floor))
}

// forwardMany replaces the first len(l) entries of each vector b by L⁻¹·b, whose entries before first
// are 0. Four vectors at a time share the loads of L, which is too large for the fast caches.
func (l cholesky) forwardMany(vectors [][]float64, first int) {
	for ; len(vectors) >= 4; vectors = vectors[4:] {
		a, b, c, d := vectors[0], vectors[1], vectors[2], vectors[3]
		for i := first; i < len(l); i++ {
			sa, sb, sc, sd := dotFour(l[i][first:i], a[first:], b[first:], c[first:], d[first:])
			pivot := l[i][i]
			a[i], b[i], c[i], d[i] = (a[i]-sa)/pivot, (b[i]-sb)/pivot, (c[i]-sc)/pivot, (d[i]-sd)/pivot
		}
	}
	for _, b := range vectors {
		l.forward(b, first)
	}
}

func dotFour(x, a, b, c, d []float64) (sa, sb, sc, sd float64) {
	a, b, c, d = a[:len(x)], b[:len(x)], c[:len(x)], d[:len(x)]
	for i, v := range x {
		sa += float64(v * a[i])
		sb += float64(v * b[i])
		sc += float64(v * c[i])
		sd += float64(v * d[i])
	}
	return sa, sb, sc, sd
}

// factorise returns the factor of a matrix, given the rows of its lower triangle.
func factorise(ctx context.Context, rows [][]float64, floor float64) (l cholesky) {
	for four := range slices.Chunk(rows, 4) {
		if ctx.Err() != nil {
			break
		}
		four, done := slices.Clone(four), len(l)
		for i := range four {
			four[i] = slices.Clone(four[i])
		}
		l.forwardMany(four, 0)
		for _, row := range four {
			l.extend(row, done, floor)
			l = append(l, row)
		}
	}
	return l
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
func (l cholesky) inverseDiagonal(ctx context.Context) []float64 {
	diagonal, columns := make([]float64, len(l)), matrix[float64](4, len(l))
	for first := 0; first < len(l) && ctx.Err() == nil; first += 4 {
		columns = columns[:min(4, len(l)-first)]
		for i, column := range columns {
			clear(column)
			column[first+i] = 1
		}
		l.forwardMany(columns, first)
		for i, column := range columns {
			diagonal[first+i] = dot(column, column)
		}
	}
	return diagonal
}
