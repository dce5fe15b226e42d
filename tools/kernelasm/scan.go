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
	held []vec // in place of the memory: for one row and boxes, a register for each word of z
}

// A scan computes the keys of a run of tiles for each of some rows.
type scan struct {
	balls               structPointer
	z                   byteVectors
	rows                int
	points, keys, tiles reg.Register
	take                func(row, half int, keys vec)
}

// scan needs one VPSADBW for 8 entries of 4 or 8 dendrites. Its sums have 64 bits each, so one
// shuffle packs two vectors of them into a vector of keys.
func (s isa) scan(regs allocator, job scan) {
	shift, word, distance := regs.one(), regs.one(), regs.one()
	asm.VPBROADCASTD(job.balls.field("Shift"), shift)
	together := min(s.halves(), 4/job.rows) // vectors of keys for which there are registers
	sums := regs.many(2 * together * job.rows)
	var more, tileBytes operand.Op = nil, imm(4 * rowBytes * len(job.z.held))
	if len(job.z.held) == 0 {
		words := loadQ(job.balls.field("Words"))
		more, tileBytes = address(at(words, -1)), words
		asm.SHLQ(operand.U8(7), words)
	}

	// addWord measures one word of the points. That of z is in memory, or fills a register.
	addWord := func(z operand.Op, points operand.Mem, first bool, regs allocator) {
		held := make([]operand.Op, 2*together)
		for i := range held {
			from := points.Offset(i/2*s.bytes + i%2*rowBytes)
			if held[i] = from; s == avx512 { // AVX2 has no registers to spare
				held[i] = preload(&regs, job.rows, from)
			}
		}
		for r := range job.rows {
			own, filled := z.(vec)
			if !filled {
				own = word
				asm.VPBROADCASTQ(z.(operand.Mem).Offset(r*zBytes), own)
			}
			for i, sum := range sums[r*len(held):][:len(held)] {
				switch {
				case s == neon:
					neonAddGaps(held[i], own, sum, distance, first, job.z.long)
				case first:
					asm.VPSADBW(held[i], own, sum)
				default:
					asm.VPSADBW(held[i], own, distance)
					asm.VPADDD(distance, sum, sum)
				}
			}
		}
	}
	addWords := func(points operand.Mem) {
		for w, own := range slices.Concat(job.z.held, job.z.held) {
			addWord(own, points.Offset(2*rowBytes*w), w == 0, regs)
		}
		if len(job.z.held) > 0 {
			return
		}
		addWord(job.z.Mem, points, true, regs)
		asm.TESTQ(more, more)
		unless(asm.JEQ, func() {
			next, w := address(points), asm.GP64()
			asm.XORL(w.As32(), w.As32())
			top := here("word")
			asm.SUBQ(imm(-2*rowBytes), next)
			addWord(job.z.Offset(8).Idx(w, 8), at(next, 0), false, regs)
			asm.INCQ(w)
			asm.CMPQ(w, more)
			asm.JNE(top)
		})
	}
	repeat("tile", job.tiles, func() {
		for h := 0; h < s.halves(); h += together {
			addWords(at(job.points, h*s.bytes))
			for p := range together {
				asm.VMOVUPD(at(job.keys, (h+p)*s.bytes), word)
				for r := range job.rows {
					pair := sums[2*(r*together+p):]
					if s == neon {
						neonPackSums(pair[0], pair[1], job.z.long)
					} else {
						asm.VSHUFPS(operand.U8(0x88), pair[1], pair[0], pair[0])
					}
					asm.VPSLLVD(shift, pair[0], pair[0])
					asm.VPSUBD(pair[0], word, pair[0])
					job.take(r, h+p, pair[0])
				}
			}
		}
		asm.ADDQ(tileBytes, job.points)
		advance(job.keys, rowBytes)
	})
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
