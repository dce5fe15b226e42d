package kernel

import "math"

func (t *TileNet) origin(s []float64, neuron int) int { return t.Net.originOf(t.neuron(neuron), s) }

func (n *Net) originOf(p *Node, s []float64) int {
	winner, best := 0, math.Inf(-1)
	for i := 0; i < int(max(p.Count, p.Regions)); i++ {
		var v float64
		if p.Kind >= NodeBoxes {
			v = n.lane(p, i, s, s, best)
		} else {
			v = n.value(&n.Nodes[int(p.First)+i], s, s, best, math.Inf(1))
		}
		if v > best {
			winner, best = i, v
		}
	}
	if p.Kind >= NodeBoxes {
		return int(n.Ints[int(p.Origins)+winner])
	}
	return n.originOf(&n.Nodes[int(p.First)+winner], s)
}

func (t *TileNet) scoreBounds(class int, lower, _, upper, _, bounds []float64) {
	least := 0.0
	if class < len(bounds) {
		least = t.Net.value(t.neuron(class), lower, upper, math.Inf(-1), math.Inf(1))
		bounds[class] = least
	}
	for j := range bounds {
		if j == class {
			continue
		}
		if bounds[j] = t.Net.value(t.neuron(j), upper, lower, justBelow(least), -justBelow(-least)); bounds[j] > least {
			return
		}
	}
}
