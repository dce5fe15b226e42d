package kernel

// A Reader is Net.read as tables for a vector routine, which also checks the row against bounds. It
// declines a row in which a category that the net reads is no code.
type Reader struct {
	// Fused says that the routine can start from the row: the steps are all sums or curves, and no
	// neuron has nodes. If not, the rest is empty.
	Fused bool

	Table  []float64 // ReadingRows rows for each 8 inputs, and then TableSlack unused bytes
	Stored []uint8   // for each input and the lanes after the last, 1 if its slots must be filled; with sentinels, all
	Tail   [8]int64  // -1 for each lane of the last 8 inputs that is within the row

	Fenced  bool // whether no rule holds within the bounds
	Limited bool // whether a row can have too many gaps
	InRow   bool // whether Long and Short features can read the row in place of the keys: NaN too has rank 0
}

// The rows of Reader.Table for a block of 8 inputs, each with a number for each input.
const (
	ReadingStandIn = iota // outside the bounds if a gap is
	ReadingLo
	ReadingHi
	ReadingShift // from a value to its key: 0, or CodeShift for a category
	ReadingGapKey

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
