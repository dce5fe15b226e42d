package main

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const summingSignature = "(net *byte, x, s, scores *float64) int"

func (s isa) sums() {
	s.function("sums", summingSignature)
	k := pointerTo[kernel.SumNet](param("net"))
	card := k.inner("Card")
	s.points(k, s.fillSlots(k), func(fired reg.Register) {
		ifDeciding(card.field("Decides"), func() { s.returnLargestTotal(card, fired) })
	})
	s.returnBest(k)
}

func (s isa) mixed() {
	s.function("mixed", summingSignature)
	k, z := pointerTo[kernel.MixedNet](param("net")), asm.AllocLocal(zBytes)
	from, balls := s.fillSlots(k), k.inner("Balls")
	s.projectTerms(k, from.slots, z)
	ifDeciding(k.field("BallsDecide"), func() { s.returnBestKey(balls, byteVectors{Mem: z}, loadQ(imm(0))) })
	s.points(k, from, func(reg.Register) {})
	out, slopes := param("scores"), loadQ(k.field("Slopes"))
	s.scores(balls, byteVectors{Mem: z}, func(score vec) {
		asm.VMULSD(at(slopes, 0), score, score)
		asm.VADDSD(at(out, 0), score, score)
		asm.VMOVSD(score, at(out, 0))
		advance(slopes, 8)
		advance(out, 8)
	})
	s.returnBest(k)
}

// ifDeciding runs body if a flag says that the class needs no scores, and the caller wants none.
func ifDeciding(flag operand.Mem, body func()) {
	isSet(flag)
	unless(asm.JEQ, func() {
		asm.CMPQ(argument("scores"), imm(0))
		unless(asm.JNE, body)
	})
}

func netOf(k structPointer) structPointer { return pointerTo[kernel.Net](loadQ(k.field("Net"))) }

// fillSlots returns the slots, which it fills if there is a row. It returns -1 from the function if
// that row is outside the bounds.
func (s isa) fillSlots(k structPointer) keys {
	slots, x, reader := param("s"), param("x"), k.inner("Reader")
	own := alignedLocal(8 * kernel.MaxDirectSlots)()
	asm.TESTQ(slots, slots)
	asm.CMOVQEQ(own, slots)
	numbers, filled, decline := loadQ(slots), label("filled"), label("decline")
	asm.TESTQ(x, x)
	asm.JEQ(filled)
	net := netOf(k)
	s.read(net, reader, x, slots, decline)
	isSet(reader.field("InRow"))
	either(asm.JNE, func() { s.steps(net, slots) }, func() {
		asm.MOVQ(net.field("KeysAt"), numbers)
		asm.NEGQ(numbers)
		asm.LEAQ(at(x, 0).Idx(numbers, 8), numbers)
	})
	place(filled)
	asides = append(asides, func() {
		place(decline)
		asm.Store(loadQ(imm(-1)), asm.ReturnIndex(0))
		ret()
	})
	return keys{slots, numbers}
}

// scoresPlace points the argument for the scores at the last slots, if it is nil.
func scoresPlace(k structPointer, slots reg.Register) reg.Register {
	scores, net := param("scores"), netOf(k)
	first := loadQ(net.field("Slots"))
	asm.SUBQ(net.field("Neurons"), first)
	asm.TESTQ(scores, scores)
	asm.CMOVQEQ(address(at(slots, 0).Idx(first, 8)), scores)
	asm.MOVQ(scores, argument("scores"))
	return scores
}

// returnBest is Net.bestOf.
func (s isa) returnBest(k structPointer) {
	regs, net := allocator{set: s}, netOf(k)
	best, score := xmm(regs.one()), xmm(regs.one())
	floors, otherwise := constant(math.Float64bits(math.Inf(-1)), math.Float64bits(-math.SmallestNonzeroFloat64)), asm.GP64()
	asm.MOVBQZX(net.field("Otherwise"), otherwise)
	asm.VMOVSD(at(address(floors), 0).Idx(otherwise, 8), best)
	scores, class, j := param("scores"), loadQ(net.field("OtherwiseClass")), loadQ(imm(0))
	top := here("neuron")
	asm.VMOVSD(at(scores, 0).Idx(j, 8), score)
	asm.VUCOMISD(best, score)
	asm.CMOVQHI(j, class)
	asm.VMAXSD(score, best, best)
	asm.INCQ(j)
	asm.CMPQ(j, net.field("Neurons"))
	asm.JNE(top)
	asm.Store(class, asm.ReturnIndex(0))
	ret()
}

// projectTerms is MixedNet.project.
func (s isa) projectTerms(k structPointer, slots reg.Register, z operand.Mem) {
	regs, balls := allocator{set: s}, k.inner("Balls")
	write := s.byteWriter(&regs, balls, 1, z, nil)
	weights, rowOf := loadQ(k.field("Weights")), loadQ(k.field("RowOf"))
	inPasses(loadQ(balls.field("Chunks")), func(width int) {
		write(slices.Collect(slices.Chunk(s.termSums(regs, k, slots, weights, rowOf, width*s.halves()), s.halves())))
		advance(weights, width*rowBytes)
	})
}

// termSums returns so many vectors of the sums whose weights lie at the start of each row.
func (s isa) termSums(regs allocator, k structPointer, slots, weights, rowOf reg.Register, vectors int) []vec {
	sums := regs.many(vectors)
	zero(sums...)
	k.eachElement("Terms", func(term structPointer) {
		slot, start := at(slots, 0).Idx(loadL(term.field("Slot")), 8), loadL(term.field("Start"))
		weight := func(i int) operand.Op { return at(weights, i*s.bytes).Idx(start, 8) }
		asm.CMPL(term.field("Categorical"), imm(0))
		either(asm.JEQ, func() {
			asm.ADDL(slot, start.As32())
			asm.MOVL(at(rowOf, 0).Idx(start, 4), start.As32())
			for i, sum := range sums {
				asm.VADDPD(weight(i), sum, sum)
			}
		}, func() { s.addProducts(regs, slot, weight, sums) })
	})
	for i, sum := range sums {
		asm.VADDPD(at(weights, i*s.bytes), sum, sum)
	}
	return sums
}
