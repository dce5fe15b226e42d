package kernel

import "math"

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

// A projection is the entries of z before rounding, from which z after a change in one term follows.
type projection struct {
	entries, magnitudes [8 * MaxChunks]float64
	terms               int
}

// add takes the next term, whose weight for entry j is weights[j/8*stride+j%8].
func (p *projection) add(weights []float64, stride, dim int, v float64) {
	for j := 0; j < dim; j++ {
		product := float64(weights[j/8*stride+j%8] * v)
		p.entries[j], p.magnitudes[j] = p.entries[j]+product, p.magnitudes[j]+math.Abs(product)
	}
	p.terms++
}

// changed makes z for a term that goes from one value to another. It returns nil if an entry comes so
// near a half that a sum in the proper order might round the other way.
func (p *projection) changed(b *BallSet, weights []float64, stride int, from, to float64, words []uint64) []uint64 {
	z := words[:b.Words]
	clear(z)
	for j := 0; j < b.Dim; j++ {
		weight := weights[j/8*stride+j%8]
		before, after := float64(weight*from), float64(weight*to)
		entry, slack := p.entries[j]-before+after, float64(float64(p.terms+4)*0x1p-51*(p.magnitudes[j]+math.Abs(after)))
		if byteOf(entry-slack) != byteOf(entry+slack) {
			return nil
		}
		z[j/8] |= byteOf(entry) << (j % 8 * 8)
		z[b.Words-b.Chunks+j/8] = z[j/8]
	}
	return z
}
