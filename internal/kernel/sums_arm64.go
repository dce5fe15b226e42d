//go:build !purego && gc

package kernel

func (k *SumNet) sums(x, s, scores *float64) int {
	if vectorLevel == levelNEON && k.aligned.done.Load() {
		return sumsNEON(k, x, s, scores)
	}
	return -1
}

//go:noescape
func sumsNEON(net *SumNet, x, s, scores *float64) int
