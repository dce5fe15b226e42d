package main

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/tools/internal/arm64"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// read is Net.read: it writes the values and keys of the row x to the slots. It jumps to decline if
// the row is outside the bounds, or has too many gaps.
func (s isa) read(net, reader structPointer, x, slots reg.Register, decline operand.LabelRef) {
	regs, last := allocator{set: s}, loadQ(net.field("KeysAt"))
	r := reading{net: net, reader: reader, table: loadQ(reader.field("Table")), stored: loadQ(reader.field("Stored")), input: loadQ(imm(0))}
	r.values, r.keys, r.masks, r.gaps = slots, address(at(slots, 0).Idx(last, 8)), s.masks(&regs, 4), regs.one()
	if s == avx512 {
		r.minusOne = regs.one()
		s.ones(r.minusOne)
	}
	inside, block := r.masks[0], regs.many(s.halves())
	s.ones(inside)
	zero(r.gaps)

	asm.SUBQ(imm(8), last)
	unless(asm.JEQ, func() {
		top := here("block")
		s.loadBlock(at(x, 0).Idx(r.input, 8), block)
		for h, v := range block {
			s.readVector(regs, r, v, h*s.bytes)
		}
		advance(r.table, kernel.ReadingRows*rowBytes)
		advance(r.input, 8)
		asm.CMPQ(r.input, last)
		asm.JNE(top)
	})
	s.eachInTail(regs, at(x, 0).Idx(last, 8), reader.field("Tail"), func(regs allocator, v vec, offset int) { s.readVector(regs, r, v, offset) })

	s.allLanes(inside, block[0])
	asm.JCC(decline)
	isSet(reader.field("Limited"))
	aside(asm.JNE, func() {
		s.reduce(asm.VPADDQ, r.gaps, block[0])
		s.swap(asm.VPADDQ, otherHalf, r.gaps, block[0])
		left := asm.GP64()
		asm.VMOVQ(xmm(r.gaps), left)
		asm.ADDQ(net.field("MaxMissing"), left)
		asm.JLT(decline)
	})
}

// A reading is the state of read. Its first mask has the lanes that were always within the bounds.
type reading struct {
	net, reader                        structPointer
	table, stored, input, values, keys reg.Register
	masks                              []reg.Register
	gaps, minusOne                     vec // gaps counts downwards, in each lane
}

// readVector reads the inputs v, which lie so many bytes into their block of 8.
func (s isa) readVector(regs allocator, r reading, v vec, offset int) {
	row := func(i int) operand.Mem { return at(r.table, i*rowBytes+offset) }
	inside, gap, key, spare := r.masks[0], r.masks[1], regs.one(), regs.one()
	check := func() {
		s.findGaps(r, v, gap, spare)
		s.fillGaps(gap, row(kernel.ReadingStandIn), v)
		s.narrowToBounds(regs, inside, []vec{v}, row(kernel.ReadingLo), row(kernel.ReadingHi))
	}
	compare := map[isa]func(a, b operand.Op){avx512: asm.CMPQ, avx2: asm.CMPL, neon: asm.CMPW}[s] // a byte for each lane
	compare(at(r.stored, offset/8).Idx(r.input, 1), operand.I8(0))
	either(asm.JEQ, func() {
		asm.CMPQ(r.net.length("Sentinels"), imm(0))
		aside(asm.JNE, func() { s.dropSentinels(r, v, row(kernel.ReadingShift), spare) })
		check()
		asm.VMOVUPD(v, at(r.values, offset).Idx(r.input, 8))
		asm.VADDPD(row(kernel.ReadingShift), v, key)
		asm.VSUBPD(row(kernel.ReadingShift), key, spare)
		s.narrow(inside, equal, spare, v, spare) // a code is whole
		s.fillGaps(gap, row(kernel.ReadingGapKey), key)
		asm.VMOVUPD(key, at(r.keys, offset).Idx(r.input, 8))
	}, check)
}

// dropSentinels makes a NaN of each numeric input in v that is a sentinel.
func (s isa) dropSentinels(r reading, v vec, shifts operand.Mem, spare vec) {
	test, numeric := r.masks[2], r.masks[3]
	zero(spare)
	asm.VCMPPD(equal, shifts, spare, numeric)
	r.net.eachElement("Sentinels", func(sentinel structPointer) {
		broadcast(sentinel.value(), spare)
		asm.VCMPPD(equal, spare, v, test)
		s.maskAnd(numeric, test)
		if s == avx512 {
			asm.VMOVUPD(r.minusOne, test, v)
		} else {
			asm.VORPD(test, v, v)
		}
	})
}

// findGaps counts them, and makes a mask for fillGaps. That of NEON has the other lanes, which it finds sooner.
func (s isa) findGaps(r reading, v vec, mask reg.Register, spare vec) {
	switch s {
	case avx512:
		asm.VCMPPD(unordered, v, v, mask)
		asm.VPADDQ(r.minusOne, r.gaps, mask, r.gaps)
	case avx2:
		asm.VCMPPD(unordered, v, v, mask)
		asm.VPADDQ(mask, r.gaps, r.gaps)
	case neon:
		asm.VCMPPD(equal, v, v, mask)
		isSet(r.reader.field("Limited"))
		unless(asm.JEQ, func() {
			arm64.NEON("MVN.16B", mask, spare)
			asm.VPADDQ(spare, r.gaps, r.gaps)
		})
	}
}

func (s isa) fillGaps(mask reg.Register, with operand.Mem, v vec) {
	if s == neon {
		arm64.NEON("BIF.16B", mask, with, v)
	} else {
		s.blend(mask, with, v, v)
	}
}

// steps runs a net's steps, which are all sums or curves.
func (s isa) steps(net structPointer, slots reg.Register) {
	regs := allocator{set: s}
	sum, product := xmm(regs.one()), xmm(regs.one())
	floats, ints := loadQ(net.field("Floats")), loadQ(net.field("Ints"))
	net.eachElement("Steps", func(step structPointer) {
		values, sources := address(at(floats, 0).Idx(loadL(step.field("Values")), 8)), address(at(ints, 0).Idx(loadL(step.field("In")), 4))
		count, out := loadL(step.field("Count")), at(slots, 0).Idx(loadL(step.field("Out")), 8)
		asm.CMPL(step.field("Op"), imm(kernel.StepCurves))
		either(asm.JEQ, func() {
			zero(sum)
			repeat("term", count, func() {
				asm.VMOVSD(at(values, 0), product)
				asm.VMULSD(at(slots, 0).Idx(loadL(at(sources, 0)), 8), product, product)
				asm.VADDSD(product, sum, sum)
				advance(sources, 4)
				advance(values, 8)
			})
			asm.VADDSD(at(values, 0), sum, sum)
			asm.VMOVSD(sum, out)
		}, func() { s.curveStep(slots, sources, values, count, out) })
	})
}
