//go:build !purego && gc

package kernel

// mixed is SumNet.sums for the whole scores.
func (k *MixedNet) mixed(x, s, scores *float64) int {
	if !k.aligned.done.Load() {
		return -1
	}
	switch vectorLevel {
	case levelAVX512:
		return mixedAVX512(k, x, s, scores)
	case levelAVX2:
		return mixedAVX2(k, x, s, scores)
	}
	return -1
}

//go:noescape
func mixedAVX2(net *MixedNet, x, s, scores *float64) int

//go:noescape
func mixedAVX512(net *MixedNet, x, s, scores *float64) int
