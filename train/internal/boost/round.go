package boost

import (
	"cmp"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

const (
	growth     = 0.2 // of the net in a round, at the most
	trials     = 1.4 // for each dendrite of that growth
	admitShare = 0.7 // of the gain of the last trial that the growth has room for, that a dendrite must gain
	keepShare  = 0.7 // of that, below which it is dropped again
	gainsFall  = 0.7 // from one round to the next, roughly
	retryAfter = 4   // rounds, for a box that was tried and not admitted
)

// A trial is a candidate's box, measured against the neuron's Hessian.
type trial struct {
	candidate
	dendrite
	gradient float64   // over its rows
	raw, row []float64 // its rows of the Hessian, and of that matrix's factor
}

// round searches for candidates, measures the best exactly, and admits the best of those, up to a
// size of limit. It returns the gain that it asked of them.
func (s *student) round(limit int) (bar float64) {
	s.rounds++
	var candidates []candidate
	for _, n := range s.neurons {
		candidates = append(candidates, n.search()...)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.gain, a.gain) })
	quota := len(s.neurons) + 1 + int(growth*float64(s.size()))
	byNeuron, chosen := make([][]*trial, len(s.neurons)), 0
	for _, c := range candidates {
		i := c.class - s.neurons[0].class
		if t := s.neurons[i].propose(c); t != nil {
			byNeuron[i] = append(byNeuron[i], t)
			if chosen++; chosen >= 6+int(trials*float64(quota)) {
				break
			}
		}
	}
	// One class's step changes the gradients of the next, so the bar rests on the last round's gains.
	var gains []float64
	for i, n := range s.neurons {
		if s.ctx.Err() != nil {
			break
		}
		pulls := n.pulls()
		n.measure(byNeuron[i], pulls)
		for _, t := range byNeuron[i] {
			gains = append(gains, t.gain)
		}
		if len(s.neurons) == 1 || s.bar == 0 {
			s.setBar(gains, quota)
		}
		for _, t := range byNeuron[i] {
			if t.gain >= s.bar && s.size() < limit && s.ctx.Err() == nil {
				pulls = n.admit(t, pulls)
			}
		}
		n.descend(pulls)
	}
	bar = s.bar
	s.setBar(gains, quota)
	s.bar *= gainsFall
	return bar
}

func (s *student) setBar(gains []float64, quota int) {
	if best := largest(gains, quota); len(best) > 0 {
		s.bar = max(admitShare*gains[best[len(best)-1]], 1e-3)
	}
}

// propose returns nil if the candidate's box is not allowed, is there already, or was tried of late.
func (n *neuron) propose(c candidate) *trial {
	b, ok := n.catalogue.narrow(c.parent, c.test, n.maxTests)
	sign, monotone := n.sign(n.class, b)
	last, tried := n.tried[b]
	if !ok || !monotone || tried && n.rounds < last+retryAfter ||
		slices.ContainsFunc(n.dendrites, func(d dendrite) bool { return d.box == b }) {
		return nil
	}
	n.tried[b] = n.rounds
	return &trial{candidate: c, dendrite: dendrite{box: b, sign: sign}}
}

// measure replaces the trials' estimates by their exact gains, and sorts them by those.
func (n *neuron) measure(trials []*trial, pulls []float64) {
	_, _ = parallel.Map(n.ctx, parts, func(part int) struct{} {
		own := trials[len(trials)*part/parts : len(trials)*(part+1)/parts]
		for four := range slices.Chunk(own, 4) {
			if n.ctx.Err() != nil {
				break
			}
			var solved [][]float64
			for _, t := range four {
				rows := n.searchers[part].find(n.catalogue, t.box, n.catalogue.all)
				for _, r := range rows {
					t.gradient += float64(n.slopes.gradient[r])
				}
				t.raw = n.hessianRow(rows)
				t.row = slices.Clone(t.raw)
				solved = append(solved, t.row)
			}
			n.factor.forwardMany(solved, 0)
			for _, t := range four {
				n.factor.extend(t.row, len(n.factor), n.ridge)
				_, t.gain = n.worth(t, pulls)
			}
		}
		return struct{}{}
	})
	slices.SortStableFunc(trials, func(a, b *trial) int { return cmp.Compare(b.gain, a.gain) })
}

// worth returns a trial's pull, and its gain over its price, which is 0 if the sign is wrong.
func (n *neuron) worth(t *trial, pulls []float64) (pull, gain float64) {
	pull = (t.gradient - dot(pulls, t.row)) / t.row[len(pulls)]
	if pull*t.sign < 0 {
		return pull, 0
	}
	return pull, square(pull) / n.price(t.box)
}

// admit makes a trial a dendrite if it still clears the bar after those admitted since it was
// measured. It returns the pulls with its own.
func (n *neuron) admit(t *trial, pulls []float64) []float64 {
	rows, measured, last := n.rowsIn(t.box), len(t.row)-1, len(n.dendrites)
	raw := slices.Concat(t.raw[:measured], make([]float64, last-measured), t.raw[measured:])
	for _, r := range rows {
		fired := n.firing.on(int(r))
		for i := len(fired) - 1; int(fired[i]) >= measured; i-- { // the base ends this
			raw[fired[i]] += float64(n.curvature[r])
		}
	}
	t.row = slices.Concat(t.row[:measured], raw[measured:])
	n.factor.extend(t.row, measured, n.ridge)
	pull, gain := n.worth(t, pulls)
	if gain < n.bar {
		return pulls
	}
	n.firing.add(last, rows)
	n.hessian, n.factor, n.dendrites = append(n.hessian, raw), append(n.factor, t.row), append(n.dendrites, t.dendrite)
	n.noteUse(t.box, 1)
	n.regions.around(n.catalogue, t.box, len(rows), gain)
	return append(pulls, pull)
}
