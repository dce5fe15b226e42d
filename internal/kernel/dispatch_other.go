//go:build !amd64 || purego || !gc

package kernel

type placement struct{}

func (n *Net) placeFloats() {}

func (b *ByteNet) fused(x, scores *float64) int { return b.portableFused(x, scores) }

func (b *ByteNet) classifyFours([]float64, []int) int { return 0 }

func (b *ByteNet) scan(z []uint64, scores *float64) int { return b.portableScan(z, scores) }

func (n *Net) lanes(p *Part, a, b, out []float64) { n.portableLanes(p, a, b, out) }

func (n *Net) maxima([]Part, []float64, []float64) bool { return false }

func denseSums(weights, x, out []float64) { portableDenseSums(weights, x, out) }

func (n *Net) tiles(p *Part, a, b []float64, floor, ceiling float64) float64 {
	return n.portableTiles(p, a, b, floor, ceiling)
}
