package kernel

import "math"

// marginsOverInputs is marginsAfterMoves where z is the inputs, so that a move changes one gap of each ball.
func (b *BallSet) marginsOverInputs(q *explainer, z []uint64) {
	rivals, movedBytes := q.spare[:len(q.margins)], q.spare[len(q.margins):]
	for m, to := range q.moves {
		q.margins[m], rivals[m], movedBytes[m] = math.Inf(-1), math.Inf(-1), RoundToByte(to)
	}
	if q.neuron == q.net.Neurons {
		clear(q.margins)
	}
	for j := 0; j < q.net.Neurons; j++ {
		out := rivals
		if j == q.neuron {
			out = q.margins
		}
		for k := int(b.Starts[j]); k < int(b.Starts[j+1]) && (j == q.neuron || j != q.class); k++ {
			score, point := float64(b.bestKey(z, k, k+1)>>b.Shift)*b.Unit, b.Points[k&^15*b.Words+TilePlace(k):]
			for i := 0; i < b.Dim; i++ {
				entry := func(word uint64) float64 { return float64(uint8(word >> (i % 8 * 8))) }
				lo, hi, v := entry(point[i/8*16]), entry(point[(i/8+b.Words-b.Chunks)*16]), entry(z[i/8])
				for m, without := 2*i, score+Gap(lo-v, v-hi); m < 2*i+2; m++ {
					if moved := without - Gap(lo-movedBytes[m], movedBytes[m]-hi); moved > out[m] {
						out[m] = moved
					}
				}
			}
		}
	}
	q.subtractRivals(rivals)
}

// A projection is the entries of z before rounding, so that a term can be taken away and another added.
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

// rounded makes z in words, which are zero. It returns nil if an entry comes so near a half that a sum
// in the proper order might round the other way.
func (p *projection) rounded(b *BallSet, words []uint64) []uint64 {
	z := words[:b.Words]
	for j, entry := range p.entries[:b.Dim] {
		slack := float64(float64(p.terms+4) * 0x1p-51 * p.magnitudes[j])
		if byteOf(entry-slack) != byteOf(entry+slack) {
			return nil
		}
		z[j/8] |= byteOf(entry) << (j % 8 * 8)
		z[b.Words-b.Chunks+j/8] = z[j/8]
	}
	return z
}
