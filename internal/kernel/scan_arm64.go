//go:build !purego && gc

package kernel

func (b *BallSet) scan(z []uint64, scores *float64) int {
	if vectorLevel == levelNEON {
		return scanNEON(b, &z[0], scores)
	}
	return b.portableScan(z, scores)
}

//go:noescape
func scanNEON(net *BallSet, z *uint64, scores *float64) int
