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

	curvature []float32 // of each row, when the Hessian was last made anew
	hessian   cholesky
	firing    firing
}

// firing lists the dendrites that fire on each row.
type firing struct {
	stride    int
	counts    []uint16
	dendrites []uint16 // stride places for each row
}

func (f *firing) on(row int) []uint16 { return f.dendrites[row*f.stride:][:f.counts[row]] }

func (f *firing) add(dendrite int, rows []int32) {
	for _, r := range rows {
		if int(f.counts[r]) == f.stride {
			f.widen()
		}
		f.dendrites[int(r)*f.stride+int(f.counts[r])] = uint16(dendrite)
		f.counts[r]++
	}
}

func (f *firing) widen() {
	stride := f.stride + 4 + f.stride/2
	dendrites := make([]uint16, stride*len(f.counts))
	for r := range f.counts {
		copy(dendrites[r*stride:], f.on(r))
	}
	f.stride, f.dendrites = stride, dendrites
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
	clear(scores)
	for _, d := range n.dendrites {
		weight := float32(d.weight)
		for _, r := range n.rowsIn(d.box) {
			scores[r] += weight
		}
	}
	n.softmax.update(n.class)
}

// refactor makes the Hessian anew, at the present scores.
func (n *neuron) refactor() {
	n.differentiate()
	n.curvature = append(n.curvature[:0], n.slopes.curvature...)
	n.hessian = n.hessian[:0]
	clear(n.firing.counts)
	for i := 0; i < len(n.dendrites) && n.ctx.Err() == nil; i++ {
		rows := n.rowsIn(n.dendrites[i].box)
		n.hessian = append(n.hessian, n.hessianRow(rows))
		n.firing.add(i, rows)
	}
}

// hessianRow returns the row that the factored Hessian would get for a box with these rows.
func (n *neuron) hessianRow(rows []int32) []float64 {
	last := len(n.hessian)
	row, total := make([]float64, last+1), n.ridge
	for _, r := range rows {
		if h := float64(n.curvature[r]); h != 0 {
			total += h
			for _, i := range n.firing.on(int(r)) {
				row[i] += h
			}
		}
	}
	row[last] = total
	n.hessian.next(row, n.ridge)
	return row
}

// improve admits at most room of the candidates, those that gain enough, and takes a Newton step.
func (n *neuron) improve(candidates []candidate, bar float64, room int) {
	n.differentiate()
	gradient := n.slopes.gradient
	step := make([]float64, len(n.dendrites))
	for r, g := range gradient {
		if g != 0 {
			for _, i := range n.firing.on(r) {
				step[i] += float64(g)
			}
		}
	}
	for i := 1; i < len(step); i++ {
		step[i] -= float64(n.ridge * n.dendrites[i].weight)
	}
	n.hessian.forward(step, 0)
	for _, c := range candidates {
		if room == 0 || n.ctx.Err() != nil {
			break
		}
		b, ok := n.catalogue.narrow(c.parent, c.test, n.maxTests)
		sign, monotone := n.sign(n.class, b)
		if !ok || !monotone || slices.ContainsFunc(n.dendrites, func(d dendrite) bool { return d.box == b }) {
			continue
		}
		rows, total := n.rowsIn(b), 0.0
		for _, r := range rows {
			total += float64(gradient[r])
		}
		row, last := n.hessianRow(rows), len(step)
		pull := (total - dot(row[:last], step)) / row[last]
		if square(pull) < float64(bar*n.price(b)) || pull*sign < 0 {
			continue
		}
		n.firing.add(last, rows)
		n.hessian, step = append(n.hessian, row), append(step, pull)
		n.dendrites = append(n.dendrites, dendrite{box: b, sign: sign})
		n.noteUse(b, 1)
		n.regions.around(n.catalogue, c, b, len(rows), square(pull))
		room--
	}
	n.descend(step)
}

// descend takes the Newton step whose forward half is given, shortened if the loss now curves more
// than the Hessian says.
func (n *neuron) descend(step []float64) {
	slope := dot(step, step)
	n.hessian.backward(step)
	moves, curvature := n.slopes.gradient, float64(n.ridge*dot(step, step))+1e-30
	for r := range moves {
		var move float64
		for _, i := range n.firing.on(r) {
			move += step[i]
		}
		moves[r] = float32(move)
		curvature += float64(float64(n.slopes.curvature[r]) * square(move))
	}
	length := min(slope/curvature, 1.25)
	for i := range n.dendrites {
		n.dendrites[i].weight += float64(length * step[i])
	}
	addScaled(n.softmax.scores[n.class], moves, float32(length))
	n.softmax.update(n.class)
}
