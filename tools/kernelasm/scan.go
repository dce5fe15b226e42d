package main

import (
	"math"
	"slices"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// byteVectors is where each row's z lies, zBytes apart. A long one may have more words than fit in that.
type byteVectors struct {
	operand.Mem
	long bool
}

// A scan computes the keys of a run of tiles for each of some rows.
type scan struct {
	balls               structPointer
	z                   byteVectors
	rows                int
	points, keys, tiles reg.Register
	take                func(row, half int, keys vec)
}

// addGaps needs one VPSADBW for 8 entries of 4 or 8 dendrites.
func (s isa) addGaps(points operand.Op, word, sum, spare vec, first, long bool) {
	switch {
	case s == neon:
		neonAddGaps(points, word, sum, spare, first, long)
	case first:
		asm.VPSADBW(points, word, sum)
	default:
		asm.VPSADBW(points, word, spare)
		asm.VPADDD(spare, sum, sum)
	}
}

// toKeys leaves keys in the first of a pair of vectors of distances. Those have 64 bits each, so one
// shuffle packs them.
func (s isa) toKeys(pair []vec, shift, atZero vec, long bool) vec {
	if s == neon {
		neonPackSums(pair[0], pair[1], long)
	} else {
		asm.VSHUFPS(operand.U8(0x88), pair[1], pair[0], pair[0])
	}
	asm.VPSLLVD(shift, pair[0], pair[0])
	asm.VPSUBD(pair[0], atZero, pair[0])
	return pair[0]
}

func (s isa) scan(regs allocator, job scan) {
	shift, word, distance := regs.one(), regs.one(), regs.one()
	asm.VPBROADCASTD(job.balls.field("Shift"), shift)
	together := min(s.halves(), 4/job.rows) // vectors of keys for which there are registers
	sums := regs.many(2 * together * job.rows)
	more := loadQ(job.balls.field("Words"))
	asm.DECQ(more)
	tileBytes := address(at(more, 1))
	asm.SHLQ(operand.U8(7), tileBytes)

	addWord := func(z, points operand.Mem, first bool, regs allocator) {
		held := make([]operand.Op, 2*together)
		for i := range held {
			from := points.Offset(i/2*s.bytes + i%2*rowBytes)
			if held[i] = from; s == avx512 { // AVX2 has no registers to spare
				held[i] = preload(&regs, job.rows, from)
			}
		}
		for r := range job.rows {
			asm.VPBROADCASTQ(z.Offset(r*zBytes), word)
			for i, sum := range sums[r*len(held):][:len(held)] {
				s.addGaps(held[i], word, sum, distance, first, job.z.long)
			}
		}
	}
	repeat("tile", job.tiles, func() {
		for h := 0; h < s.halves(); h += together {
			addWord(job.z.Mem, at(job.points, h*s.bytes), true, regs)
			asm.TESTQ(more, more)
			unless(asm.JEQ, func() {
				points, w := address(at(job.points, h*s.bytes)), asm.GP64()
				asm.XORL(w.As32(), w.As32())
				top := here("word")
				asm.SUBQ(imm(-2*rowBytes), points)
				addWord(job.z.Offset(8).Idx(w, 8), at(points, 0), false, regs)
				asm.INCQ(w)
				asm.CMPQ(w, more)
				asm.JNE(top)
			})
			for p := range together {
				asm.VMOVUPD(at(job.keys, (h+p)*s.bytes), word)
				for r := range job.rows {
					job.take(r, h+p, s.toKeys(sums[2*(r*together+p):], shift, word, job.z.long))
				}
			}
		}
		asm.ADDQ(tileBytes, job.points)
		advance(job.keys, rowBytes)
	})
}

// bestKeysOfBoxes is bestKeys for one row and for boxes, with each word of z filling a register. It stops
// within the last tile, once the balls are done.
func (s isa) bestKeysOfBoxes(regs allocator, balls structPointer, z []vec, best vec) {
	shift, spare, pair := regs.one(), regs.one(), regs.many(2)
	asm.VPBROADCASTD(balls.field("Floor"), best)
	asm.VPBROADCASTD(balls.field("Shift"), shift)
	points, keys := loadQ(balls.field("Points")), loadQ(balls.field("Keys"))
	left := loadL(at(loadQ(balls.field("Starts")), -4).Idx(loadQ(balls.length("Starts")), 4))
	top := here("balls")
	for w, word := range slices.Concat(z, z) {
		for i, sum := range pair {
			s.addGaps(at(points, (2*w+i)*rowBytes), word, sum, spare, w == 0, false)
		}
	}
	asm.VMOVUPD(at(keys, 0), spare)
	asm.VPMAXSD(s.toKeys(pair, shift, spare, false), best, best)
	advance(keys, s.bytes)
	tileBytes := 4 * len(z) * rowBytes
	if s.halves() == 1 {
		advance(points, tileBytes)
	} else {
		advance(points, s.bytes)
		done := loadQ(keys)
		asm.SUBQ(balls.field("Keys"), done)
		nextTile := address(at(points, tileBytes-rowBytes))
		asm.ANDQ(imm(rowBytes-1), done)
		asm.CMOVQEQ(nextTile, points)
	}
	asm.SUBQ(imm(s.bytes/4), left)
	asm.JGT(top)
}

// bestKeys returns, for each row, a vector whose largest entry is the winning key.
func (s isa) bestKeys(regs *allocator, balls structPointer, z byteVectors, rows int) []vec {
	best := regs.many(rows)
	for _, v := range best {
		asm.VPBROADCASTD(balls.field("Floor"), v)
	}
	tiles := loadQ(balls.length("Keys"))
	asm.SHRQ(operand.U8(4), tiles)
	s.scan(*regs, scan{balls, z, rows, loadQ(balls.field("Points")), loadQ(balls.field("Keys")), tiles,
		func(r, _ int, keys vec) { asm.VPMAXSD(keys, best[r], best[r]) }})
	return best
}

// largestKey leaves the largest entry of v in its lowest.
func (s isa) largestKey(v, spare vec) {
	s.reduce(asm.VPMAXSD, v, spare)
	s.swap(asm.VPMAXSD, otherHalf, v, spare)
	s.swap(asm.VPMAXSD, neighbour, v, spare)
}

// scores scans each tile once. A neuron passes over the keys of others, and starts with the last tile
// of the neuron before it.
func (s isa) scores(balls structPointer, z byteVectors, store func(score vec)) {
	regs := allocator{set: s}
	best, least, mask, tag, spare, last := regs.one(), regs.one(), regs.one(), regs.one(), regs.one(), regs.many(s.halves())
	splat(0x80000000_80000000, least)
	asm.VPBROADCASTD(balls.field("Mask"), mask)
	asm.VMOVUPD(mask, tag)
	for _, keys := range last {
		asm.VMOVUPD(least, keys)
	}
	take := func(keys vec) {
		asm.VANDPS(mask, keys, spare)
		if s == avx512 {
			asm.VPCMPEQD(tag, spare, reg.K1)
			asm.VPMAXSD(keys, best, reg.K1, best)
			return
		}
		asm.VPCMPEQD(tag, spare, spare)
		asm.VBLENDVPS(spare, keys, least, spare)
		asm.VPMAXSD(spare, best, best)
	}
	starts, neurons := loadQ(balls.field("Starts")), loadQ(balls.length("Starts"))
	points, keys, scanned := loadQ(balls.field("Points")), loadQ(balls.field("Keys")), loadQ(imm(0))
	asm.DECQ(neurons)
	repeat("neuron", neurons, func() {
		asm.VMOVUPD(least, best)
		for _, keys := range last {
			take(keys)
		}
		tiles := loadL(at(starts, 4))
		advance(tiles, 15)
		asm.SHRQ(operand.U8(4), tiles)
		asm.SUBQ(scanned, tiles)
		unless(asm.JEQ, func() {
			asm.ADDQ(tiles, scanned)
			s.scan(regs, scan{balls, z, 1, points, keys, tiles, func(_, half int, keys vec) {
				asm.VMOVUPD(keys, last[half])
				take(keys)
			}})
		})
		s.largestKey(best, spare)
		asm.VMOVD(balls.field("Shift"), xmm(spare))
		asm.VPSRAVD(xmm(spare), xmm(best), xmm(best))
		asm.VCVTDQ2PD(xmm(best), xmm(best))
		asm.VMULSD(balls.field("Unit"), xmm(best), xmm(best))
		store(xmm(best))
		splat(math.MaxUint64, spare)
		asm.VPADDD(spare, tag, tag) // the next class's complement
		advance(starts, 4)
	})
}
