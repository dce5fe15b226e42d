package boost

import (
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// A teacher is a blend of committees: too large and slow to ship, but as accurate as can be had.
type teacher struct {
	*data
	folds      [][]int32 // that its boosters held out, in their order
	committees []*committee
	shares     []float64  // of each committee's departure from the priors
	final      [][]forest // by committee: the forests that teach
}

// A trainer is what the stages of one training share.
type trainer struct {
	Options
	ctx   context.Context
	runs  int // committees so far, each of which draws its own random numbers
	meter meter
}

func (t *trainer) committee(d *data, folds [][]int32, s shape, steps int, afterStep func()) (*committee, error) {
	t.runs++
	c := newCommittee(d, folds, s, t.Seed, t.runs)
	return c, c.run(t.ctx, steps, afterStep)
}

// pilot boosts quickly on few folds, to show what a shape or some columns are worth.
func (t *trainer) pilot(d *data, s shape, folds [][]int32) (*committee, error) {
	s.rate = pilotRate
	steps := max(int(0.12*d.budget()/(d.stepWork(s)*float64(len(folds)))), minSteps)
	return t.committee(d, folds, s, min(steps, 100), func() { t.meter.creep(0.25) })
}

func (t *trainer) teach(d *data) (*teacher, error) {
	d, folds := d.thinned(max(maxTaughtScores/d.learned(), minThinnedRows), t.Folds, t.Seed)
	few, fewFolds := d.thinned(max(maxPilotScores/(d.learned()+1), minThinnedRows), folds, t.Seed)
	if len(fewFolds) == 0 {
		s := smallTrees
		s.rate = 0.1
		c, err := t.committee(d, make([][]int32, 1), s, 20, func() {})
		return &teacher{d, nil, []*committee{c}, []float64{1}, [][]forest{c.forests}}, err
	}
	explored, pilots, err := t.explore(few, fewFolds)
	if err != nil {
		return nil, err
	}
	for _, c := range explored.columns[len(d.columns):] {
		d.columns = append(d.columns, c.column(values(d.table, c.terms)))
	}
	folds = d.firstFolds(folds, d.len())
	plans := d.plans(pilots, few.len(), len(folds))
	teacher := &teacher{data: d, folds: folds[:plans[0].boosters]}
	for i, p := range plans {
		from, span, steps := 0.25+float64(0.4*float64(i))/float64(len(plans)), 0.4/float64(len(plans)), 0
		c, err := t.committee(d, teacher.folds, p.shape, p.most, func() {
			steps++
			t.meter.reach(from + float64(span*min(float64(steps)/float64(p.steps+1), 1)))
		})
		if err != nil {
			return nil, err
		}
		final := c
		if len(teacher.folds) == 1 { // or else no forest would have seen the fold
			if final, err = t.committee(d, make([][]int32, 2), p.shape, c.best, func() {}); err != nil {
				return nil, err
			}
		}
		teacher.committees, teacher.final = append(teacher.committees, c), append(teacher.final, final.longer)
	}
	teacher.blend()
	return teacher, nil
}

// explore tries learned sums and the shapes of trees. It returns the data with the sums that pay.
func (t *trainer) explore(d *data, folds [][]int32) (*data, []*committee, error) {
	folds = d.firstFolds(folds, min(pilotRows, 2*pilotRows/d.learned()))
	medium, err := t.pilot(d, mediumTrees, folds)
	if err != nil {
		return nil, nil, err
	}
	if t.MaxDendrites == 0 {
		if d, medium, err = t.learnSums(d, medium, folds); err != nil {
			return nil, nil, err
		}
	}
	if t.Abandon != nil && t.Abandon(gather(d.origin, folds[0]), byRow(medium.held, len(folds[0]))) {
		return nil, nil, ErrAbandoned
	}
	// The less of the loss is left, the less noise there is for a ridge to hold back.
	ridge := min(max(ridgeShare*medium.loss()/medium.losses[0], 0.2), 5)
	medium.shape.ridge = ridge
	small, err := t.pilot(d, smallTrees.withRidge(ridge), folds)
	if err != nil || small.loss() < medium.loss() && small.loss() < 0.97*small.losses[0] {
		return d, []*committee{small, medium}, err
	}
	large, err := t.pilot(d, largeTrees.withRidge(ridge), folds)
	return d, []*committee{small, medium, large}, err
}

// byRow lays the first rows of scores, which are by class, out one after another.
func byRow(scores [][]float32, rows int) []float32 {
	flat := make([]float32, 0, rows*len(scores))
	for r := range rows {
		for class := range scores {
			flat = append(flat, scores[class][r])
		}
	}
	return flat
}

// held returns the blend's scores on the folds' rows, each from the forests that did not see it.
func (t *teacher) held() [][]float32 {
	scores := t.baseline(len(t.committees[0].held[0]))
	for i, c := range t.committees {
		for class := range scores {
			addScaled(scores[class], c.held[class], float32(t.shares[i]))
		}
	}
	return scores
}

// baseline returns the part of the blend's scores that the committees leave to the priors.
func (t *teacher) baseline(rows int) [][]float32 {
	bases := make([]float32, t.classes)
	addScaled(bases, t.priors(t.weights), float32(1-sum(t.shares)))
	return level(bases, rows)
}

// heldLoss is the blend's mean log-loss on the folds' rows.
func (t *teacher) heldLoss() (loss float64) {
	rows := slices.Concat(t.folds...)
	s := newSoftmax(t.held())
	for i, r := range rows {
		loss += float64(float64(t.weights[r]) * s.loss(int(t.labels[r]), i))
	}
	return loss / sum(gather(t.weights, rows))
}

// blend finds the committees' shares on the held-out rows, which also calibrates the teacher. A
// penalty keeps them near equal where those rows say little.
func (t *teacher) blend() {
	const penalty = 10
	equal, rows := 1/float64(len(t.committees)), float64(len(t.committees[0].held[0]))
	t.shares = filled(len(t.committees), equal)
	cost := func() float64 {
		cost := float64(t.heldLoss() * rows)
		for _, share := range t.shares {
			cost += float64(penalty * square(share-equal))
		}
		return cost
	}
	best := cost()
	// A move takes from one share and gives to another, or scales them all.
	try := func(move func(shares []float64)) bool {
		before := slices.Clone(t.shares)
		move(t.shares)
		if now := cost(); now < best && slices.Min(t.shares) >= 0 {
			best = now
			return true
		}
		t.shares = before
		return false
	}
	for _, step := range []float64{0.16, -0.16, 0.04, -0.04} {
		for i := 1; i < len(t.shares); i++ {
			for try(func(shares []float64) { shares[0], shares[i] = shares[0]-step, shares[i]+step }) {
			}
		}
		for try(func(shares []float64) { addScaled(shares, shares, step/2) }) {
		}
	}
}

// scores returns the teacher's scores on other rows or, if fold is not negative, those of the
// forests that did not see that fold.
func (t *teacher) scores(ctx context.Context, rows *data, fold int) ([][]float32, error) {
	const block = 1 << 13
	n := len(rows.weights)
	scores := t.baseline(n)
	_, err := parallel.Map(ctx, (n+block-1)/block, func(b int) struct{} {
		from, to := b*block, min(b*block+block, n)
		part, own := rows.slice(from, to), make([][]float32, len(scores))
		for class := range own {
			own[class] = scores[class][from:to]
		}
		for i, forests := range t.final {
			if fold >= 0 {
				forests = t.committees[i].forests[fold : fold+1]
			}
			for _, f := range forests {
				f.addTo(ctx, own, float32(t.shares[i]/float64(len(forests))), part)
			}
		}
		return struct{}{}
	})
	return scores, err
}

// meanEffects returns a factor's effects in the blend, by class.
func (t *teacher) meanEffects(factor int) [][]float32 {
	mean := matrix[float32](t.classes, t.factors[factor].levels)
	for i, forests := range t.final {
		for _, f := range forests {
			for class, e := range f.effects[factor] {
				addScaled(mean[class], e, float32(t.shares[i]/float64(len(forests))))
			}
		}
	}
	return mean
}

// maxStudentColumns bounds the work of a search. The teacher's least useful columns go.
const maxStudentColumns = 128

// lesson returns the columns that a student may read, and the rows that the teacher reads, of a
// resampling of the table.
func (t *teacher) lesson(rs resampling) (columns []column, rows *data) {
	gains := make([]float64, len(t.columns))
	for _, forests := range t.final {
		addScaled(gains, splitGains(forests, len(gains)), 1)
	}
	rows = &data{classes: t.classes, weights: rs.weights, columns: make([]column, len(t.columns))}
	donors := rs.resample(t.columns, func(j int) bool { return gains[j] > 0 || t.columns[j].isFactor() })
	for j, c := range t.columns {
		if gains[j] > 0 {
			rows.columns[j] = c.at(donors[j])
		}
	}
	visible := slices.Clone(rows.columns)
	for i, f := range t.factors {
		j, effects := f.column, t.meanEffects(i)
		rows.factors = append(rows.factors, factor{j, f.levels, gather(f.level, donors[j])})
		if slices.ContainsFunc(effects, func(e []float32) bool { return slices.Max(e) > negligibleEffect }) {
			c := t.columns[j]
			visible[j], gains[j] = groupRare(c, t.values(c.input()), effects).at(donors[j]), math.MaxFloat64
		}
	}
	for _, j := range largest(gains, maxStudentColumns) {
		columns = append(columns, visible[j])
	}
	return columns, rows
}
