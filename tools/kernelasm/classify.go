package main

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const fusedSignature = "(net *byte, x, scores *float64) int"

func (s isa) fused() {
	s.function("fused", fusedSignature)
	net, x, z := pointerTo[kernel.ByteNet](param("net")), strided{base: param("x")}, asm.AllocLocal(zBytes)
	balls, regs := net.inner("Balls"), allocator{set: s}
	held := regs.many(maxPass)
	s.project(net, x, 1, z, func(words []vec) {
		for i, word := range words { // each moves down, to a register that is free by then
			asm.VPBROADCASTQ(word, held[i])
		}
	})
	flip := loadQ(imm(-1)) // becomes 0 for a row within the bounds
	s.checkBounds(regs, net, x, 1)
	asm.ADCQ(operand.I8(0), flip)
	s.answer(balls, byteVectors{Mem: z}, flip, func() {
		free := regs
		best := free.one()
		choose(loadQ(balls.field("BoxChunks")), []int{0, 1, 2, 3, maxPass}, func(chunks int) {
			if chunks == 0 { // points, or more than one pass
				asm.VMOVUPD(s.bestKeys(&allocator{set: s}, balls, byteVectors{Mem: z}, 1)[0], best)
			} else {
				s.bestKeysOfBoxes(free, balls, held[:chunks], best)
			}
		})
		s.returnClass(balls, best, free.one(), flip)
	})
}

func (s isa) scanOnly() {
	s.function("scan", "(net *byte, z *uint64, scores *float64) int")
	balls, z, flip := pointerTo[kernel.BallSet](param("net")), byteVectors{Mem: at(param("z"), 0), long: true}, loadQ(imm(0))
	s.answer(balls, z, flip, func() { s.returnBestKey(balls, z, flip) })
}

// answer writes the scores and returns flip, or with no place for scores lets classify return.
func (s isa) answer(balls structPointer, z byteVectors, flip reg.Register, classify func()) {
	scores := param("scores")
	asm.TESTQ(scores, scores)
	unless(asm.JNE, classify)
	asm.Store(flip, asm.ReturnIndex(0))
	s.scores(balls, z, func(score vec) {
		asm.VMOVSD(score, at(scores, 0))
		advance(scores, 8)
	})
	ret()
}

func (s isa) returnBestKey(balls structPointer, z byteVectors, flip reg.Register) {
	regs := allocator{set: s}
	s.returnClass(balls, s.bestKeys(&regs, balls, z, 1)[0], regs.one(), flip)
}

// returnClass returns the class of the largest key in best, xor flip.
func (s isa) returnClass(balls structPointer, best, spare vec, flip reg.Register) {
	s.largestKey(best, spare)
	class := asm.GP64()
	asm.VMOVD(xmm(best), class.As32())
	asm.NOTL(class.As32())
	asm.ANDL(balls.field("Mask"), class.As32())
	asm.XORQ(flip, class)
	asm.Store(class, asm.ReturnIndex(0))
	ret()
}

// classifyFours shares each load of a table among four rows, whose sums hide each other's latency.
func (s isa) classifyFours() {
	s.function("classifyFours", "(net *byte, x *float64, classes *int, count int) int")
	net, z := pointerTo[kernel.ByteNet](param("net")), asm.AllocLocal(4*zBytes)
	// The arguments serve as the loop's state, as the passes need every register.
	next, done := argument("x"), argument("")
	asm.MOVQ(imm(0), done)
	top, end := here("four"), label("end")

	stride := loadQ(net.field("Width"))
	asm.SHLQ(operand.U8(3), stride)
	x := newStrided(loadQ(next), stride, 4)
	asm.MOVQ(address(at(x.base, 0).Idx(stride, 4)), next)
	s.checkBounds(allocator{set: s}, net, x, 4)
	asm.JCC(end)
	s.project(net, x, 4, z, nil)

	regs := allocator{set: s}
	best := s.bestKeys(&regs, net.inner("Balls"), byteVectors{Mem: z}, 4)
	spare := regs.one()
	interleave(asm.VPUNPCKLDQ, asm.VPUNPCKHDQ, best[0], best[1], spare)
	interleave(asm.VPUNPCKLDQ, asm.VPUNPCKHDQ, best[2], best[3], spare)
	interleave(asm.VPUNPCKLQDQ, asm.VPUNPCKHQDQ, best[0], best[2], spare)
	s.reduce(asm.VPMAXSD, best[0], spare)
	asm.VPBROADCASTD(net.inner("Balls").field("Mask"), xmm(spare))
	asm.VPANDN(xmm(spare), xmm(best[0]), xmm(spare))
	asm.VPMOVZXDQ(xmm(spare), ymm(spare))
	row := loadQ(done)
	asm.VMOVDQU(ymm(spare), at(param("classes"), 0).Idx(row, 8))
	advance(row, 4)
	asm.MOVQ(row, done)
	asm.CMPQ(row, argument("count"))
	asm.JLT(top)
	place(end)
	ret()
}

// interleave is a step of a transposing reduction: it leaves in a the maxima of both vectors, in turns.
func interleave(low, high func(...operand.Op), a, b, spare reg.Register) {
	high(b, a, spare)
	low(b, a, a)
	asm.VPMAXSD(spare, a, a)
}

// argument addresses a parameter, or for "" the result.
func argument(name string) operand.Mem {
	component := asm.ReturnIndex(0)
	if name != "" {
		component = asm.Param(name)
	}
	basic, err := component.Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}
