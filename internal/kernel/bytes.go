package kernel

import "unsafe"

// A ByteNet is neurons that are unions of d1 balls over one vector z of bytes, with the curves and
// sums that make z from Width floats.
//
// Bounds, Curves and Weights each end with TableSlack unused bytes.
type ByteNet struct {
	Net *Net
	At  int // the slot of the first float

	Width  int
	Tail   [8]int64  // -1 for each lane of the last 8 floats that is within Width
	Bounds []float64 // for each 8 floats, their low bounds and then their high bounds

	// The terms of the sums are the floats themselves, unless there are Columns. Those say which
	// floats they are, in rising order, and are filled up with zeros to a multiple of 8.
	Terms   int
	Columns []int32
	Knots   []int32   // for each 8 columns, the knots in their curves
	Curves  []float64 // for each 8 columns that have knots, their tables interleaved

	Summed  bool      // whether z is sums of the floats, rather than the floats themselves
	Weights []float64 // as for denseSums

	Balls     BallSet
	Constants []Constant

	aligned alignment
}

// A Constant is the score of a neuron that is too low ever to win. A ball that never wins holds its place.
type Constant struct {
	Neuron, Score int32
}

// MaxColumns is the most terms of a net that has Columns.
const MaxColumns = 256

// Classify implements [Model].
func (b *ByteNet) Classify(x, s []float64) int {
	if class, done := b.Net.decide(x, s); done {
		return class
	}
	return b.fromSlots(s[b.At:], nil)
}

// Scores implements [Model].
func (b *ByteNet) Scores(x, s, scores []float64) {
	if b.Net.fill(x, s) {
		b.score(s, scores)
	} else {
		setNaN(scores)
	}
}

func (b *ByteNet) score(s, scores []float64) {
	b.fromSlots(s[b.At:], &scores[0])
	b.setConstants(scores)
}

func (b *ByteNet) setConstants(scores []float64) {
	for _, c := range b.Constants {
		scores[c.Neuron] = float64(c.Score)
	}
}

// ClassifyDirect returns the class for a row x that is the floats themselves, or its complement if
// the row is outside the bounds.
func (b *ByteNet) ClassifyDirect(x []float64) int { return b.fused(&x[0], nil) }

// ScoresDirect writes each neuron's score for such a row, and reports whether it is within the bounds.
func (b *ByteNet) ScoresDirect(x, scores []float64) bool {
	inside := b.fused(&x[0], &scores[0]) >= 0
	b.setConstants(scores)
	return inside
}

func (b *ByteNet) align() {
	b.aligned.once.Do(func() {
		b.Bounds, b.Curves, b.Weights = onCacheLine(b.Bounds), onCacheLine(b.Curves), onCacheLine(b.Weights)
		b.Balls.align()
		b.aligned.done.Store(true)
	})
}

// fromSlots takes the floats at the start of s, within the bounds or not. It writes their scores if
// there is a place for them, and else returns their class.
func (b *ByteNet) fromSlots(s []float64, scores *float64) int {
	switch {
	case b.Balls.Mask == 0 && scores == nil:
		return b.Balls.classByTiles(b.rounded(s), b.Net.OtherwiseClass)
	case b.Balls.Mask == 0:
		return b.Balls.portableScan(b.rounded(s), scores)
	case !b.Summed:
		return b.Balls.scan(b.rounded(s), scores)
	}
	class := b.fused(&s[0], scores)
	return max(class, ^class)
}

// rounded makes z without sums. It may be long, so it goes in the slots that follow the floats.
func (b *ByteNet) rounded(s []float64) []uint64 {
	buffer := s[len(s)-b.Balls.Words:]
	z := unsafe.Slice((*uint64)(unsafe.Pointer(&buffer[0])), b.Balls.Words)
	for c := 0; c < b.Balls.Chunks; c++ {
		word := uint64(0)
		for i, v := range s[8*c : min(8*c+8, b.Width)] {
			word |= byteOf(v) << (8 * i & 63)
		}
		z[c], z[b.Balls.Words-b.Balls.Chunks+c] = word, word
	}
	return z
}
