package kernel

import (
	"math"
	"unsafe"
)

// portableFused is fromSlots for a row x and a net with sums, but it returns the complement for a
// row outside the bounds.
func (b *ByteNet) portableFused(x, scores *float64) int {
	var words [2 * MaxChunks]uint64
	row := unsafe.Slice(x, b.Width)
	class := b.portableScan(b.project(row, &words), scores)
	for i := 0; i < len(row); i += 8 {
		bounds := (*[16]float64)(b.Bounds[2*i:])
		for lane, v := range row[i:min(i+8, len(row))] {
			if !(v >= bounds[lane&7] && v <= bounds[lane&7+8]) {
				return ^class
			}
		}
	}
	return class
}

func (b *ByteNet) portableScan(z []uint64, scores *float64) int {
	neurons := len(b.Starts) - 1
	if scores == nil {
		return int(^max(b.Floor, b.bestKey(z, 0, int(b.Starts[neurons]))) & b.Mask)
	}
	for j, out := 0, unsafe.Slice(scores, neurons); j < neurons; j++ {
		out[j] = float64(b.bestKey(z, int(b.Starts[j]), int(b.Starts[j+1]))>>b.Shift) * b.Unit
	}
	return 0
}

// project makes z in words, which are zero.
func (b *ByteNet) project(x []float64, words *[2 * MaxChunks]uint64) []uint64 {
	if len(b.Knots) > 0 {
		var curved [MaxCurved]float64
		b.applyCurves(x, curved[:])
		x = curved[:len(x)]
	}
	for i := 0; i < b.Dim; i += 4 {
		p, q, r, s := fourSums(b.Weights, x, i)
		words[i>>3] |= (byteOf(p) | byteOf(q)<<8 | byteOf(r)<<16 | byteOf(s)<<24) << (i & 4 * 8)
		words[b.Words-b.Chunks+i>>3] = words[i>>3]
	}
	return words[:b.Words]
}

// applyCurves puts each float through its curve.
func (b *ByteNet) applyCurves(x, curved []float64) {
	copy(curved, x)
	table := b.Curves
	for block, knots := range b.Knots {
		if knots > 0 {
			applyCurves(table[:8+24*knots], 8, curved[8*block:min(8*block+8, len(x))])
			table = table[8+24*knots:]
		}
	}
}

// bestKey is the largest key among the dendrites from first to before end. It takes them in pairs,
// which TilePlace keeps together.
func (b *ByteNet) bestKey(z []uint64, first, end int) int32 {
	const tops, evens = 0x8080808080808080, 0x00ff00ff00ff00ff
	const most = 32 // words whose gaps sum to no more than 16 bits hold
	best, unit := int32(math.MinInt32), b.Mask+1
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

// wordGaps is |p-q| for the 8 bytes of two words, summed in pairs into four lanes of 16 bits.
func wordGaps(p, q, tops, evens uint64) uint64 {
	// A byte of p-q borrows where p's is less. A borrow from below sways only equal bytes.
	d := p - q
	less := (d ^ (d^q)&(p^q)) & tops >> 7 * 255
	gaps := (p ^ less) - (q ^ less)
	return gaps&evens + gaps>>8&evens
}
