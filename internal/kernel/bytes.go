package kernel

import "unsafe"

// A ByteNet is neurons that are unions of d1 balls over one vector z of bytes, with the curves and
// sums that make z from Width floats. Over bytes d1 is integer work, exact in any order.
//
// A dendrite's key is its score shifted left by Shift, with the complement of its class in the low
// bits. So the largest key gives the answer, and the first class wins a tie.
//
// The gap from v to [lo, hi] is (|v-lo| + |v-hi| - (hi-lo))/2. So where dendrites are boxes, z is
// written twice, a box is the point (lo, hi), and keys hold twice the score.
//
// Bounds, Curves, Weights, Points and Keys each end with TableSlack unused bytes.
type ByteNet struct {
	Net *Net
	At  int // the slot of the first float

	Width  int
	Tail   [8]int64  // -1 for each lane of the last 8 floats that is within Width
	Bounds []float64 // for each 8 floats, their low bounds and then their high bounds

	Knots  []int32   // for each 8 floats, the knots in their curves; empty without curves
	Curves []float64 // for each 8 floats that have knots, their tables interleaved

	Dim     int
	Chunks  int       // words in z, each of 8 bytes, the first lowest
	Summed  bool      // whether z is sums of the floats, rather than the floats themselves
	Weights []float64 // as for denseSums

	Words  int      // Chunks, or twice that for boxes
	Points []uint64 // for each tile of 16 dendrites and each word, 16 words in TilePlace order
	Keys   []int32  // each dendrite's key at distance 0
	Starts []int32  // each neuron's first dendrite, then their total
	Unit   float64  // of score in a key
	Shift  int32
	Mask   int32 // the low Shift bits
	Floor  int32 // the key that an answer must beat: that of the otherwise class, if any

	aligned alignment
}

// The most floats that can have curves, and the most words in z when it is made of sums.
const (
	MaxCurved = 256
	MaxChunks = 8
)

// TilePlace is where dendrite k lies in its tile: the order that one shuffle of two vectors undoes.
func TilePlace(k int) int {
	return int("\x00\x01\x08\x09\x02\x03\x0a\x0b\x04\x05\x0c\x0d\x06\x07\x0e\x0f"[k&15])
}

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

func (b *ByteNet) score(s, scores []float64) { b.fromSlots(s[b.At:], &scores[0]) }

// ClassifyDirect returns the class for a row x that is the floats themselves, or its complement if
// the row is outside the bounds.
func (b *ByteNet) ClassifyDirect(x []float64) int { return b.fused(&x[0], nil) }

// ScoresDirect writes each neuron's score for such a row, and reports whether it is within the bounds.
func (b *ByteNet) ScoresDirect(x, scores []float64) bool { return b.fused(&x[0], &scores[0]) >= 0 }

func (b *ByteNet) align() {
	b.aligned.once.Do(func() {
		b.Bounds, b.Curves, b.Weights = onCacheLine(b.Bounds), onCacheLine(b.Curves), onCacheLine(b.Weights)
		b.Points, b.Keys = onCacheLine(b.Points), onCacheLine(b.Keys)
		b.aligned.done.Store(true)
	})
}

// fromSlots takes the floats at the start of s, within the bounds or not. It writes their scores if
// there is a place for them, and else returns their class.
func (b *ByteNet) fromSlots(s []float64, scores *float64) int {
	if !b.Summed {
		return b.scan(b.rounded(s), scores)
	}
	class := b.fused(&s[0], scores)
	return max(class, ^class)
}

// rounded makes z without sums. It may be long, so it goes in the slots that follow the floats.
func (b *ByteNet) rounded(s []float64) []uint64 {
	buffer := s[len(s)-b.Words:]
	z := unsafe.Slice((*uint64)(unsafe.Pointer(&buffer[0])), b.Words)
	for c := 0; c < b.Chunks; c++ {
		word := uint64(0)
		for i, v := range s[8*c : min(8*c+8, b.Width)] {
			word |= byteOf(v) << (8 * i & 63)
		}
		z[c], z[b.Words-b.Chunks+c] = word, word
	}
	return z
}
