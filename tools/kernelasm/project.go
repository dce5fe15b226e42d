package main

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The room for one row's curved floats, and for its z.
const (
	curvedBytes = 8 * kernel.MaxCurved
	zBytes      = 16 * kernel.MaxChunks
)

// checkBounds sets the carry flag if the rows are all within the net's bounds.
func (s isa) checkBounds(net structPointer, x strided, rows int) {
	regs := allocator{set: s}
	tail, v, compared, inside := s.newTailMask(&regs), regs.one(), regs.one(), regs.one()
	within := []reg.Register{reg.K2, reg.K3, reg.K4, reg.K5} // for each row, the lanes that have passed
	if s == avx512 {
		for _, k := range within[:rows] {
			asm.KXNORB(reg.K0, reg.K0, k)
		}
	} else {
		asm.VPCMPEQD(inside, inside, inside)
	}
	x = x.cursor()
	var ahead reg.Register
	if rows > 1 { // the processor's own prefetcher loses track of rows that are read side by side
		ahead = address(at(x.base, 0).Idx(x.stride, 8))
	}
	bounds, blocks := loadQ(net.field("Bounds")), loadQ(net.length("Bounds"))
	asm.SHRQ(operand.U8(4), blocks)
	repeat("bounds", blocks, func() {
		tail.narrowIfLast(net, blocks)
		for h := range s.halves() {
			lo, hi := preload(&regs, rows, at(bounds, h*s.bytes)), preload(&regs, rows, at(bounds, rowBytes+h*s.bytes))
			for r := range rows {
				tail.load(x.at(r, 0), h, v)
				if s == avx512 {
					asm.VCMPPD(atLeast, lo, v, within[r], within[r])
					asm.VCMPPD(atMost, hi, v, within[r], within[r])
					continue
				}
				asm.VCMPPD(atLeast, lo, v, compared)
				asm.VCMPPD(atMost, hi, v, v)
				asm.VANDPD(compared, v, v)
				asm.VANDPD(v, inside, inside)
			}
		}
		for r := 0; r < rows && rows > 1; r++ {
			asm.PREFETCHT0(at(ahead, r*rowBytes))
		}
		if rows > 1 {
			advance(ahead, rows*rowBytes)
		}
		advance(x.base, rowBytes)
		advance(bounds, 2*rowBytes)
	})
	if s == avx512 {
		for _, k := range within[1:rows] {
			asm.KANDB(k, within[0], within[0])
		}
		asm.KORTESTB(within[0], within[0])
	} else {
		asm.VPCMPEQD(v, v, v)
		asm.VTESTPD(v, inside)
	}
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
		x: x, rows: rows, terms: net.field("Width"), weights: loadQ(net.field("Weights")), chunks: loadQ(balls.field("Chunks")),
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
	if s == avx512 {
		zero(w.limit)
	} else {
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

// A curveLanes is one vector of floats on its way through their curves.
type curveLanes struct {
	row, half int
	v         vec
	knot      []vec // x, y and slope of the last knot that is not beyond v
}

// curves writes the rows through their curves, curvedBytes apart from to. Each lane has its own curve.
func (s isa) curves(net structPointer, x strided, rows int, to reg.Register) {
	x, out := x.cursor(), loadQ(to)
	if s == avx2 && rows > 1 { // too few registers for more than one row at a time
		repeat("row", loadQ(imm(rows)), func() {
			s.curves(net, x, 1, out)
			asm.ADDQ(x.stride, x.base)
			advance(out, curvedBytes)
		})
		return
	}
	regs := allocator{set: s}
	tail, reached := s.newTailMask(&regs), regs.one()
	var all []curveLanes
	for i := range rows * s.halves() {
		all = append(all, curveLanes{i / s.halves(), i % s.halves(), regs.one(), regs.many(3)})
	}
	table, counts, blocks := loadQ(net.field("Curves")), loadQ(net.field("Knots")), loadQ(net.length("Knots"))
	repeat("curves", blocks, func() {
		tail.narrowIfLast(net, blocks)
		for _, b := range all {
			tail.load(x.at(b.row, 0), b.half, b.v)
		}
		knots := loadL(at(counts, 0))
		asm.DECQ(knots)
		unless(asm.JLT, func() { s.curveBlock(regs, all, table, knots, reached) })
		for _, b := range all {
			asm.VMOVUPD(b.v, at(out, b.row*curvedBytes+b.half*s.bytes))
		}
		advance(x.base, rowBytes)
		advance(out, rowBytes)
		advance(counts, 4)
	})
}

// curveBlock applies one block of curves, which has so many knots after its first, and moves table past it.
func (s isa) curveBlock(regs allocator, all []curveLanes, table, knots reg.Register, reached vec) {
	// entries gives count rows of the table, for each curveLanes. With AVX-512, all share them.
	entries := func(count int) func(b curveLanes, row int) operand.Op {
		free, held := regs, make([]operand.Op, count)
		for row := range held {
			held[row] = preload(&free, len(all)/s.halves(), at(table, row*rowBytes))
		}
		return func(b curveLanes, row int) operand.Op {
			if b.half > 0 {
				return at(table, row*rowBytes+s.bytes)
			}
			return held[row]
		}
	}
	entry := entries(4)
	for _, b := range all {
		asm.VMAXPD(entry(b, 0), b.v, b.v)
		for i, part := range b.knot {
			asm.VMOVUPD(entry(b, 1+i), part)
		}
	}
	advance(table, 4*rowBytes)
	repeat("knot", knots, func() {
		entry := entries(3)
		for _, b := range all {
			if s == avx512 {
				asm.VCMPPD(atLeast, entry(b, 0), b.v, reg.K2)
			} else {
				asm.VCMPPD(atLeast, entry(b, 0), b.v, reached)
			}
			for i, part := range b.knot {
				if s == avx512 {
					asm.VMOVUPD(entry(b, i), reg.K2, part)
				} else {
					asm.VBLENDVPD(reached, entry(b, i), part, part)
				}
			}
		}
		advance(table, 3*rowBytes)
	})
	for _, b := range all {
		asm.VSUBPD(b.knot[0], b.v, b.v)
		asm.VMULPD(b.knot[2], b.v, b.v)
		asm.VADDPD(b.knot[1], b.v, b.v)
	}
}
