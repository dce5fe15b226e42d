package boost

import "slices"

// A dendrite adds its weight to one class's score on the rows in its box.
type dendrite struct {
	box    box
	weight float64
	sign   float64 // that the weight must have for the net to be monotone, or 0
}

// A neuron is the student's sum for one class. Its first dendrite is the base.
//
// It keeps the factored Hessian of the loss by its weights. That gives Newton's step for all weights
// at once, and what a new box would gain, or an old one cost to drop, after the others adapt.
type neuron struct {
	*student
	class     int
	dendrites []dendrite
	regions   regions
	tried     map[box]int // the round in which each box was last tried

	curvature []float32   // of each row, when the Hessian was last made anew
	hessian   [][]float64 // its lower triangle
	factor    cholesky
	firing    firing
}

// differentiate sets the student's derivatives to those by this neuron's score. A row's curvature
// is raised to where its own Newton step would be no longer than 4.
func (n *neuron) differentiate() {
	const negligible = 2e-5
	rows := len(n.weights)
	exps, totals, targets := n.softmax.exps[n.class][:rows], n.softmax.totals[:rows], n.targets[n.class][:rows]
	gradient, curvature := n.slopes.gradient[:rows], n.slopes.curvature[:rows]
	for r, weight := range n.weights {
		p := exps[r] / float32(totals[r])
		g := targets[r] - p
		h := max(float32(p*(1-p)), float32(abs32(g)*0.25))
		if h < negligible {
			weight = 0
		}
		gradient[r], curvature[r] = weight*g, weight*h
	}
}

// rescore computes the neuron's scores from its dendrites.
func (n *neuron) rescore() {
	scores := n.softmax.scores[n.class]
	weights := make([]float64, len(n.dendrites))
	for i, d := range n.dendrites {
		weights[i] = d.weight
	}
	n.firing.total(scores, weights)
	n.softmax.update(n.class)
}

// refresh makes the Hessian anew, at the present scores.
func (n *neuron) refresh() {
	n.differentiate()
	n.curvature = append(n.curvature[:0], n.slopes.curvature...)
	n.hessian = n.hessian[:0]
	clear(n.firing.counts)
	for i := 0; i < len(n.dendrites) && n.ctx.Err() == nil; i++ {
		rows := n.rowsIn(n.dendrites[i].box)
		n.hessian = append(n.hessian, n.hessianRow(rows))
		n.firing.add(i, rows)
	}
	n.factor = factorise(n.ctx, n.hessian, n.ridge)
}

// hessianRow returns the row that the Hessian would get for a box with these rows.
func (n *neuron) hessianRow(rows []int32) []float64 {
	last := len(n.hessian)
	row, total := make([]float64, last+1), n.ridge
	for _, r := range rows {
		if h := n.curvature[r]; h != 0 {
			total += float64(h)
			scatter(row, n.firing.on(int(r)), float64(h))
		}
	}
	row[last] = total
	return row
}

// keep drops all dendrites but these, which rise, from the neuron and its Hessian.
func (n *neuron) keep(kept []int32) {
	n.firing.keep(kept, len(n.dendrites))
	n.dendrites, n.hessian = gather(n.dendrites, kept), gather(n.hessian, kept)
	for i, row := range n.hessian {
		n.hessian[i] = gather(row, kept[:i+1])
	}
	n.factor = factorise(n.ctx, n.hessian, n.ridge)
	n.rescore()
}

// pulls returns the gradient by the weights, solved forward: half of Newton's step. The square of
// each entry is what its dendrite would gain beyond those before it.
func (n *neuron) pulls() []float64 {
	n.differentiate()
	pulls := make([]float64, len(n.dendrites))
	for r, g := range n.slopes.gradient {
		if g != 0 {
			scatter(pulls, n.firing.on(r), float64(g))
		}
	}
	for i := 1; i < len(pulls); i++ {
		pulls[i] -= float64(n.ridge * n.dendrites[i].weight)
	}
	n.factor.forward(pulls, 0)
	return pulls
}

// descend completes Newton's step and takes it, shortened if the loss now curves more than the
// Hessian says.
func (n *neuron) descend(step []float64) {
	slope := dot(step, step)
	n.factor.backward(step)
	moves, curvature := n.slopes.gradient, float64(n.ridge*dot(step, step))+1e-30
	n.firing.total(moves, step)
	for r, move := range moves {
		curvature += float64(n.slopes.curvature[r] * move * move)
	}
	length := min(slope/curvature, 1.25)
	for tries := 0; tries < 20 && n.lossChange(moves, float32(length)) > 0; tries++ {
		length /= 2
	}
	for i := range n.dendrites {
		n.dendrites[i].weight += float64(length * step[i])
	}
	addScaled(n.softmax.scores[n.class], moves, float32(length))
	n.softmax.update(n.class)
}

// lossChange returns how the loss would change if the scores moved so far. Newton's quadratic holds
// for short moves, but a long one can turn rows of which the student was rightly sure.
func (n *neuron) lossChange(moves []float32, length float32) (change float64) {
	if !slices.ContainsFunc(moves, func(move float32) bool { return abs32(move)*length > 2 }) {
		return 0
	}
	scores, exps, targets := n.softmax.scores[n.class], n.softmax.exps[n.class], n.targets[n.class]
	for r, move := range moves {
		move, p := float32(move*length), n.softmax.probability(n.class, r)
		if abs32(move) < 0.25 {
			change += float64(n.weights[r] * move * (p - targets[r] + float32(0.5*p*(1-p)*move)))
			continue
		}
		total := n.softmax.totals[r]
		after := max(total-float64(exps[r]), float64(total*1e-15)) + float64(exp(scores[r]+move))
		change += float64(float64(n.weights[r]) * (ln(after/total) - float64(targets[r]*move)))
	}
	return change
}
