//go:build (!amd64 && !arm64) || purego || !gc

package kernel

func (n *Net) tiles(p *Node, a, b []float64, alpha, beta float64) float64 {
	return n.portableTiles(p, a, b, alpha, beta)
}

func (n *Net) lanes(p *Node, a, b, out []float64) { n.portableLanes(p, a, b, out) }

func (n *Net) maxima([]Node, []float64, []float64) bool { return false }
