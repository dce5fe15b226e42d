package kernel

import "math"

func (t *TileNet) origin(s []float64, neuron int) int { return t.Net.originOf(t.neuron(neuron), s) }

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
