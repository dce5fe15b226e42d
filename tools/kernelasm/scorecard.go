package main

import (
	"math/bits"

	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// keys says where a scorecard finds its keys. Long and Short features take numbers for the address of
// the slots. It may lead to the row, which is there sooner.
type keys struct{ slots, numbers reg.Register }

// points is Scorecard.portablePoints for the scorecard of k, with scoresPlace for the points. Once
// it has a group's set, it lets decide return from the function.
func (s isa) points(k structPointer, from keys, decide func(fired reg.Register)) {
	regs, card, room := allocator{set: s}, k.inner("Card"), alignedLocal(8*kernel.GroupWords)
	group, left := pointerTo[kernel.Group](loadQ(card.field("Groups"))), loadQ(card.length("Groups"))
	feature := pointerTo[kernel.Feature](loadQ(card.field("Features")))
	repeat("group", left, func() {
		fired := room()
		choose(loadL(group.field("Stride")), strides(), func(stride int) { s.intersect(regs, card, group, feature, from, stride, fired) })
		decide(fired)

		asm.CMPQ(left, card.length("Groups"))
		unless(asm.JNE, func() {
			out, bases, neurons, free := scoresPlace(k, from.slots), loadQ(card.field("Bases")), loadQ(card.length("Bases")), regs
			base := xmm(free.one())
			repeat("base", neurons, func() {
				asm.VMOVSD(at(bases, -8).Idx(neurons, 8), base)
				asm.VMOVSD(base, at(out, -8).Idx(neurons, 8))
			})
		})
		s.addRuns(card, group, fired)
		group.next()
	})
}

func strides() []int {
	var all []int
	for stride := kernel.VectorWords / 2; stride <= kernel.GroupWords; stride += min(stride, kernel.VectorWords) {
		all = append(all, stride)
	}
	return all
}

// intersect ANDs the sets of a group's features, and moves feature past them.
func (s isa) intersect(regs allocator, card, group, feature structPointer, from keys, stride int, fired reg.Register) {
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

	eachNumeric("Long", from.numbers, func(table reg.GPVirtual) reg.GPVirtual { return inLeaf(table, reached(table, 0), 1) })
	eachNumeric("Short", from.numbers, func(table reg.GPVirtual) reg.GPVirtual { return reached(table, 0) })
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

	for i, part := range set {
		asm.VMOVUPD(part, at(fired, i*s.bytes))
	}
}
