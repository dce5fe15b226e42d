package main

import (
	"math"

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
	take                func(row int, keys vec)
}

// scan needs one VPSADBW for 8 entries of 4 or 8 dendrites. Its sums have 64 bits each, so one
// shuffle packs two vectors of them into a vector of keys.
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
				switch {
				case s == neon:
					neonAddGaps(held[i], word, sum, distance, first, job.z.long)
				case first:
					asm.VPSADBW(held[i], word, sum)
				default:
					asm.VPSADBW(held[i], word, distance)
					asm.VPADDD(distance, sum, sum)
				}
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
					pair := sums[2*(r*together+p):]
					if s == neon {
						neonPackSums(pair[0], pair[1], job.z.long)
					} else {
						asm.VSHUFPS(operand.U8(0x88), pair[1], pair[0], pair[0])
					}
					asm.VPSLLVD(shift, pair[0], pair[0])
					asm.VPSUBD(pair[0], word, pair[0])
					job.take(r, pair[0])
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
		func(r int, keys vec) { asm.VPMAXSD(keys, best[r], best[r]) }})
	return best
}

// largestKey leaves the largest entry of v in its lowest.
func (s isa) largestKey(v, spare vec) {
	s.reduce(asm.VPMAXSD, v, spare)
	s.swap(asm.VPMAXSD, otherHalf, v, spare)
	s.swap(asm.VPMAXSD, neighbour, v, spare)
}

// scores scans the tiles that each neuron touches, and passes over the keys of other neurons.
func (s isa) scores(balls structPointer, z byteVectors, store func(score vec)) {
	regs := allocator{set: s}
	best, least, mask, tag, spare := regs.one(), regs.one(), regs.one(), regs.one(), regs.one()
	splat(0x80000000_80000000, least)
	asm.VPBROADCASTD(balls.field("Mask"), mask)
	asm.VMOVUPD(mask, tag)
	starts, neurons := loadQ(balls.field("Starts")), loadQ(balls.length("Starts"))
	asm.DECQ(neurons)
	repeat("neuron", neurons, func() {
		asm.VMOVUPD(least, best)
		first, tiles := loadL(at(starts, 0)), loadL(at(starts, 4))
		asm.ANDQ(operand.I8(-16), first)
		asm.SUBQ(first, tiles)
		advance(tiles, 15)
		asm.SHRQ(operand.U8(4), tiles)
		keys := address(at(loadQ(balls.field("Keys")), 0).Idx(first, 4))
		asm.IMULQ(balls.field("Words"), first)
		points := address(at(loadQ(balls.field("Points")), 0).Idx(first, 8))
		s.scan(regs, scan{balls, z, 1, points, keys, tiles, func(_ int, keys vec) {
			asm.VANDPS(mask, keys, spare)
			if s == avx512 {
				asm.VPCMPEQD(tag, spare, reg.K1)
				asm.VPMAXSD(keys, best, reg.K1, best)
				return
			}
			asm.VPCMPEQD(tag, spare, spare)
			asm.VBLENDVPS(spare, keys, least, keys)
			asm.VPMAXSD(keys, best, best)
		}})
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
