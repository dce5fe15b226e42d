package kernel

// A Reader is Net.read as tables for a vector routine, which also checks the row against bounds.
type Reader struct {
	// Fused says that the routine can start from the row: the steps are all sums or curves, and no
	// neuron has nodes. If not, the rest is empty.
	Fused bool

	Table  []float64 // ReadingRows rows for each 8 inputs, and then TableSlack unused bytes
	Tail   [8]int64  // -1 for each lane of the last 8 inputs that is within the row
	Fenced bool      // whether no rule holds within the bounds
}

// The rows of Reader.Table for a block of 8 inputs, each with a number for each input.
const (
	ReadingLo       = iota // of the bounds
	ReadingHi              // of the bounds
	ReadingBarred          // a key that is outside the bounds: that of category 0, or one that none has
	ReadingGapProbe        // takes the place of a gap in the test of the bounds
	ReadingStandIn
	ReadingGapKey

	// The key of a value is itself plus the shift, if it is from least to most and that sum is exact.
	// Else it is the shift. That is 0 for a numeric input, and CodeShift for a categorical one.
	ReadingLeast
	ReadingMost
	ReadingShift

	ReadingRows
)

// MaxDirectSlots is how many slots the vector routines have of their own. They are on the stack,
// and a new goroutine's should not have to grow.
const MaxDirectSlots = 384

// unlessRuled returns the class of a row within the bounds, given its slots and its neurons' answer.
func (r *Reader) unlessRuled(n *Net, s []float64, class int) int {
	if !r.Fenced {
		if rule := n.firstRule(s); rule >= 0 {
			return int(n.Rules[rule])
		}
	}
	return class
}
