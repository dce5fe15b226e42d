package kernel

import (
	"math"
	"unsafe"
)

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

// TilePlace is where dendrite i of a tile lies: the order that one shuffle of two vectors undoes.
func TilePlace(i int) int { return i>>2<<1 | i&1 | i&2<<2 }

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
	unit := float64(b.Chunks) / float64(b.Words)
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

func (b *ByteNet) portableClassify(x []float64) int {
	var z [2 * MaxChunks]uint64
	inside := b.portableProject(x, &z)
	class := b.classOf(b.bestKey(z[:b.Words], 0, b.Dendrites))
	if !inside {
		return ^class
	}
	return class
}

func (b *ByteNet) portableProject(x []float64, z *[2 * MaxChunks]uint64) (inside bool) {
	x = x[:b.Width]
	if len(b.Knots) == 0 {
		b.sumsToBytes(x, z)
	} else {
		var curved [MaxCurved]float64
		b.bend(x, curved[:])
		b.sumsToBytes(curved[:len(x)], z)
	}
	for i, v := range x {
		if at := i + i&^7; !(v >= b.Bounds[at] && v <= b.Bounds[at+8]) {
			return false
		}
	}
	return true
}

// bend puts each float through its curve.
func (b *ByteNet) bend(x, curved []float64) {
	copy(curved, x)
	table := b.Curves
	for block, knots := range b.Knots {
		if knots == 0 {
			continue
		}
		for i := 8 * block; i < min(8*block+8, len(x)); i++ {
			curved[i] = CurveAt(table[i&7:], 8, int(knots), x[i])
		}
		table = table[8+24*knots:]
	}
}

func (b *ByteNet) sumsToBytes(x []float64, z *[2 * MaxChunks]uint64) {
	for i := 0; i < b.Dim; i += 4 {
		p, q, r, s := fourSums(b.Weights, x, i)
		z[i>>3] |= (byteOf(p) | byteOf(q)<<8 | byteOf(r)<<16 | byteOf(s)<<24) << (i & 4 * 8)
		z[b.Words-b.Chunks+i>>3] = z[i>>3]
	}
}

func (b *ByteNet) portableSpanKeys(z []uint64, spans []Span, keys []int32) {
	for j, span := range spans {
		keys[j] = b.bestKey(z, int(span.First), int(span.End))
	}
}

// bestKey is the largest key among the dendrites from first to before end.
func (b *ByteNet) bestKey(z []uint64, first, end int) int32 {
	best := int32(math.MinInt32)
	for k := first; k < end; k++ {
		at := k&^15*len(z) + TilePlace(k&15)
		key := b.Keys[k]
		for _, word := range z {
			key -= wordDistance(word, b.Points[at]) << (b.Shift & 31)
			at += 16
		}
		best = max(best, key)
	}
	return best
}

// wordDistance is the sum of |p-q| over the 8 bytes of two words.
func wordDistance(p, q uint64) int32 {
	const tops, evens = 0x8080808080808080, 0x00ff00ff00ff00ff
	// A byte of p-q borrows where p's is less. A borrow from below sways only equal bytes.
	d := p - q
	less := (d ^ (d^q)&(p^q)) & tops >> 7 * 255
	gaps := (p ^ less) - (q ^ less)
	return int32((gaps&evens + gaps>>8&evens) * 0x0001000100010001 >> 48)
}
