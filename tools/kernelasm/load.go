package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (s isa) loadBlock(block operand.Mem, to []vec) {
	for h, v := range to {
		asm.VMOVUPD(block.Offset(h*s.bytes), v)
	}
}

// loadTail reads the floats of a block of 8 for which tail, 8 words, is -1, and puts 0 for the
// others. Only AVX-512 uses a mask for that: an emulator's masked load of AVX2 may touch them all.
func (s isa) loadTail(block, tail operand.Mem, to []vec, spare vec) {
	if s == avx512 {
		asm.VMOVUPD(tail, spare)
		asm.VPMOVQ2M(spare, reg.K1)
		asm.VMOVUPD_Z(block, reg.K1, to[0])
		return
	}
	first := indexable(block)
	for h, half := range to {
		isSet := func(lane int) operand.Mem { return tail.Offset(h*s.bytes + 8*lane) }
		done := label("loaded")
		asm.CMPQ(isSet(s.bytes/8-1), imm(0))
		unless(asm.JEQ, func() {
			asm.VMOVUPD(first.Offset(h*s.bytes), half)
			asm.JMP(done)
		})
		zero(half)
		asm.CMPQ(isSet(0), imm(0))
		asm.JEQ(done)
		if s == neon {
			asm.VMOVSD(first.Offset(h*s.bytes), half)
		} else {
			assemble(half, spare, func(lane int) operand.Mem { // the first float stands in for those beyond
				offset := loadQ(imm(h*s.bytes + 8*lane))
				asm.ANDQ(isSet(lane), offset)
				return first.Idx(offset, 1)
			})
			asm.VANDPD(isSet(0), half, half)
		}
		place(done)
	}
}

// gather fills a vector with the floats of a row that some int32s index. Scalar loads are faster at
// that than the instruction is.
func (s isa) gather(row, indexes operand.Mem, to vec, regs allocator) {
	first, spare := indexable(row), regs.one()
	from := func(lane int) func(int) operand.Mem {
		return func(i int) operand.Mem { return first.Idx(loadL(indexes.Offset(4*(lane+i))), 8) }
	}
	assemble(to, spare, from(0))
	if s == avx512 {
		high := regs.one()
		assemble(high, spare, from(4))
		asm.VINSERTF64X4(operand.U8(1), ymm(high), to, to)
	}
}

// assemble loads four floats, or the two of a shorter vector, one by one.
func assemble(to, spare vec, float func(lane int) operand.Mem) {
	for p, pair := range []vec{xmm(to), xmm(spare)} {
		asm.VMOVSD(float(2*p), pair)
		asm.VMOVHPD(float(2*p+1), pair, pair)
		if to.Size() == pair.Size() {
			return
		}
	}
	insert := asm.VINSERTF128
	if max(to.PhysicalIndex(), spare.PhysicalIndex()) >= 16 {
		insert = func(i, x, y, z operand.Op) { asm.VINSERTF64X2(i, x, y, z) }
	}
	insert(operand.U8(1), xmm(spare), ymm(to), ymm(to))
}

// indexable returns the same address with no index.
func indexable(m operand.Mem) operand.Mem {
	if m.Index == nil {
		return m
	}
	return at(address(m), 0)
}
