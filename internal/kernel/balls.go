package kernel

import (
	"math"
	"slices"
	"unsafe"
)

// A BallSet is, for each neuron, a union of d1 balls over one vector z of bytes. Over bytes d1 is
// integer work, exact in any order.
//
// A ball's key is its score shifted left by Shift, with the complement of its class in the low
// bits. So the largest key gives the answer, and the first class wins a tie. Over a z so
// long that this leaves no room for the class, Mask is 0 and a key is only a score.
//
// The gap from v to [lo, hi] is (|v-lo| + |v-hi| - (hi-lo))/2. So where balls surround boxes, z is
// written twice, a box is the point (lo, hi), and keys hold twice the score.
//
// Points and Keys each end with TableSlack unused bytes.
type BallSet struct {
	Dim       int
	Chunks    int      // words in z, each of 8 bytes, the first lowest
	Words     int      // Chunks, or twice that for boxes
	BoxChunks int      // Chunks for boxes, and else 0
	Points    []uint64 // for each tile of 16 balls and each word, 16 words in TilePlace order
	Keys      []int32  // each ball's key at distance 0
	Starts    []int32  // each neuron's first ball, then their total
	Unit      float64  // of score in a key
	Shift     int32
	Mask      int32 // the bits of the class
	Floor     int32 // the key that an answer must beat: that of the otherwise class, if any
}

// MaxChunks is the most words in z when it is made of sums.
const MaxChunks = 8

// TilePlace is where dendrite k lies in its tile: the order that one shuffle of two vectors undoes.
func TilePlace(k int) int {
	return int("\x00\x01\x08\x09\x02\x03\x0a\x0b\x04\x05\x0c\x0d\x06\x07\x0e\x0f"[k&15])
}

func (b *BallSet) align() { b.Points, b.Keys = onCacheLine(b.Points), onCacheLine(b.Keys) }

// portableScan writes the neurons' scores if there is a place for them, and else returns their class.
func (b *BallSet) portableScan(z []uint64, scores *float64) int {
	neurons := len(b.Starts) - 1
	if scores == nil {
		return int(^max(b.Floor, b.bestKey(z, 0, int(b.Starts[neurons]))) & b.Mask)
	}
	for j, out := 0, unsafe.Slice(scores, neurons); j < neurons; j++ {
		out[j] = b.score(z, j)
	}
	return 0
}

// classByTiles serves keys that have no class. It finds the best tile, as if that were a neuron, and
// then the best ball there.
func (b *BallSet) classByTiles(z []uint64, otherwise int) int {
	tile, starts := *b, [2]int32{0, 16}
	tile.Starts = starts[:]
	first, best := 0, math.Inf(-1)
	for k := 0; k < int(b.Starts[len(b.Starts)-1]); k += 16 {
		var score float64
		tile.Points, tile.Keys = b.Points[k*b.Words:], b.Keys[k:]
		if tile.scan(z, &score); score > best {
			first, best = k, score
		}
	}
	if otherwise >= 0 && best < 0 {
		return otherwise
	}
	for float64(b.bestKey(z, first, first+1))*b.Unit < best {
		first++
	}
	next, _ := slices.BinarySearch(b.Starts, int32(first+1))
	return next - 1
}

func (b *BallSet) score(z []uint64, neuron int) float64 {
	return float64(b.bestKey(z, int(b.Starts[neuron]), int(b.Starts[neuron+1]))>>b.Shift) * b.Unit
}

// bestKey is the largest key among the dendrites from first to before end. It takes them in pairs,
// which TilePlace keeps together.
func (b *BallSet) bestKey(z []uint64, first, end int) int32 {
	const tops, evens = 0x8080808080808080, 0x00ff00ff00ff00ff
	const most = 32 // words whose gaps sum to no more than 16 bits hold
	best, unit := int32(math.MinInt32), int32(1)<<b.Shift
	for k := first &^ 1; k < end; k += 2 {
		at := k&^15*len(z) + TilePlace(k)
		even, odd := pairDistances(z[:min(most, len(z))], &b.Points[at], tops, evens)
		for w := most; w < len(z); w += most {
			p, q := pairDistances(z[w:min(w+most, len(z))], &b.Points[at+16*w], tops, evens)
			even, odd = even+p, odd+q
		}
		if k >= first {
			best = max(best, b.Keys[k]-unit*even)
		}
		if k+1 < end {
			best = max(best, b.Keys[k+1]-unit*odd)
		}
	}
	return best
}

// pairDistances measures from z to two neighbours in a tile. It stands apart, and is handed its
// masks, so that its loop keeps them in registers.
//
//go:noinline
func pairDistances(z []uint64, points *uint64, tops, evens uint64) (even, odd int32) {
	var p, q uint64
	for w, word := range z {
		pair := (*[2]uint64)(unsafe.Add(unsafe.Pointer(points), 128*w))
		p += wordGaps(word, pair[0], tops, evens)
		q += wordGaps(word, pair[1], tops, evens)
	}
	const eachLane = 0x0001000100010001
	return int32(p * eachLane >> 48), int32(q * eachLane >> 48)
}
