package boost

import (
	"math"
	"slices"
)

// A pruner drops a neuron's dendrites one by one, and moves the other weights to make up for each,
// as in Hassibi and Stork's Optimal Brain Surgeon.
type pruner struct {
	*neuron
	diagonal []float64   // of the inverse Hessian of the dendrites that are left
	columns  [][]float64 // of that inverse, for each dropped dendrite when it was dropped
	dropped  []int
	prices   []float64 // 0 for a dropped dendrite

	cheapest int
	cost     float64 // of dropping it: twice the rise in loss over its price, or -1 for a wrong sign
}

func newPruner(n *neuron) *pruner {
	p := &pruner{neuron: n, diagonal: n.factor.inverseDiagonal(n.ctx)}
	for _, d := range n.dendrites {
		n.noteUse(d.box, -1)
		p.prices = append(p.prices, n.price(d.box))
		n.noteUse(d.box, 1)
	}
	p.findCheapest()
	return p
}

func (p *pruner) findCheapest() {
	p.cost = math.Inf(1)
	for i := 1; i < len(p.dendrites); i++ {
		if p.prices[i] == 0 {
			continue
		}
		d := &p.dendrites[i]
		cost := min(square(d.weight)/max(p.diagonal[i], 1e-30)/p.prices[i], math.MaxFloat64)
		if d.weight*d.sign < 0 {
			cost = -1
		}
		if cost < p.cost {
			p.cheapest, p.cost = i, cost
		}
	}
}

func (p *pruner) dropCheapest() {
	j := p.cheapest
	column := p.factor.inverseColumn(j)
	for k, earlier := range p.columns {
		addScaled(column, earlier, -earlier[j]/earlier[p.dropped[k]])
	}
	shift := p.dendrites[j].weight / column[j]
	for i, v := range column {
		p.dendrites[i].weight -= float64(v * shift)
		p.diagonal[i] -= square(v) / column[j]
	}
	p.columns, p.dropped, p.prices[j] = append(p.columns, column), append(p.dropped, j), 0
	p.noteUse(p.dendrites[j].box, -1)
	p.findCheapest()
}

// prune drops the dendrites that are worth less than the bar, and then the cheapest until at most
// limit are left. It leaves no weight with the wrong sign.
func (s *student) prune(bar float64, limit int) {
	for s.ctx.Err() == nil && !s.pruneSome(bar, limit) {
		s.refit(1)
		s.refresh()
		s.refit(2)
	}
}

// pruneSome reports false if it stopped early. The costs and the weights' moves come from a
// quadratic, which holds only while the loss rises by a small share.
func (s *student) pruneSome(bar float64, limit int) (done bool) {
	const trustedShare = 0.1
	trust := float64(2 * trustedShare * (s.divergence() + s.entropy + 0.01) * sum(s.weights))
	pruners := make([]*pruner, len(s.neurons))
	for i, n := range s.neurons {
		pruners[i] = newPruner(n)
	}
	for size := s.size(); s.ctx.Err() == nil; size-- {
		next := pruners[0]
		for _, p := range pruners {
			if p.cost < next.cost {
				next = p
			}
		}
		if done = next.cost >= bar && size <= limit; done || trust < 0 {
			break
		}
		trust -= float64(max(next.cost, 0) * next.prices[next.cheapest])
		next.dropCheapest()
	}
	for _, p := range pruners {
		if len(p.dropped) > 0 && s.ctx.Err() == nil {
			p.keep(slices.DeleteFunc(upTo[int32](len(p.prices)), func(i int32) bool { return p.prices[i] == 0 }))
		}
	}
	return done && trust >= 0
}
