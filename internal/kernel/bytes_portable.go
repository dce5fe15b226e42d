package kernel

import "unsafe"

// portableFused is fromSlots for a row x and a net with sums, but it returns the complement for a
// row outside the bounds.
func (b *ByteNet) portableFused(x, scores *float64) int {
	var words [2 * MaxChunks]uint64
	row := unsafe.Slice(x, b.Width)
	class := b.Balls.portableScan(b.project(row, &words), scores)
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

// project makes z in words, which are zero.
func (b *ByteNet) project(x []float64, words *[2 * MaxChunks]uint64) []uint64 {
	if len(b.Knots) > 0 {
		var curved [MaxColumns]float64
		b.applyCurves(x, curved[:])
		x = curved[:b.Terms]
	}
	for i := 0; i < b.Balls.Dim; i += 4 {
		p, q, r, s := fourSums(b.Weights, x, i)
		words[i>>3] |= (byteOf(p) | byteOf(q)<<8 | byteOf(r)<<16 | byteOf(s)<<24) << (i & 4 * 8)
		words[b.Balls.Words-b.Balls.Chunks+i>>3] = words[i>>3]
	}
	return words[:b.Balls.Words]
}

// applyCurves puts each column through its curve.
func (b *ByteNet) applyCurves(x, curved []float64) {
	for i, column := range b.Columns[:b.Terms] {
		curved[i] = x[column]
	}
	table := b.Curves
	for block, knots := range b.Knots {
		if knots > 0 {
			applyCurves(table[:8+24*knots], 8, curved[8*block:min(8*block+8, b.Terms)])
			table = table[8+24*knots:]
		}
	}
}
