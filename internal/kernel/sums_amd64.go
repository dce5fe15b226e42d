//go:build !purego && gc

//lint:file-ignore U1000 sumsVector jumps to the functions that Go does not call.

package kernel

// sums writes the scorecard's points to scores, and returns the class that they give. With a row x
// it first fills the slots s, or declines with -1 if the row is outside the bounds. If s is nil it
// has slots of its own, and if scores is nil it uses the last slots. It also declines until the
// tables are aligned, and leaves that to its callers so that k need not move to the heap.
func (k *SumNet) sums(x, s, scores *float64) int { return sumsVector(k, x, s, scores) }

//go:noescape
func sumsVector(net *SumNet, x, s, scores *float64) int

//go:noescape
func sumsAVX2(net *SumNet, x, s, scores *float64) int

//go:noescape
func sumsAVX512(net *SumNet, x, s, scores *float64) int
