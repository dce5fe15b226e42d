//go:build !purego && gc

package kernel

//go:generate go run -C ../../tools -tags purego ./kernelasm -routine fused -arch arm64 -out ../internal/kernel/fused_arm64.s

func (b *ByteNet) fused(x, scores *float64) int {
	if vectorLevel == levelNEON {
		return fusedNEON(b, x, scores)
	}
	return b.portableFused(x, scores)
}

//go:noescape
func fusedNEON(net *ByteNet, x, scores *float64) int
