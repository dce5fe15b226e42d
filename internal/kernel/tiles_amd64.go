//go:build !purego && gc

package kernel

func (n *Net) tiles(p *Node, a, b []float64, alpha, beta float64) float64 {
	switch vectorLevel {
	case levelAVX512:
		return tilesAVX512(p, &n.Ints[p.Slots], &n.Floats[p.First], &a[0], &b[0], alpha, beta)
	case levelAVX2:
		return tilesAVX2(p, &n.Ints[p.Slots], &n.Floats[p.First], &a[0], &b[0], alpha, beta)
	}
	return n.portableTiles(p, a, b, alpha, beta)
}

func (n *Net) lanes(p *Node, a, b, out []float64) {
	switch vectorLevel {
	case levelAVX512:
		lanesAVX512(p, &n.Ints[p.Slots], &n.Floats[p.First], &a[0], &b[0], &out[0])
	case levelAVX2:
		lanesAVX2(p, &n.Ints[p.Slots], &n.Floats[p.First], &a[0], &b[0], &out[0])
	default:
		n.portableLanes(p, a, b, out)
	}
}

// maxima writes each node's value. It declines without vectors, where a search is faster.
func (n *Net) maxima(nodes []Node, s, out []float64) bool {
	switch vectorLevel {
	case levelAVX512:
		maximaAVX512(&nodes[0], &n.Ints[0], &n.Floats[0], &s[0], &out[0], len(nodes))
	case levelAVX2:
		maximaAVX2(&nodes[0], &n.Ints[0], &n.Floats[0], &s[0], &out[0], len(nodes))
	}
	return vectorLevel != levelPortable
}

//go:noescape
func tilesAVX2(node *Node, slots *int32, values, a, b *float64, alpha, beta float64) float64

//go:noescape
func tilesAVX512(node *Node, slots *int32, values, a, b *float64, alpha, beta float64) float64

//go:noescape
func lanesAVX2(node *Node, slots *int32, values, a, b, out *float64)

//go:noescape
func lanesAVX512(node *Node, slots *int32, values, a, b, out *float64)

//go:noescape
func maximaAVX2(node *Node, ints *int32, floats, s, out *float64, count int)

//go:noescape
func maximaAVX512(node *Node, ints *int32, floats, s, out *float64, count int)
