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
func (s isa) checkBounds(net structPointer, x strided, rows int) {
	regs := allocator{set: s}
	inside, block, spare := s.masks(&regs, rows), regs.many(s.halves()), regs.one()
	for _, mask := range inside {
		s.ones(mask)
	}
	x = x.cursor()
	var ahead reg.Register
	if rows > 1 { // the processor's own prefetcher loses track of rows that are read side by side
		ahead = address(at(x.base, 0).Idx(x.stride, 8))
	}
	bounds, blocks := loadQ(net.field("Bounds")), loadQ(net.length("Bounds"))
	check := func(load func(row operand.Mem)) {
		free, ends := regs, make([]operand.Op, 2*s.halves())
		for i := range ends {
			ends[i] = preload(&free, rows, at(bounds, i*s.bytes))
		}
		for r, mask := range inside {
			load(x.at(r, 0))
			for h, v := range block {
				s.narrow(mask, atLeast, ends[h], v, spare)
				s.narrow(mask, atMost, ends[s.halves()+h], v, spare)
			}
			if rows > 1 {
				asm.PREFETCHT0(at(ahead, r*rowBytes))
			}
		}
	}
	asm.SHRQ(operand.U8(4), blocks)
	asm.DECQ(blocks)
	unless(asm.JEQ, func() {
		repeat("bounds", blocks, func() {
			check(func(row operand.Mem) { s.loadBlock(row, block) })
			if rows > 1 {
				advance(ahead, rows*rowBytes)
			}
			advance(x.base, rowBytes)
			advance(bounds, 2*rowBytes)
		})
	})
	check(func(row operand.Mem) { s.loadTail(row, net.field("Tail"), block, spare) })
	for _, mask := range inside[1:] {
		s.maskAnd(mask, inside[0])
	}
	s.allLanes(inside[0], spare)
}

// project turns rows of floats into their vectors of bytes, which it writes zBytes apart from z.
func (s isa) project(net structPointer, x strided, rows int, z operand.Mem) {
	curved := alignedLocal(rows * curvedBytes)
	x = x.cursor()
	if rows > 1 {
		x.stride, x.thrice = loadQ(x.stride), loadQ(x.thrice)
	}
	asm.CMPQ(net.length("Knots"), imm(0))
	unless(asm.JEQ, func() {
		aligned := curved()
		s.curves(net, x, rows, aligned)
		asm.MOVQ(aligned, x.base)
		if rows > 1 {
			asm.MOVQ(imm(curvedBytes), x.stride)
			asm.MOVQ(imm(3*curvedBytes), x.thrice)
		}
	})

	regs := allocator{set: s}
	balls := net.inner("Balls")
	out := s.newByteWriter(&regs, balls, z)
	s.dense(regs, dense{
		x: x, rows: rows, terms: net.field("Terms"), weights: loadQ(net.field("Weights")), chunks: loadQ(balls.field("Chunks")),
		store: out.store, next: out.next,
	})
}

// A byteWriter rounds chunks of sums into the words of z, and into their copies if there are any.
type byteWriter struct {
	set         isa
	limit       vec
	out, mirror reg.Register
}

func (s isa) newByteWriter(regs *allocator, balls structPointer, z operand.Mem) byteWriter {
	w := byteWriter{s, regs.one(), address(z), loadQ(balls.field("Words"))}
	asm.SUBQ(balls.field("Chunks"), w.mirror)
	switch s {
	case avx512:
		zero(w.limit)
	case avx2:
		splatFloat(255, w.limit)
	}
	return w
}

func (w byteWriter) store(row, chunk int, sum []vec) {
	word, to := w.set.toBytes(sum, w.limit), at(w.out, row*zBytes+8*chunk)
	asm.VMOVQ(word, to)
	asm.VMOVQ(word, to.Idx(w.mirror, 8))
}

func (w byteWriter) next(chunks int) { advance(w.out, 8*chunks) }

// toBytes rounds 8 floats half to even and clamps them. Saturation does the end that limit is not.
func (s isa) toBytes(sum []vec, limit vec) vec {
	if s == neon {
		return neonToBytes(sum)
	}
	word := xmm(sum[0])
	if s == avx512 {
		asm.VMAXPD(limit, sum[0], sum[0])
		asm.VCVTPD2UDQ(sum[0], ymm(sum[0]))
		asm.VPMOVUSDB(ymm(sum[0]), word)
		return word
	}
	for _, half := range sum {
		asm.VMINPD(limit, half, half)
		asm.VCVTPD2DQY(half, xmm(half))
	}
	asm.VPACKSSDW(xmm(sum[1]), word, word)
	asm.VPACKUSWB(word, word, word)
	return word
}
