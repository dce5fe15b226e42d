//go:build !purego && gc

package kernel

//go:generate go run -C ../../tools -tags purego ./kernelasm -routine scan -arch arm64 -out ../internal/kernel/scan_arm64.s

func (b *BallSet) scan(z []uint64, scores *float64) int {
	if vectorLevel == levelNEON {
		return scanNEON(b, &z[0], scores)
	}
	return b.portableScan(z, scores)
}

//go:noescape
func scanNEON(net *BallSet, z *uint64, scores *float64) int
