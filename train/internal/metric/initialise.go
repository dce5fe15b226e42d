package metric

import (
	"context"
	"math/rand/v2"

	"github.com/lsnnc/lsnnc/train/internal/metric/lanes"
)

// initialise returns a model whose map nearly keeps distances, and whose boxes are points among their
// classes' rows. The rows are in random order.
func initialise(ctx context.Context, data *matrix, rows []int32, r config, rng *rand.Rand) (*model, error) {
	if r.tree {
		return initialiseAsTree(ctx, data, rows, r)
	}
	groups := data.byClass(rows)
	m := newModel(data.width, lanes.Pad(r.dim), r.allocate(groups))
	for i := range len(data.columns) * m.boxes.Dim {
		m.weights[i] = gaussian(rng) / sqrt32(float32(len(data.columns)))
	}
	if len(data.columns) > r.dim {
		findAxes(m, data, rows)
	} else {
		// The first entries are the columns themselves. The random rest round the corners of d1.
		for j := range data.columns {
			clear(m.column(j)[:len(data.columns)])
			m.column(j)[j] = 1
		}
	}
	for i := range m.weights {
		m.weights[i] *= r.gain / sqrt32(float32(r.dim))
	}
	// An entry of the padding is always 0 and inside every box, so it gets no gradient.
	for d := r.dim; d < m.boxes.Dim; d++ {
		for j := range data.columns {
			m.column(j)[d] = 0
		}
		for k := range m.count() {
			m.boxes.Slice(k, k+1).Half[d] = 1
		}
	}
	p := newPass(m)
	for c, group := range groups {
		cluster(p, m.class(c), data, group)
	}
	return m, nil
}

// findAxes turns random weights toward the principal axes, by subspace iteration. Each row is first
// moved along its class's mean, which favours the axes that part the classes.
func findAxes(m *model, data *matrix, rows []int32) {
	const sampled, rounds, emphasis = 512, 4, 2
	n, dim := lanes.Pad(min(len(rows), sampled)), m.boxes.Dim
	u, z := make([]float32, n*data.width), make([]float32, n*dim)
	next := u
	for _, group := range data.byClass(first(sampled, rows)) {
		mean, share := make([]float32, data.width), data.perColumn(emphasis/float32(max(len(group), 1)))
		for _, row := range group {
			lanes.MulAdd(mean, mean, data.row(row), share)
		}
		for _, row := range group {
			for j, v := range data.row(row) {
				next[j] = v + mean[j]
			}
			next = next[data.width:]
		}
	}
	for range rounds {
		lanes.Product(z, u, m.weights, n, data.width, dim, data.width, 1)
		lanes.Product(m.weights, u, z, data.width, n, dim, 1, data.width)
		orthonormalise(m.weights, dim)
	}
}

// orthonormalise applies Gram-Schmidt to the dim columns of w.
func orthonormalise(w []float32, dim int) {
	dot := func(d, e int) (sum float32) {
		for j := 0; j < len(w); j += dim {
			sum += float32(w[j+d] * w[j+e])
		}
		return sum
	}
	for d := range dim {
		for e := range d {
			overlap := dot(d, e)
			for j := 0; j < len(w); j += dim {
				w[j+d] -= float32(overlap * w[j+e])
			}
		}
		length := sqrt32(dot(d, d)) + 1e-12
		for j := 0; j < len(w); j += dim {
			w[j+d] /= length
		}
	}
}

// cluster places the boxes by a few rounds of k-means on a sample of the rows.
func cluster(p *pass, boxes lanes.Boxes, data *matrix, rows []int32) {
	const rounds, rowsPerBox = 3, 24
	count, dim := len(boxes.Radius), boxes.Dim
	unset := boxes.Centre
	p.each(data, first(count, rows), func(block []int32) { unset = unset[copy(unset, p.z[:len(block)*dim]):] })
	for range rounds {
		sums, members := make([]float32, count*dim), make([]float32, count)
		p.each(data, first(count*rowsPerBox, rows), func(block []int32) {
			scores := p.boxes[:count]
			lanes.Score(scores, p.entries, boxes)
			for i := range block {
				k := winner(scores, i)
				members[k]++
				for d, z := range p.z[i*dim:][:dim] {
					sums[k*dim+d] += z
				}
			}
		})
		for i, sum := range sums {
			if n := members[i/dim]; n > 0 {
				boxes.Centre[i] = sum / n
			}
		}
	}
}
