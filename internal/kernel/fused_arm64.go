//go:build !purego && gc

package kernel

func (b *ByteNet) fused(x, scores *float64) int {
	if vectorLevel == levelNEON {
		return fusedNEON(b, x, scores)
	}
	return b.portableFused(x, scores)
}

//go:noescape
func fusedNEON(net *ByteNet, x, scores *float64) int
