package boost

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

// teach explores on few rows, and then spends the budget on the shapes that did best.
func (t *trainer) teach(d *data) (*teacher, error) {
	d, folds := d.thinned(d.affordableRows(maxTaughtScores), t.Folds, t.Seed)
	few, fewFolds := d.thinned(d.affordableRows(maxPilotScores), folds, t.Seed)
	if len(fewFolds) == 0 { // nothing can be chosen, so a cautious forest must do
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
