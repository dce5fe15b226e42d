//go:build !purego && gc

package kernel

//go:generate go run -C ../../tools -tags purego ./kernelasm -routine sums -arch arm64 -out ../internal/kernel/sums_arm64.s

func (k *SumNet) sums(x, s, scores *float64) int {
	if vectorLevel == levelNEON && k.aligned.done.Load() {
		return sumsNEON(k, x, s, scores)
	}
	return -1
}

//go:noescape
func sumsNEON(net *SumNet, x, s, scores *float64) int
