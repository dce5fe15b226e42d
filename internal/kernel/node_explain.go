package kernel

import "math"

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
