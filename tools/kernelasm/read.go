package main

import (
	"math"

	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// read is Net.read: it writes the values and keys of the row x to the slots. It jumps to decline if
// the row is outside the bounds, or has too many gaps.
func (s isa) read(net structPointer, x, slots reg.Register, decline operand.LabelRef) {
	regs := allocator{set: s}
	r := reading{net: net, table: loadQ(net.field("Readings")), values: loadQ(slots), keysAt: loadQ(net.field("KeysAt"))}
	r.gapsLeft, r.zero, r.shift, r.sign = loadQ(net.field("MaxMissing")), regs.one(), regs.one(), regs.one()
	zero(r.zero)
	splatFloat(kernel.CodeShift, r.shift)
	splatFloat(math.Copysign(0, -1), r.sign)
	block, left := regs.many(s.halves()), loadQ(net.field("Inputs"))

	top := here("block")
	asm.CMPQ(left, imm(8))
	either(asm.JLT, func() {
		for h, v := range block {
			asm.VMOVUPD(at(x, h*s.bytes), v)
		}
	}, func() {
		free := regs
		s.loadTail(x, net.field("Tail"), block, free.one())
	})
	for h, v := range block {
		s.readVector(regs, r, v, h*s.bytes, decline)
	}
	advance(x, rowBytes)
	advance(r.values, rowBytes)
	advance(r.table, kernel.ReadingRows*rowBytes)
	asm.SUBQ(imm(8), left)
	asm.JGT(top)
	asm.TESTQ(r.gapsLeft, r.gapsLeft)
	asm.JLT(decline)
}

// A reading is the state of read.
type reading struct {
	net                             structPointer
	table, values, keysAt, gapsLeft reg.Register
	zero, shift, sign               vec
}

// readVector reads the inputs v, which lie so many bytes into their block of 8.
func (s isa) readVector(regs allocator, r reading, v vec, offset int, decline operand.LabelRef) {
	row := func(i int) operand.Mem { return at(r.table, i*rowBytes+offset) }
	masks, key, spare := s.masks(&regs, 4), regs.one(), regs.one()
	gap, categorical, test, other := masks[0], masks[1], masks[2], masks[3]
	asm.VCMPPD(unordered, v, v, gap)
	asm.VCMPPD(below, row(kernel.ReadingCategories), r.zero, categorical)
	r.net.eachElement("Sentinels", func(sentinel structPointer) {
		asm.VBROADCASTSD(sentinel.value(), spare)
		asm.VCMPPD(equal, spare, v, test)
		s.maskClear(categorical, test)
		s.maskOr(test, gap)
	})

	// A code is a value that clamping and rounding leave as it is.
	asm.VMAXPD(r.zero, v, key)
	asm.VMINPD(row(kernel.ReadingCategories), key, key)
	asm.VADDPD(r.shift, key, key)
	asm.VSUBPD(r.shift, key, spare)
	asm.VCMPPD(unequal, spare, v, other)
	s.blend(other, r.shift, key, key)
	s.blend(categorical, key, v, key)
	s.blend(gap, row(kernel.ReadingGapKey), key, key)
	asm.VMOVUPD(key, at(r.values, offset).Idx(r.keysAt, 8))
	s.blend(gap, row(kernel.ReadingStandIn), v, spare)
	asm.VMOVUPD(spare, at(r.values, offset))

	s.maskAnd(categorical, other)
	asm.VORPD(r.sign, v, spare)
	s.blend(other, spare, v, v)
	s.blend(gap, row(kernel.ReadingGapProbe), v, v)
	asm.VCMPPD(below, row(kernel.ReadingLo), v, test)
	asm.VCMPPD(above, row(kernel.ReadingHi), v, other)
	if s == avx512 {
		asm.KORTESTB(test, other)
	} else {
		s.maskOr(other, test)
		asm.VTESTPD(test, test)
	}
	asm.JNE(decline)
	gaps := s.maskBits(gap)
	asm.POPCNTL(gaps.As32(), gaps.As32())
	asm.SUBQ(gaps, r.gapsLeft)
}

// steps runs a net's steps, which are all sums or curves.
func (s isa) steps(net structPointer, slots reg.Register) {
	regs := allocator{set: s}
	result, v := xmm(regs.one()), regs.one()
	net.eachElement("Steps", func(step structPointer) {
		values := address(at(loadQ(net.field("Floats")), 0).Idx(loadL(step.field("Values")), 8))
		in, count := loadL(step.field("In")), loadL(step.field("Count"))
		asm.CMPL(step.field("Op"), imm(kernel.StepCurve))
		either(asm.JEQ, func() {
			terms := address(at(loadQ(net.field("Ints")), 0).Idx(in, 4))
			zero(result)
			repeat("term", count, func() {
				asm.VMOVSD(at(values, 0), xmm(v))
				asm.VMULSD(at(slots, 0).Idx(loadL(at(terms, 0)), 8), xmm(v), xmm(v))
				asm.VADDSD(xmm(v), result, result)
				advance(terms, 4)
				advance(values, 8)
			})
			asm.VADDSD(at(values, 0), result, result)
		}, func() {
			asm.VBROADCASTSD(at(slots, 0).Idx(in, 8), v)
			s.curveAt(regs, values, count, v, result)
		})
		asm.VMOVSD(result, at(slots, 0).Idx(loadL(step.field("Out")), 8))
	})
}

// curveAt is CurveAt for the table of a StepCurve with so many knots.
func (s isa) curveAt(regs allocator, table, knots reg.Register, v, result vec) {
	thrice := func(r reg.Register) reg.Register { return address(at(r, 0).Idx(r, 2)) }
	later, knot := address(at(table, 8).Idx(thrice(knots), 8)), loadQ(imm(0))
	top := here("knots")
	asm.ADDQ(s.countReached(regs, at(later, 0), v), knot)
	advance(later, rowBytes)
	asm.SUBQ(imm(8), knots)
	asm.JGT(top)
	x := at(table, 8).Idx(thrice(knot), 8)
	asm.VMAXSD(at(table, 0), xmm(v), result)
	asm.VSUBSD(x, result, result)
	asm.VMULSD(x.Offset(16), result, result)
	asm.VADDSD(x.Offset(8), result, result)
}
