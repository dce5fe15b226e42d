package boost

import (
	"context"
	"slices"
)

// A forest is the model that boosting makes.
type forest struct {
	bases   []float32
	trees   []tree      // for each round, one for each learned class
	effects [][]effects // by factor, then class
}

// addTo adds the forest's scores, times weight, to those of the data's rows.
func (f *forest) addTo(ctx context.Context, scores [][]float32, weight float32, d *data) {
	scratch := make([]int32, 2*len(scores[0]))
	for class, base := range f.bases {
		for r := range scores[class] {
			scores[class][r] += float32(weight * base)
		}
		for i := range f.effects {
			f.effects[i][class].addTo(scores[class], weight, &d.factors[i])
		}
	}
	for i, t := range f.trees {
		if ctx.Err() != nil {
			return
		}
		t.addTo(scores[firstLearned(d.classes)+i%d.learned()], weight, d.columns, scratch)
	}
}

// snapshot returns a copy that later rounds do not change.
func (f *forest) snapshot() forest {
	copied := forest{f.bases, slices.Clip(f.trees), slices.Clone(f.effects)}
	for i := range copied.effects {
		copied.effects[i] = slices.Clone(copied.effects[i])
		for class, e := range copied.effects[i] {
			copied.effects[i][class] = slices.Clone(e)
		}
	}
	return copied
}

const (
	maxTreeRows = 1 << 16
	treeBlend   = 1.0
)

// A booster grows a forest by gradient boosting, on all rows but some that it holds out.
type booster struct {
	forest
	data    *data
	held    []int32
	weights []float32 // 0 on the held-out rows
	softmax *softmax
	slopes  *derivatives
	grower  grower
}

func newBooster(d *data, held []int32, s shape, seed uint64, number int) *booster {
	b := &booster{data: d, held: held, weights: slices.Clone(d.weights), slopes: newDerivatives(d.len())}
	for _, r := range held {
		b.weights[r] = 0
	}
	b.bases = d.priors(b.weights)
	b.softmax = newSoftmax(level(b.bases, d.len()))
	b.grower = grower{shape: s, directions: d.directions, rng: newRand(seed, stageTeacher, number), scratch: make([]int32, 2*d.len())}
	for _, f := range d.factors {
		byClass := make([]effects, d.classes)
		for class := range byClass {
			byClass[class] = make(effects, f.levels)
		}
		b.effects = append(b.effects, byClass)
	}
	return b
}

// boost adds some rounds of trees. The effects take one step before them.
func (b *booster) boost(ctx context.Context, rounds int) {
	d := b.data
	size := min(b.grower.rows*float64(d.len()-len(b.held)), maxTreeRows)
	for round := range rounds {
		for class := firstLearned(d.classes); class < d.classes && ctx.Err() == nil; class++ {
			scores := b.softmax.scores[class]
			for i := 0; i < len(d.factors) && round == 0; i++ {
				b.differentiate(class)
				b.effects[i][class].step(&d.factors[i], b.slopes, scores)
				b.softmax.update(class)
			}
			b.differentiate(class)
			b.slopes.draw(size, treeBlend, b.grower.rng.Uint64())
			t := b.grower.grow(d.columns, class, b.slopes)
			t.addTo(scores, 1, d.columns, b.grower.scratch)
			b.softmax.update(class)
			b.trees = append(b.trees, t)
		}
	}
}

func (b *booster) differentiate(class int) {
	n := len(b.weights)
	exps, totals, labels := b.softmax.exps[class][:n], b.softmax.totals[:n], b.data.labels[:n]
	gradient, curvature := b.slopes.gradient[:n], b.slopes.curvature[:n]
	for r, weight := range b.weights {
		p := exps[r] / float32(totals[r])
		var is int32
		if labels[r] == int32(class) {
			is = 1
		}
		gradient[r], curvature[r] = weight*(float32(is)-p), weight*p*(1-p)
	}
}

// heldLoss is the total log-loss of the held-out rows.
func (b *booster) heldLoss() (loss float64) {
	for _, r := range b.held {
		loss += float64(float64(b.data.weights[r]) * b.softmax.loss(int(b.data.labels[r]), int(r)))
	}
	return loss
}
