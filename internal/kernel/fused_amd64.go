//go:build !purego && gc

package kernel

func (b *ByteNet) fused(x, scores *float64) int {
	switch vectorLevel {
	case levelAVX512:
		if !b.aligned.done.Load() {
			b.align()
		}
		return fusedAVX512(b, x, scores)
	case levelAVX2:
		return fusedAVX2(b, x, scores)
	}
	return b.portableFused(x, scores)
}

//go:noescape
func fusedAVX2(net *ByteNet, x, scores *float64) int

//go:noescape
func fusedAVX512(net *ByteNet, x, scores *float64) int
