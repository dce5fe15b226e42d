package main

import (
	"math/bits"

	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// keys says where a scorecard finds its keys. numbers holds an address to take for that of the
// slots when the key is a numeric input's. It may lead to the row, which is there sooner: NaN too has rank 0.
type keys struct {
	slots   reg.Register
	numbers operand.Mem
}

// points is Scorecard.portablePoints. The place of the points stays in memory, as do the cursors
// that the loops over features do not move, since those loops need every register.
func (s isa) points(card structPointer, from keys, points operand.Mem) {
	regs := allocator{set: s}
	out, bases, neurons, free := loadQ(points), loadQ(card.field("Bases")), loadQ(card.length("Bases")), regs
	base := xmm(free.one())
	repeat("base", neurons, func() {
		asm.VMOVSD(at(bases, -8).Idx(neurons, 8), base)
		asm.VMOVSD(base, at(out, -8).Idx(neurons, 8))
	})

	fired := alignedLocal(8 * kernel.GroupWords)
	feature := pointerTo[kernel.Feature](loadQ(card.field("Features")))
	runs, weights := spill(loadQ(card.field("Runs"))), loadQ(card.field("Narrow"))
	asm.ORQ(card.field("Wide"), weights) // one is nil
	nextWeights := spill(weights)
	card.eachElement("Groups", func(group structPointer) {
		done := label("intersected")
		for stride := kernel.VectorWords / 2; stride < kernel.GroupWords; stride += min(stride, kernel.VectorWords) {
			asm.CMPL(group.field("Stride"), imm(stride))
			unless(asm.JNE, func() {
				s.intersect(regs, card, group, feature, from, stride, fired)
				asm.JMP(done)
			})
		}
		s.intersect(regs, card, group, feature, from, kernel.GroupWords, fired)
		place(done)

		run, weights := pointerTo[kernel.Run](loadQ(runs)), loadQ(nextWeights)
		times("run", loadL(group.field("Runs")), func() {
			s.addRun(regs, card, run, fired(), weights, points)
			run.next()
		})
		asm.MOVQ(run.base, runs)
		asm.MOVQ(weights, nextWeights)
	})
}

// intersect ANDs the sets of a group's features, and moves feature past them.
func (s isa) intersect(regs allocator, card, group, feature structPointer, from keys, stride int, fired func() reg.Register) {
	set, v := regs.many(max(1, 8*stride/s.bytes)), regs.one()
	if 8*stride < s.bytes {
		set[0] = ymm(set[0])
	}
	for _, part := range set {
		s.ones(part)
	}
	sets, thresholds := loadQ(card.field("Sets")), loadQ(card.field("Thresholds"))
	// each takes the features of one kind. find returns where a feature's set starts.
	each := func(kind string, slots reg.Register, find func(key operand.Mem, table reg.GPVirtual) reg.Register) {
		times(kind, loadL(group.field(kind)), func() {
			start := find(at(slots, 0).Idx(loadL(feature.field("Slot")), 8), loadL(feature.field("Table")))
			for i, part := range set {
				asm.VANDPD(at(sets, i*s.bytes).Idx(start, 8), part, part)
			}
			feature.next()
		})
	}
	// eachNumeric is each for a function that returns the rank of v.
	eachNumeric := func(kind string, slots reg.Register, rank func(table reg.GPVirtual) reg.GPVirtual) {
		each(kind, slots, func(key operand.Mem, table reg.GPVirtual) reg.Register {
			broadcast(key, v)
			start := rank(table)
			if stride&(stride-1) == 0 {
				asm.SHLL(operand.U8(bits.TrailingZeros(uint(stride))), start.As32())
			} else {
				asm.IMUL3L(operand.U32(stride), start.As32(), start.As32())
			}
			asm.ADDL(feature.field("Sets"), start.As32())
			return start
		})
	}
	reached := func(table reg.Register, rows int) reg.GPVirtual {
		return s.countReached(regs, at(thresholds, rows*rowBytes).Idx(table, 8), v)
	}
	inLeaf := func(table, leaf reg.Register, rows int) reg.GPVirtual {
		return address(at(reached(address(at(table, 0).Idx(leaf, 8)), rows), 0).Idx(leaf, 8))
	}

	numbers := loadQ(from.numbers)
	eachNumeric("Long", numbers, func(table reg.GPVirtual) reg.GPVirtual { return inLeaf(table, reached(table, 0), 1) })
	eachNumeric("Short", numbers, func(table reg.GPVirtual) reg.GPVirtual { return reached(table, 0) })
	eachNumeric("General", from.slots, func(table reg.GPVirtual) reg.GPVirtual {
		leaf := loadQ(imm(0))
		times("pivots", loadL(feature.field("Pivots")), func() {
			asm.ADDQ(reached(table, 0), leaf)
			advance(table, 8)
		})
		return inLeaf(table, leaf, 0)
	})
	setOf := loadQ(card.field("SetOf"))
	each("Categorical", from.slots, func(key operand.Mem, table reg.GPVirtual) reg.Register {
		asm.ADDL(key, table.As32())
		return loadL(at(setOf, 0).Idx(table, 4))
	})

	to := fired()
	for i, part := range set {
		asm.VMOVUPD(part, at(to, i*s.bytes))
	}
}
