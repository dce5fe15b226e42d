//go:build !purego && gc

//lint:file-ignore U1000 fusedVector jumps to the functions that Go does not call.

package kernel

func (b *ByteNet) fused(x, scores *float64) int { return fusedVector(b, x, scores) }

func fusedInGo(b *ByteNet, x, scores *float64) int {
	if vectorLevel == levelPortable {
		return b.portableFused(x, scores)
	}
	b.align()
	return fusedVector(b, x, scores)
}

//go:noescape
func fusedVector(net *ByteNet, x, scores *float64) int

//go:noescape
func fusedAVX2(net *ByteNet, x, scores *float64) int

//go:noescape
func fusedAVX512(net *ByteNet, x, scores *float64) int
