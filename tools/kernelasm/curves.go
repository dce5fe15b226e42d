package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A curveLanes is one vector of floats on its way through their curves.
type curveLanes struct {
	row, half int
	v         vec
	knot      []vec // x, y and slope of the last knot that is not beyond v
}

// curves writes the columns of the rows through their curves, curvedBytes apart from to. Each lane has its own curve.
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
	all, spare := s.newCurveLanes(&regs, rows), regs.one()
	table, counts, blocks := loadQ(net.field("Curves")), loadQ(net.field("Knots")), loadQ(net.length("Knots"))
	columns := loadQ(net.field("Columns"))
	repeat("curves", blocks, func() {
		first := loadL(at(columns, 0))
		asm.CMPL(address(at(first, 7)).As32(), at(columns, 4*7))
		either(asm.JNE, func() {
			block := x
			block.base = address(at(x.base, 0).Idx(first, 8))
			for _, b := range all {
				asm.VMOVUPD(block.at(b.row, b.half*s.bytes), b.v)
			}
		}, func() {
			for _, b := range all {
				s.gather(x.at(b.row, 0), at(columns, s.bytes/2*b.half), b.v, regs)
			}
		})
		knots := loadL(at(counts, 0))
		asm.DECQ(knots)
		unless(asm.JLT, func() { s.curveBlock(regs, all, table, knots, spare) })
		for _, b := range all {
			asm.VMOVUPD(b.v, at(out, b.row*curvedBytes+b.half*s.bytes))
		}
		advance(columns, 4*8)
		advance(out, rowBytes)
		advance(counts, 4)
	})
}

func (s isa) newCurveLanes(regs *allocator, rows int) (all []curveLanes) {
	for i := range rows * s.halves() {
		all = append(all, curveLanes{i / s.halves(), i % s.halves(), regs.one(), regs.many(3)})
	}
	return all
}

// curveStep is a StepCurves of 8 lanes.
func (s isa) curveStep(slots, sources, table, knots reg.Register, out operand.Mem) {
	regs := allocator{set: s}
	all, spare := s.newCurveLanes(&regs, 1), regs.one()
	for _, b := range all {
		s.gather(at(slots, 0), at(sources, s.bytes/2*b.half), b.v, regs)
	}
	asm.DECQ(knots)
	s.curveBlock(regs, all, table, knots, spare)
	for _, b := range all {
		asm.VMOVUPD(b.v, out.Offset(b.half*s.bytes))
	}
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
				return at(table, row*rowBytes+b.half*s.bytes)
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
