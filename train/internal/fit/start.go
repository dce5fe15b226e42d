package fit

import (
	"math"
	"math/rand/v2"

	"github.com/lsnnc/lsnnc/train/internal/fit/lanes"
)

// start returns a model whose map keeps distances, and whose boxes are points among their classes' rows.
func start(data *view, rows []int32, r recipe, rng *rand.Rand) *model {
	groups := data.byClass(rows)
	first := make([]int, data.classes+1)
	for c, group := range groups {
		count := int(r.density*math.Sqrt(float64(len(group))) + 0.5)
		first[c+1] = first[c] + max(1, min(count, len(group)))
	}
	m := newModel(data, r.dim, first)
	for j := range data.columns {
		m.weights[j*r.dim+j%r.dim] = r.gain
	}
	p := newPass(m)
	for c, group := range groups {
		rng.Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
		cluster(m, p, m.class(c), group)
	}
	return m
}

// cluster places the boxes by a few rounds of k-means on the first of the rows, which are shuffled.
func cluster(m *model, p *pass, boxes lanes.Boxes, rows []int32) {
	const rounds, rowsPerBox = 4, 24
	count, dim := len(boxes.Radius), boxes.Dim
	rows = rows[:min(len(rows), count*rowsPerBox)]
	seeded := boxes.Centre
	p.each(m, rows[:min(len(rows), count)], func(block []int32) { seeded = seeded[copy(seeded, p.z[:len(block)*dim]):] })
	for range rounds {
		sums, members := make([]float32, count*dim), make([]float32, count)
		p.each(m, rows, func(block []int32) {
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

// winner is the first block with the highest score for row i.
func winner(scores []lanes.Block, i int) int {
	best, top := 0, scores[0][i]
	for k := range scores {
		if s := scores[k][i]; s > top {
			best, top = k, s
		}
	}
	return best
}
