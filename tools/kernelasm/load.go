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

// eachInTail visits the vectors of a block of 8 floats, of which it reads those for which tail, 8 words,
// is -1, and puts 0 for the others. It may stop once none is left. Only AVX-512 uses a mask for that: an
// emulator's masked load of AVX2 may touch them all.
func (s isa) eachInTail(regs allocator, block, tail operand.Mem, visit func(regs allocator, v vec, offset int)) {
	v, spare := regs.one(), regs.one()
	if s == avx512 {
		asm.VMOVUPD(tail, spare)
		asm.VPMOVQ2M(spare, reg.K1)
		asm.VMOVUPD_Z(block, reg.K1, v)
		visit(regs, v, 0)
		return
	}
	first, done := indexable(block), label("tail")
	for offset := 0; offset < rowBytes; offset += s.bytes {
		inRow := func(lane int) operand.Mem { return tail.Offset(offset + 8*lane) }
		asm.CMPQ(inRow(s.bytes/8-1), imm(0))
		either(asm.JNE, func() {
			if offset > 0 {
				asm.CMPQ(inRow(0), imm(0))
				asm.JEQ(done)
			}
			if s == neon {
				asm.VMOVSD(first.Offset(offset), v)
				return
			}
			assemble(v, spare, func(lane int) operand.Mem { // the first float stands in for those beyond
				place := loadQ(imm(offset + 8*lane))
				asm.ANDQ(inRow(lane), place)
				return first.Idx(place, 1)
			})
			asm.VANDPD(inRow(0), v, v)
		}, func() { asm.VMOVUPD(first.Offset(offset), v) })
		visit(regs, v, offset)
	}
	place(done)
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
