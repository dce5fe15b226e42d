package kernel

import "math"

// polytopeValue is lane for a box of Rows sums over the Terms slots from Slots on. Nothing else
// reads those sums, so they are computed only as far as it takes to fall to alpha. Its floats
// are the sums' low ends, their high ends, and their weights as for denseSums. Rows is a multiple of 8.
func (n *Net) polytopeValue(p *Node, a, b []float64, alpha float64) float64 {
	var lows, highs [32]float64
	rows, exact := int(p.Rows), &a[0] == &b[0]
	a, b = a[p.Slots:][:p.Terms], b[p.Slots:][:p.Terms]
	ends, least := n.Floats[p.First:], math.Inf(1)
	for done, count := 0, 8; done < rows && least > alpha; done, count = done+count, len(lows) {
		count = min(count, rows-done)
		weights, low, high := ends[2*rows+done*(len(a)+1):], lows[:count], lows[:count]
		if exact {
			denseSums(weights, a, low)
		} else {
			high = highs[:count]
			denseBounds(weights, a, b, low)
			denseBounds(weights, b, a, high)
		}
		lowest := int64(math.MaxInt64)
		for i, v := range low {
			lowest = min(lowest, rank(v-ends[done+i]), rank(ends[rows+done+i]-high[i]))
		}
		least = min(least, unrank(lowest))
	}
	return least
}
