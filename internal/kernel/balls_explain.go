package kernel

// nearest returns the ball that sets a neuron's score.
func (b *BallSet) nearest(z []uint64, neuron int) int {
	k := int(b.Starts[neuron])
	for best := b.bestKey(z, k, int(b.Starts[neuron+1])); b.bestKey(z, k, k+1) < best; {
		k++
	}
	return k
}

// drift bounds how far z can move in d1, given its entries and their bounds before rounding. By the
// triangle inequality, no score moves further.
func (b *BallSet) drift(lower, entries, upper []float64) float64 {
	total := uint64(0)
	for i, v := range entries[:b.Dim] {
		total += max(byteOf(v)-byteOf(lower[i]), byteOf(upper[i])-byteOf(v))
	}
	return float64(total)
}
