package kernel

import "math"

// EachSummand calls visit on each neuron's base, then on each dendrite that fires with its weight,
// and then on each that adds its own value. The summands are in the order of their kinds and indexes.
// s has room for the slots. An invalid row has no summands.
func (k *SumNet) EachSummand(x, s []float64, summands []Summand, visit func(origin, neuron int, points float64)) {
	if k.Net.fill(x, s) {
		k.align()
		for _, u := range k.Card.eachWeight(s, summands, visit) {
			visit(int(u.Origin), int(u.Neuron), k.Net.exact(&k.nodes(int(u.Neuron))[u.Index], s))
		}
	}
}

func (k *SumNet) origin(s []float64, neuron int) int {
	if k.Neurons[neuron].Lattice != 0 {
		return k.Net.originOf(&k.nodes(neuron)[0], s)
	}
	return int(k.Neurons[neuron].Origin)
}

func (k *SumNet) scoreBounds(class int, lower, _, upper, _, bounds []float64) {
	k.Card.pointBounds(class, lower, upper, bounds)
	for j := range bounds {
		a, b, nodes := upper, lower, k.nodes(j)
		if j == class {
			a, b = lower, upper
		}
		for i := range nodes {
			bounds[j] += k.Net.value(&nodes[i], a, b, math.Inf(-1), math.Inf(1))
		}
	}
}
