//go:build !purego && gc

package kernel

func (b *BallSet) scan(z []uint64, scores *float64) int {
	switch vectorLevel {
	case levelAVX512:
		return scanAVX512(b, &z[0], scores)
	case levelAVX2:
		return scanAVX2(b, &z[0], scores)
	}
	return b.portableScan(z, scores)
}

//go:noescape
func scanAVX2(net *BallSet, z *uint64, scores *float64) int

//go:noescape
func scanAVX512(net *BallSet, z *uint64, scores *float64) int
