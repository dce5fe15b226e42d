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
type ByteNet struct {
	Width  int
	Tail   [8]int64  // -1 for each lane of the last 8 floats that is within Width
	Bounds []float64 // for each 8 floats, their low bounds and then their high bounds

	Knots  []int32   // for each 8 floats, the knots in their curves; empty without curves
	Curves []float64 // for each 8 floats that have knots, their tables interleaved

	Dim     int
	Chunks  int       // words in z, each of 8 bytes, the first lowest
	Weights []float64 // as for denseSums; empty if the floats are only to be rounded

	Words     int // Chunks, or twice that for boxes
	Dendrites int
	Points    []uint64 // for each tile of 16 dendrites and each word, 16 words in TilePlace order
	Keys      []int32  // each dendrite's key at distance 0
	Spans     []Span   // for each neuron, then for all together
	Shift     int32
	Mask      int32 // the low Shift bits
	Floor     int32 // the key that an answer must beat: that of the otherwise class, if any
}

// A Span is the dendrites from First to before End. Their keys equal Tag in the bits of Mask.
type Span struct{ First, End, Mask, Tag int32 }

// The most floats that can have curves, and the most words in z when it is made of sums.
const (
	MaxCurved = 256
	MaxChunks = 8
)

// TilePlace is where dendrite k lies in its tile: the order that one shuffle of two vectors undoes.
func TilePlace(k int) int { return int("\x00\x01\x08\x09\x02\x03\x0a\x0b\x04\x05\x0c\x0d\x06\x07\x0e\x0f"[k&15]) }

// classifyAnywhere is the class for the floats at the start of s, within the bounds or not.
func (b *ByteNet) classifyAnywhere(s []float64) int {
	if len(b.Weights) == 0 {
		var key [1]int32
		b.spanKeys(b.rounded(s), b.Spans[len(b.Spans)-1:], key[:])
		return b.classOf(key[0])
	}
	class := b.Classify(s)
	return max(class, ^class)
}

func (b *ByteNet) classOf(key int32) int { return int(^max(key, b.Floor) & b.Mask) }

// Scores writes each neuron's score for the floats at the start of s, and reports whether they
// are within the bounds.
func (b *ByteNet) Scores(s, scores []float64) (inside bool) {
	var words [2 * MaxChunks]uint64
	z, inside := b.vector(s, &words)
	unit := 1.0
	if b.Words > b.Chunks {
		unit = 0.5
	}
	var keys [32]int32
	for first := 0; first < len(scores); first += len(keys) {
		some := scores[first:min(first+len(keys), len(scores))]
		b.spanKeys(z, b.Spans[first:][:len(some)], keys[:])
		for j := range some {
			some[j] = float64(keys[j]>>b.Shift) * unit
		}
	}
	return inside
}

func (b *ByteNet) vector(s []float64, words *[2 * MaxChunks]uint64) (z []uint64, inside bool) {
	if len(b.Weights) == 0 {
		return b.rounded(s), true
	}
	return words[:b.Words], b.project(s, words)
}

// rounded makes z without sums. It may be long, so it goes in the slots that follow the floats.
func (b *ByteNet) rounded(s []float64) []uint64 {
	room := s[len(s)-b.Words:]
	z := unsafe.Slice((*uint64)(unsafe.Pointer(&room[0])), b.Words)
	for c := 0; c < b.Chunks; c++ {
		word := uint64(0)
		for i, v := range s[8*c : min(8*c+8, b.Width)] {
			word |= byteOf(v) << (8 * i & 63)
		}
		z[c], z[b.Words-b.Chunks+c] = word, word
	}
	return z
}

