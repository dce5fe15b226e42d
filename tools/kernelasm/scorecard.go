package main

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const groupVectors = kernel.GroupWords / kernel.VectorWords

// points is Scorecard.portablePoints. The place of the points stays in memory, as do the cursors
// that the inner loops do not move, since those loops need every register.
func (s isa) points(card structPointer, slots reg.Register, points operand.Mem) {
	regs := allocator{set: s}
	out, free := loadQ(points), regs
	base := xmm(free.one())
	card.eachElement("Bases", func(from structPointer) {
		asm.VMOVSD(from.value(), base)
		asm.VMOVSD(base, at(out, 0))
		advance(out, 8)
	})

	fired := alignedLocal(groupVectors * rowBytes)
	feature := pointerTo[kernel.Feature](loadQ(card.field("Features")))
	runs, weights := spill(loadQ(card.field("Runs"))), spill(loadQ(card.field("Weights")))
	card.eachElement("Groups", func(group structPointer) {
		done := label("intersected")
		for vectors := 1; vectors < groupVectors; vectors++ {
			asm.CMPL(group.field("Words"), imm(vectors*kernel.VectorWords))
			unless(asm.JGT, func() {
				s.intersect(regs, card, group, feature, slots, vectors, fired)
				asm.JMP(done)
			})
		}
		s.intersect(regs, card, group, feature, slots, groupVectors, fired)
		place(done)

		run, pass := pointerTo[kernel.Run](loadQ(runs)), loadQ(weights)
		repeat("run", loadL(group.field("Runs")), func() {
			s.addRun(regs, run, fired(), pass, points)
			run.next()
		})
		asm.MOVQ(run.base, runs)
		asm.MOVQ(pass, weights)
	})
}

// intersect ANDs the sets of a group's features, of so many vectors, and moves feature past them.
func (s isa) intersect(regs allocator, card, group, feature structPointer, slots reg.Register, vectors int, fired func() reg.Register) {
	set, v := regs.many(vectors*s.halves()), regs.one()
	splat(1<<64-1, v)
	for _, part := range set {
		asm.VMOVUPD(v, part)
	}
	sets := loadQ(card.field("Sets"))
	// each takes the features of one kind. find returns where a feature's set starts.
	each := func(kind string, find func(key operand.Mem, table reg.Register) reg.Register) {
		count := loadL(group.field(kind))
		asm.TESTQ(count, count)
		unless(asm.JEQ, func() {
			repeat(kind, count, func() {
				start := find(at(slots, 0).Idx(loadL(feature.field("Slot")), 8), loadL(feature.field("Table")))
				for i, part := range set {
					asm.VANDPD(at(sets, i*s.bytes).Idx(start, 8), part, part)
				}
				feature.next()
			})
		})
	}

	setOf := loadQ(card.field("SetOf"))
	each("Categorical", func(key operand.Mem, table reg.Register) reg.Register {
		asm.ADDL(key, table.(reg.GP).As32())
		return loadL(at(setOf, 0).Idx(table, 4))
	})
	thresholds := loadQ(card.field("Thresholds"))
	startOf := func(rank reg.GPVirtual) reg.Register {
		asm.IMULL(group.field("Stride"), rank.As32())
		asm.ADDL(feature.field("Sets"), rank.As32())
		return rank
	}
	each("Short", func(key operand.Mem, table reg.Register) reg.Register {
		asm.VBROADCASTSD(key, v)
		return startOf(s.countReached(regs, at(thresholds, 0).Idx(table, 8), v))
	})
	each("Long", func(key operand.Mem, table reg.Register) reg.Register {
		asm.VBROADCASTSD(key, v)
		leaf := loadQ(imm(0))
		repeat("pivots", loadL(feature.field("Pivots")), func() {
			asm.LEAQ(at(leaf, 0).Idx(s.countReached(regs, at(thresholds, 0).Idx(table, 8), v), 8), leaf)
			advance(table, 8)
		})
		asm.ADDQ(leaf, table)
		asm.ADDQ(s.countReached(regs, at(thresholds, 0).Idx(table, 8), v), leaf)
		return startOf(leaf)
	})

	to := fired()
	for i, part := range set {
		asm.VMOVUPD(part, at(to, i*s.bytes))
	}
}

// addRun adds a run to its neuron's points, and moves pass past its weights.
func (s isa) addRun(regs allocator, run structPointer, fired, pass reg.Register, points operand.Mem) {
	bits, total, spare := regs.many(4), regs.one(), regs.one()
	splat(0x0001_0001_0001_0001, bits[0])
	for b := 1; b < len(bits); b++ {
		asm.VPSLLW(operand.U8(b), bits[0], bits[b])
	}
	zero(total)
	first := loadL(run.field("First"))
	asm.SHLQ(operand.U8(6), first)
	asm.ADDQ(first, fired)
	repeat("pass", loadL(run.field("Count")), func() {
		for h := range s.halves() {
			sums := s.laneSums(regs, at(fired, h*s.bytes), at(pass, h*s.bytes), bits)
			asm.VPSRLD(operand.U8(16), sums, spare)
			asm.VPADDD(spare, total, total)
			asm.VPSLLD(operand.U8(16), sums, sums)
			asm.VPSRLD(operand.U8(16), sums, sums)
			asm.VPADDD(sums, total, total)
		}
		advance(fired, rowBytes)
		advance(pass, 8*kernel.PassWords)
	})
	s.reduce(asm.VPADDD, total, spare)
	swap(asm.VPADDD, otherHalf, total, spare)
	swap(asm.VPADDD, neighbour, total, spare)
	asm.VCVTDQ2PD(xmm(total), xmm(total))

	const exponentOfOne, fractionBits = 1023, 52
	power := loadL(run.field("Shift"))
	advance(power, exponentOfOne)
	asm.SHLQ(operand.U8(fractionBits), power)
	asm.VMOVQ(power, xmm(spare))
	asm.VMULSD(xmm(spare), xmm(total), xmm(total))
	own := at(loadQ(points), 0).Idx(loadL(run.field("Neuron")), 8)
	asm.VADDSD(own, xmm(total), xmm(total))
	asm.VMOVSD(xmm(total), own)
}

// laneSums returns, in each 16-bit lane, the total of the magnitudes that its bits pick from a pass.
// bits has the lowest bits of a lane, one to a vector.
func (s isa) laneSums(regs allocator, fired, pass operand.Mem, bits []vec) vec {
	sums, set, picked, magnitudes := regs.many(2), regs.one(), regs.one(), regs.one()
	asm.VMOVUPD(fired, set)
	asm.VXORPD(pass, set, set)
	for _, sum := range sums {
		zero(sum)
	}
	for b := range 16 {
		if b > 0 && b%len(bits) == 0 {
			asm.VPSRLW(operand.U8(len(bits)), set, set)
		}
		bit, sum, row := bits[b%len(bits)], sums[b%len(sums)], pass.Offset((1+b)*rowBytes)
		if s == avx512 {
			asm.VPTESTMW(bit, set, reg.K1)
			asm.VPADDW(row, sum, reg.K1, sum)
			continue
		}
		asm.VPAND(bit, set, picked)
		asm.VMOVDQU(row, magnitudes)
		asm.VPSIGNW(picked, magnitudes, picked)
		asm.VPADDW(picked, sum, sum)
	}
	asm.VPADDW(sums[1], sums[0], sums[0])
	return sums[0]
}
