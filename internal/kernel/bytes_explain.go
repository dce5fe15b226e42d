package kernel

func (b *ByteNet) origin(s []float64, neuron int) int {
	return len(b.Net.Rules) + b.bestDendrite(s[b.At:], neuron)
}

func (b *ByteNet) bestDendrite(s []float64, neuron int) int {
	var z []uint64
	if b.Summed {
		z = b.project(s[:b.Width], new([2 * MaxChunks]uint64))
	} else {
		z = b.rounded(s)
	}
	return b.Balls.nearest(z, neuron)
}

func (b *ByteNet) scoreBounds(class int, lower, s, upper, scores, bounds []float64) {
	drift := b.drift(lower[b.At:], s[b.At:], upper[b.At:])
	for j, score := range scores {
		bounds[j] = score + drift
	}
	if class < len(scores) {
		bounds[class] = scores[class] - drift
	}
	b.setConstants(bounds)
}

// drift is BallSet.drift, given the floats and their bounds.
func (b *ByteNet) drift(lower, s, upper []float64) float64 {
	if len(b.Knots) > 0 {
		var curved [3][MaxColumns]float64
		b.applyCurves(lower[:b.Width], curved[0][:])
		b.applyCurves(s[:b.Width], curved[1][:])
		b.applyCurves(upper[:b.Width], curved[2][:])
		lower, s, upper = curved[0][:], curved[1][:], curved[2][:]
	}
	if b.Summed {
		var sums [3][8 * MaxChunks]float64
		denseBounds(b.Weights, lower[:b.Terms], upper, sums[0][:b.Balls.Dim])
		denseSums(b.Weights, s[:b.Terms], sums[1][:8*b.Balls.Chunks])
		denseBounds(b.Weights, upper[:b.Terms], lower, sums[2][:b.Balls.Dim])
		lower, s, upper = sums[0][:], sums[1][:], sums[2][:]
	}
	return b.Balls.drift(lower, s, upper)
}
