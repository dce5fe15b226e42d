//go:build !purego && gc

//lint:file-ignore U1000 mixedVector jumps to the functions that Go does not call.

package kernel

// mixed is SumNet.sums for the whole scores.
func (k *MixedNet) mixed(x, s, scores *float64) int { return mixedVector(k, x, s, scores) }

//go:noescape
func mixedVector(net *MixedNet, x, s, scores *float64) int

//go:noescape
func mixedAVX2(net *MixedNet, x, s, scores *float64) int

//go:noescape
func mixedAVX512(net *MixedNet, x, s, scores *float64) int
