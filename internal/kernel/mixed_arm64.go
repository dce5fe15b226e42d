//go:build !purego && gc

package kernel

func (k *MixedNet) mixed(x, s, scores *float64) int {
	if vectorLevel == levelNEON && k.aligned.done.Load() {
		return mixedNEON(k, x, s, scores)
	}
	return -1
}

//go:noescape
func mixedNEON(net *MixedNet, x, s, scores *float64) int
