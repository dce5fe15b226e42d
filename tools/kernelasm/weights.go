package main

import (
	"github.com/lsnnc/lsnnc/tools/internal/arm64"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// addRun adds a run to its neuron's points, and moves weights past it.
func (s isa) addRun(regs allocator, card, run structPointer, fired, weights reg.Register, points operand.Mem) {
	asm.LEAQ(at(fired, 0).Idx(loadL(run.field("First")), 8), fired)
	words, sums, spare := loadL(run.field("Count")), regs.many(max(2, s.halves())), regs.one()
	total := sums[0]
	for _, sum := range sums {
		zero(sum)
	}
	// addAll adds weights of so many bytes, two words of the set at a time.
	addAll := func(size int, add adder) {
		top, lanes := here("weights"), s.bytes/size
		for i := range 128 / lanes {
			add(at(fired, 0), i*lanes, at(weights, i*s.bytes), sums[i%len(sums)])
		}
		advance(fired, 16)
		advance(weights, 128*size)
		asm.SUBQ(imm(2), words)
		asm.JNE(top)
	}
	asm.CMPQ(card.length("Narrow"), imm(0))
	either(asm.JNE, func() {
		addAll(4, s.wideAdder(regs))
	}, func() {
		addAll(2, s.narrowAdder(regs))
		s.widen(sums, spare)
	})
	for _, sum := range sums[1:] {
		asm.VPADDD(sum, total, total)
	}
	s.reduce(asm.VPADDD, total, spare)
	s.swap(asm.VPADDD, otherHalf, total, spare)
	s.swap(asm.VPADDD, neighbour, total, spare)
	asm.VCVTDQ2PD(xmm(total), xmm(total))
	asm.VCVTDQ2PD(run.field("Scale"), xmm(spare))
	asm.VMULSD(xmm(spare), xmm(total), xmm(total))
	own := at(loadQ(points), 0).Idx(loadL(run.field("Neuron")), 8)
	asm.VADDSD(own, xmm(total), xmm(total))
	asm.VMOVSD(xmm(total), own)
}

// widen adds lanes of 16 bits in pairs, to make lanes of 32.
func (s isa) widen(sums []vec, spare vec) {
	if s == neon {
		for _, sum := range sums {
			arm64.NEON("SADDLP.4S", sum, sum)
		}
		return
	}
	splat(0x0001_0001_0001_0001, spare)
	for _, sum := range sums {
		asm.VPMADDWD(spare, sum, sum)
	}
}

// An adder adds a vector of weights to a sum, each if its bit of the set, from bit on, is 1.
type adder func(set operand.Mem, bit int, weights operand.Mem, sum vec)

// narrowAdder is for weights of 16 bits.
func (s isa) narrowAdder(regs allocator) adder {
	if s == neon {
		return neonAdder(regs, 2)
	}
	if s == avx512 {
		return func(set operand.Mem, bit int, weights operand.Mem, sum vec) {
			asm.KMOVD(set.Offset(bit/8), reg.K1)
			asm.VPADDW(weights, sum, reg.K1, sum)
		}
	}
	laneBits, picked := regs.one(), regs.one()
	asm.VMOVDQU(constant(0x0008_0004_0002_0001, 0x0080_0040_0020_0010, 0x0800_0400_0200_0100, 0x8000_4000_2000_1000), laneBits)
	return func(set operand.Mem, bit int, weights operand.Mem, sum vec) {
		asm.VPBROADCASTW(set.Offset(bit/8), picked)
		asm.VPAND(laneBits, picked, picked)
		asm.VPCMPEQW(laneBits, picked, picked)
		asm.VPAND(weights, picked, picked)
		asm.VPADDW(picked, sum, sum)
	}
}

// wideAdder is for weights of 32 bits. AVX2 shifts each lane's bit into its sign.
func (s isa) wideAdder(regs allocator) adder {
	if s == neon {
		return neonAdder(regs, 4)
	}
	if s == avx512 {
		return func(set operand.Mem, bit int, weights operand.Mem, sum vec) {
			asm.KMOVW(set.Offset(bit/8), reg.K1)
			asm.VPADDD(weights, sum, reg.K1, sum)
		}
	}
	shifts, word, picked, nothing := regs.many(4), regs.one(), regs.one(), regs.one()
	zero(nothing)
	for i, shift := range shifts {
		asm.VPMOVZXBD(constant(0x18191a1b1c1d1e1f-uint64(i)*0x0808080808080808), shift)
	}
	return func(set operand.Mem, bit int, weights operand.Mem, sum vec) {
		if bit%32 == 0 {
			asm.VPBROADCASTD(set.Offset(bit/8), word)
		}
		asm.VPSLLVD(shifts[bit/8%4], word, picked)
		asm.VBLENDVPS(picked, weights, nothing, picked)
		asm.VPADDD(picked, sum, sum)
	}
}
