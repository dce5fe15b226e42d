package main

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The room for one row's curved floats, and for its z.
const (
	curvedBytes = 8 * kernel.MaxColumns
	zBytes      = 16 * kernel.MaxChunks
)

// checkBounds sets the carry flag if the rows are all within the net's bounds.
func (s isa) checkBounds(regs allocator, net structPointer, x strided, rows int) {
	inside, block := s.masks(&regs, rows), regs.many(s.halves())
	for _, mask := range inside {
		s.ones(mask)
	}
	x = x.cursor()
	var ahead reg.Register
	if rows > 1 { // the processor's own prefetcher loses track of rows that are read side by side
		ahead = address(at(x.base, 0).Idx(x.stride, 8))
	}
	bounds, blocks := loadQ(net.field("Bounds")), loadQ(net.length("Bounds"))
	asm.SHRQ(operand.U8(4), blocks)
	asm.DECQ(blocks)
	unless(asm.JEQ, func() {
		repeat("bounds", blocks, func() {
			free, ends := regs, make([]operand.Op, 2*s.halves())
			for i := range ends {
				ends[i] = preload(&free, rows, at(bounds, i*s.bytes))
			}
			for r, mask := range inside {
				s.loadBlock(x.at(r, 0), block)
				s.narrowToBounds(free, mask, block, ends...)
				if rows > 1 {
					asm.PREFETCHT0(at(ahead, r*rowBytes))
				}
			}
			if rows > 1 {
				advance(ahead, rows*rowBytes)
			}
			advance(x.base, rowBytes)
			advance(bounds, 2*rowBytes)
		})
	})
	for r, mask := range inside {
		s.eachInTail(regs, x.at(r, 0), net.field("Tail"), func(regs allocator, v vec, offset int) {
			s.narrowToBounds(regs, mask, []vec{v}, at(bounds, offset), at(bounds, rowBytes+offset))
		})
		if rows > 1 {
			asm.PREFETCHT0(at(ahead, r*rowBytes))
		}
	}
	for _, mask := range inside[1:] {
		s.maskAnd(mask, inside[0])
	}
	s.allLanes(inside[0], block[0])
}

// project turns rows of floats into their vectors of bytes, which it writes zBytes apart from z.
func (s isa) project(net structPointer, x strided, rows int, z operand.Mem, keep func(words []vec)) {
	curved := alignedLocal(rows * curvedBytes)
	x, reads := x.cursor(), loadQ(net.field("Columns"))
	if rows > 1 {
		x.stride, x.thrice = loadQ(x.stride), loadQ(x.thrice)
	}
	asm.CMPQ(net.length("Curves"), imm(0))
	aside(asm.JNE, func() {
		aligned := curved()
		s.curves(net, x, rows, aligned)
		asm.MOVQ(aligned, x.base)
		asm.MOVQ(imm(0), reads)
		if rows > 1 {
			asm.MOVQ(imm(curvedBytes), x.stride)
			asm.MOVQ(imm(3*curvedBytes), x.thrice)
		}
	})

	regs, balls := allocator{set: s}, net.inner("Balls")
	write := s.byteWriter(&regs, balls, rows, z, keep)
	s.dense(regs, dense{
		x: x, rows: rows, terms: net.field("Terms"), reads: reads,
		weights: loadQ(net.field("Weights")), chunks: loadQ(balls.field("Chunks")), take: write,
	})
}

// byteWriter returns what rounds the chunks of a pass into the words of z, and into their copies if there
// are any. It then hands them to keep, if that is set.
func (s isa) byteWriter(regs *allocator, balls structPointer, rows int, z operand.Mem, keep func(words []vec)) func(sums [][]vec) {
	limit, out := regs.one(), address(z)
	return func(sums [][]vec) {
		if s == avx512 {
			zero(limit)
		} else {
			splatFloat(255, limit)
		}
		words, width := make([]vec, len(sums)), len(sums)/rows
		for i, sum := range sums {
			words[i] = s.toBytes(sum, limit)
		}
		mirror := loadQ(balls.field("Words"))
		asm.SUBQ(balls.field("Chunks"), mirror)
		for i, word := range words {
			to := at(out, i/width*zBytes+i%width*8)
			asm.VMOVQ(word, to)
			asm.VMOVQ(word, to.Idx(mirror, 8))
		}
		if advance(out, 8*width); keep != nil {
			keep(words)
		}
	}
}

// toBytes rounds 8 floats half to even and clamps them. Saturation does the end that limit is not.
func (s isa) toBytes(sum []vec, limit vec) vec {
	word := xmm(sum[0])
	if s == avx512 {
		asm.VMAXPD(limit, sum[0], sum[0])
		asm.VCVTPD2UDQ(sum[0], ymm(sum[0]))
		asm.VPMOVUSDB(ymm(sum[0]), word)
		return word
	}
	for _, half := range sum {
		asm.VMINPD(limit, half, half)
	}
	if s == neon {
		return neonToBytes(sum)
	}
	for _, half := range sum {
		asm.VCVTPD2DQY(half, xmm(half))
	}
	asm.VPACKSSDW(xmm(sum[1]), word, word)
	asm.VPACKUSWB(word, word, word)
	return word
}
