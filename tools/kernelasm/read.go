package main

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// read is Net.read: it writes the values and keys of the row x to the slots. It jumps to decline if
// the row is outside the bounds, or has too many gaps.
func (s isa) read(net, reader structPointer, x, slots reg.Register, decline operand.LabelRef) {
	regs := allocator{set: s}
	r := reading{net: net, table: loadQ(reader.field("Table")), input: loadQ(imm(0)), values: slots}
	r.keys, r.gapsLeft = address(at(slots, 0).Idx(loadQ(net.field("KeysAt")), 8)), loadQ(net.field("MaxMissing"))
	r.masks = s.masks(&regs, 4)
	inside := r.masks[0]
	s.ones(inside)
	if s == neon {
		r.gaps = regs.one()
		zero(r.gaps)
	}
	block, last := regs.many(s.halves()), loadQ(net.field("KeysAt"))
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
	free := regs
	s.loadTail(at(x, 0).Idx(last, 8), reader.field("Tail"), block, free.one())
	done := label("read")
	for h, v := range block {
		if h > 0 && s == neon { // most rows end before the last of its short vectors
			asm.CMPQ(reader.field("Tail").Offset(h*s.bytes), imm(0))
			asm.JEQ(done)
		}
		s.readVector(regs, r, v, h*s.bytes)
	}
	place(done)

	s.allLanes(inside, block[0])
	asm.JCC(decline)
	if s == neon {
		asm.ADDQ(neonTotal(r.gaps), r.gapsLeft)
	}
	asm.TESTQ(r.gapsLeft, r.gapsLeft)
	asm.JLT(decline)
}

// A reading is the state of read. Its first mask has the lanes that were always within the bounds.
type reading struct {
	net                                  structPointer
	table, input, values, keys, gapsLeft reg.Register
	masks                                []reg.Register
	gaps                                 vec // NEON counts them in its lanes, downwards
}

// readVector reads the inputs v, which lie so many bytes into their block of 8.
func (s isa) readVector(regs allocator, r reading, v vec, offset int) {
	row := func(i int) operand.Mem { return at(r.table, i*rowBytes+offset) }
	inside, gap, test, numeric := r.masks[0], r.masks[1], r.masks[2], r.masks[3]
	key, spare := regs.one(), regs.one()
	asm.VCMPPD(unordered, v, v, gap)
	asm.CMPQ(r.net.length("Sentinels"), imm(0))
	unless(asm.JEQ, func() {
		zero(spare)
		asm.VCMPPD(equal, row(kernel.ReadingShift), spare, numeric)
		r.net.eachElement("Sentinels", func(sentinel structPointer) {
			broadcast(sentinel.value(), spare)
			asm.VCMPPD(equal, spare, v, test)
			s.maskAnd(numeric, test)
			s.maskOr(test, gap)
		})
	})

	anyKeys := func() {
		asm.VMAXPD(row(kernel.ReadingLeast), v, key)
		asm.VMINPD(row(kernel.ReadingMost), key, key)
		asm.VADDPD(row(kernel.ReadingShift), key, key)
		asm.VSUBPD(row(kernel.ReadingShift), key, spare)
		asm.VCMPPD(unequal, spare, v, test)
		s.blend(test, row(kernel.ReadingShift), key, key)
		s.blend(gap, row(kernel.ReadingGapKey), key, key)
		s.narrow(inside, unequal, row(kernel.ReadingBarred), key, spare)
	}
	if s == neon { // its two lanes are often both numeric, and then are their own keys
		shifts := loadQ(row(kernel.ReadingShift))
		asm.ORQ(row(kernel.ReadingShift).Offset(8), shifts)
		either(asm.JEQ, anyKeys, func() { s.blend(gap, row(kernel.ReadingGapKey), v, key) })
	} else {
		anyKeys()
	}
	asm.VMOVUPD(key, at(r.keys, offset).Idx(r.input, 8))
	s.blend(gap, row(kernel.ReadingStandIn), v, spare)
	asm.VMOVUPD(spare, at(r.values, offset).Idx(r.input, 8))

	s.blend(gap, row(kernel.ReadingGapProbe), v, v)
	s.narrow(inside, atLeast, row(kernel.ReadingLo), v, spare)
	s.narrow(inside, atMost, row(kernel.ReadingHi), v, spare)
	if s == neon {
		asm.VPADDQ(gap, r.gaps, r.gaps)
		return
	}
	gaps := s.maskBits(gap)
	asm.POPCNTL(gaps.As32(), gaps.As32())
	asm.SUBQ(gaps, r.gapsLeft)
}

// steps runs a net's steps, which are all sums or curves.
func (s isa) steps(net structPointer, slots reg.Register) {
	regs := allocator{set: s}
	sum, product := xmm(regs.one()), xmm(regs.one())
	net.eachElement("Steps", func(step structPointer) {
		values := address(at(loadQ(net.field("Floats")), 0).Idx(loadL(step.field("Values")), 8))
		sources := address(at(loadQ(net.field("Ints")), 0).Idx(loadL(step.field("In")), 4))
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
