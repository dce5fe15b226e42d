//go:build !purego && gc

package kernel

// sums writes the scorecard's points to scores, and returns the class that they give. With a row x
// it first fills the slots s, or declines with -1 if the row is outside the bounds. If s is nil it
// has slots of its own, and if scores is nil it uses the last slots. It also declines until the
// tables are aligned, and leaves that to its callers so that k need not move to the heap.
func (k *SumNet) sums(x, s, scores *float64) int {
	if !k.aligned.done.Load() {
		return -1
	}
	switch vectorLevel {
	case levelAVX512:
		return sumsAVX512(k, x, s, scores)
	case levelAVX2:
		return sumsAVX2(k, x, s, scores)
	}
	return -1
}

//go:noescape
func sumsAVX2(net *SumNet, x, s, scores *float64) int

//go:noescape
func sumsAVX512(net *SumNet, x, s, scores *float64) int
