package main

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/tools/internal/arm64"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// addRuns adds a group's runs to their neurons' points.
func (s isa) addRuns(card, group structPointer, fired reg.Register) {
	regs := allocator{set: s}
	sums, spare := s.totals(&regs), regs.one()
	total, run := xmm(sums[0]), card.element("Runs", group.field("FirstRun"))
	each := func(list string, add adder) {
		weights := card.element(list, group.field("FirstWeight")).base
		times("run", loadL(group.field("Runs")), func() {
			zero(sums...)
			s.addRun(run, fired, weights, sums, add)
			s.total(sums, add.size, spare)
			asm.VCVTDQ2PD(total, total)
			asm.VCVTDQ2PD(run.field("Scale"), xmm(spare))
			asm.VMULSD(xmm(spare), total, total)
			own := at(param("scores"), 0).Idx(loadL(run.field("Neuron")), 8)
			asm.VADDSD(own, total, total)
			asm.VMOVSD(total, own)
			run.next()
		})
	}
	asm.CMPQ(card.length("Narrow"), imm(0))
	either(asm.JNE, func() { each("Wide", s.wideAdder(regs)) }, func() { each("Narrow", s.narrowAdder(regs)) })
}

// returnLargestTotal returns the class of a scorecard that decides.
func (s isa) returnLargestTotal(card structPointer, fired reg.Register) {
	regs := allocator{set: s}
	sums, spare := s.totals(&regs), regs.one()
	add, weights, best := s.narrowAdder(regs), loadQ(card.field("Narrow")), loadQ(card.field("Floor"))
	run, left := pointerTo[kernel.Run](loadQ(card.field("Runs"))), loadQ(card.length("Runs"))
	repeat("neuron", left, func() {
		zero(sums...)
		top := here("run")
		s.addRun(run, fired, weights, sums, add)
		tagged := loadQ(run.field("Tag"))
		run.next()
		asm.TESTQ(tagged, tagged)
		aside(asm.JEQ, func() {
			asm.DECQ(left)
			asm.JMP(top)
		})
		s.total(sums, add.size, spare)
		total := asm.GP64()
		asm.VMOVD(xmm(sums[0]), total.As32())
		asm.SHLQ(operand.U8(32), total)
		asm.ADDQ(total, tagged)
		asm.CMPQ(tagged, best)
		asm.CMOVQGT(tagged, best)
	})
	asm.NOTL(best.As32())
	asm.ANDL(imm(kernel.ClassBits), best.As32())
	asm.Store(best, asm.ReturnIndex(0))
	ret()
}

// totals returns the vectors that weights are added to.
func (s isa) totals(regs *allocator) []vec { return regs.many(max(2, s.halves())) }

// addRun adds the weights of a run that have fired, two words of the set at a time, and moves weights past them.
func (s isa) addRun(run structPointer, fired, weights reg.Register, sums []vec, add adder) {
	set, words := address(at(fired, 0).Idx(loadL(run.field("First")), 8)), loadL(run.field("Count"))
	top, lanes := here("weights"), s.bytes/add.size
	for i := range 128 / lanes {
		add.vector(at(set, 0), i*lanes, at(weights, i*s.bytes), sums[i%len(sums)])
	}
	advance(set, 16)
	advance(weights, 128*add.size)
	asm.SUBQ(imm(2), words)
	asm.JNE(top)
}

// total leaves in the lowest 32 bits of the first sum the total of them all. Narrow weights, of size 1,
// were added in lanes of 16 bits.
func (s isa) total(sums []vec, size int, spare vec) {
	total := sums[0]
	switch {
	case size == 1 && s == neon:
		arm64.NEON("SADDLP.4S", total, total)
		for _, sum := range sums[1:] {
			arm64.NEON("SADALP.4S", sum, total)
		}
		sums = sums[:1]
	case size == 1:
		splat(0x0001_0001_0001_0001, spare)
		for _, sum := range sums {
			asm.VPMADDWD(spare, sum, sum)
		}
	}
	for _, sum := range sums[1:] {
		asm.VPADDD(sum, total, total)
	}
	s.reduce(asm.VPADDD, total, spare)
	s.swap(asm.VPADDD, otherHalf, total, spare)
	s.swap(asm.VPADDD, neighbour, total, spare)
}

// An adder is for weights of one size in bytes. It adds a vector of them to a sum, each if its bit of
// the set is 1. The vector has the weights of a word or less, from the given place on.
type adder struct {
	size   int
	vector func(set operand.Mem, place int, weights operand.Mem, sum vec)
}

// narrowAdder copies a word of the set to each 8 bytes of a vector. Those all test the same bit of theirs.
func (s isa) narrowAdder(regs allocator) adder {
	var bits [8]uint64
	for j := range bits {
		bits[j] = 0x0101010101010101 << j
	}
	laneBits, word, picked, ones := regs.many(s.halves()), regs.one(), regs.one(), regs.one()
	s.loadBlock(at(address(constant(bits[:]...)), 0), laneBits)
	if s != neon {
		splat(bits[0], ones)
	}
	return adder{1, func(set operand.Mem, place int, weights operand.Mem, sum vec) {
		set, tested := set.Offset(place/64*8), laneBits[place%64/s.bytes]
		if place%64 == 0 && s != avx512 {
			asm.VPBROADCASTQ(set, word)
		}
		switch s {
		case neon:
			arm64.NEON("CMTST.16B", tested, word, picked)
			asm.VPAND(weights, picked, picked)
			arm64.NEON("SADALP.8H", picked, sum)
			return
		case avx2:
			asm.VPAND(word, tested, picked)
		case avx512:
			asm.VPANDQ_BCST(set, tested, picked)
		}
		asm.VPMINUB(ones, picked, picked)
		asm.VPMADDUBSW(weights, picked, picked)
		asm.VPADDW(picked, sum, sum)
	}}
}

// wideAdder is for weights of 32 bits. AVX2 shifts each lane's bit into its sign.
func (s isa) wideAdder(regs allocator) adder {
	if s == neon {
		return neonWideAdder(regs)
	}
	if s == avx512 {
		return adder{4, func(set operand.Mem, bit int, weights operand.Mem, sum vec) {
			asm.KMOVW(set.Offset(bit/8), reg.K1)
			asm.VPADDD(weights, sum, reg.K1, sum)
		}}
	}
	shifts, word, picked, nothing := regs.many(4), regs.one(), regs.one(), regs.one()
	zero(nothing)
	for i, shift := range shifts {
		asm.VPMOVZXBD(constant(0x18191a1b1c1d1e1f-uint64(i)*0x0808080808080808), shift)
	}
	return adder{4, func(set operand.Mem, bit int, weights operand.Mem, sum vec) {
		if bit%32 == 0 {
			asm.VPBROADCASTD(set.Offset(bit/8), word)
		}
		asm.VPSLLVD(shifts[bit/8%4], word, picked)
		asm.VBLENDVPS(picked, weights, nothing, picked)
		asm.VPADDD(picked, sum, sum)
	}}
}
