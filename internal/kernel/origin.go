package kernel

import "math"

// origin finds what sets the answer's score or, where no neuron fires, that of the nearest.
func (q *inquiry) origin(runnerUp int) int {
	n, neuron := q.net, q.class
	if neuron == n.Neurons {
		neuron = runnerUp
	}
	if q.rule >= 0 {
		return q.rule
	}
	if n.Bytes != nil {
		return len(n.Rules) + n.Bytes.bestDendrite(q.slots[n.BytesAt:], neuron)
	}
	return n.originOf(n.neuron(neuron), q.slots)
}

func (n *Net) originOf(p *Part, s []float64) int {
	winner, best := 0, math.Inf(-1)
	for i := 0; i < int(max(p.Count, p.Regions)); i++ {
		var v float64
		if p.Kind >= PartBoxes {
			v = n.lane(p, i, s, s, best)
		} else {
			v = n.value(&n.Parts[int(p.First)+i], s, s, best, math.Inf(1))
		}
		if v > best {
			winner, best = i, v
		}
	}
	if p.Kind >= PartBoxes {
		return int(n.Ints[int(p.Origins)+winner])
	}
	return n.originOf(&n.Parts[int(p.First)+winner], s)
}

func (b *ByteNet) bestDendrite(s []float64, neuron int) int {
	var z []uint64
	if b.Summed {
		z = b.project(s[:b.Width], new([2 * MaxChunks]uint64))
	} else {
		z = b.rounded(s)
	}
	k := int(b.Starts[neuron])
	for best := b.bestKey(z, k, int(b.Starts[neuron+1])); b.bestKey(z, k, k+1) < best; {
		k++
	}
	return k
}
