//go:build !amd64 || purego || !gc

package kernel

// Classify returns the class for the row x, or its complement if the row is outside the bounds.
func (b *ByteNet) Classify(x []float64) int { return b.portableClassify(x) }

func (b *ByteNet) classifyFours([]float64, []int) int { return 0 }

func (b *ByteNet) project(x []float64, z *[2 * MaxChunks]uint64) bool { return b.portableProject(x, z) }

func (b *ByteNet) spanKeys(z []uint64, spans []Span, keys []int32) {
	b.portableSpanKeys(z, spans, keys)
}

func denseSums(weights, x, out []float64) { portableDenseSums(weights, x, out) }

func (n *Net) tiles(p *Part, a, b []float64, floor, ceiling float64) float64 {
	return n.portableTiles(p, a, b, floor, ceiling)
}
