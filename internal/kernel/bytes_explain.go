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
	k := int(b.Starts[neuron])
	for best := b.bestKey(z, k, int(b.Starts[neuron+1])); b.bestKey(z, k, k+1) < best; {
		k++
	}
	return k
}

func (b *ByteNet) scoreBounds(class int, lower, s, upper, scores, bounds []float64) {
	drift := b.drift(lower[b.At:], s[b.At:], upper[b.At:])
	for j, score := range scores {
		bounds[j] = score + drift
	}
	if class < len(scores) {
		bounds[class] = scores[class] - drift
	}
}

// drift bounds how far z can move in d1. By the triangle inequality, no score moves further.
func (b *ByteNet) drift(lower, s, upper []float64) float64 {
	if len(b.Knots) > 0 {
		var curved [3][MaxCurved]float64
		b.applyCurves(lower[:b.Width], curved[0][:])
		b.applyCurves(s[:b.Width], curved[1][:])
		b.applyCurves(upper[:b.Width], curved[2][:])
		lower, s, upper = curved[0][:], curved[1][:], curved[2][:]
	}
	if b.Summed {
		var sums [3][8 * MaxChunks]float64
		denseBounds(b.Weights, lower[:b.Width], upper, sums[0][:b.Dim])
		denseSums(b.Weights, s[:b.Width], sums[1][:8*b.Chunks])
		denseBounds(b.Weights, upper[:b.Width], lower, sums[2][:b.Dim])
		lower, s, upper = sums[0][:], sums[1][:], sums[2][:]
	}
	total := uint64(0)
	for i, v := range s[:b.Dim] {
		total += max(byteOf(v)-byteOf(lower[i]), byteOf(upper[i])-byteOf(v))
	}
	return float64(total)
}
