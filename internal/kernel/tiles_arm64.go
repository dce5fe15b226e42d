//go:build !purego && gc

package kernel

func (n *Net) tiles(p *Node, a, b []float64, alpha, beta float64) float64 {
	if vectorLevel == levelNEON {
		return tilesNEON(p, &n.Ints[p.Slots], &n.Floats[p.First], &a[0], &b[0], alpha, beta)
	}
	return n.portableTiles(p, a, b, alpha, beta)
}

func (n *Net) lanes(p *Node, a, b, out []float64) {
	if vectorLevel == levelNEON {
		lanesNEON(p, &n.Ints[p.Slots], &n.Floats[p.First], &a[0], &b[0], &out[0])
	} else {
		n.portableLanes(p, a, b, out)
	}
}

func (n *Net) maxima(nodes []Node, s, out []float64) bool {
	if vectorLevel == levelNEON {
		maximaNEON(&nodes[0], &n.Ints[0], &n.Floats[0], &s[0], &out[0], len(nodes))
	}
	return vectorLevel != levelPortable
}

//go:noescape
func tilesNEON(node *Node, slots *int32, values, a, b *float64, alpha, beta float64) float64

//go:noescape
func lanesNEON(node *Node, slots *int32, values, a, b, out *float64)

//go:noescape
func maximaNEON(node *Node, ints *int32, floats, s, out *float64, count int)
