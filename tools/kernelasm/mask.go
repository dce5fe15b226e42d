package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// masks returns n registers for the results of comparing floats: K2 and on with AVX-512, and
// vectors otherwise.
func (s isa) masks(regs *allocator, n int) []reg.Register {
	masks := []reg.Register{reg.K2, reg.K3, reg.K4, reg.K5, reg.K6, reg.K7}[:n]
	for i := 0; i < n && s != avx512; i++ {
		masks[i] = regs.one()
	}
	return masks
}

// maskAnd clears the lanes of to that are clear in from.
func (s isa) maskAnd(from, to reg.Register) {
	if s == avx512 {
		asm.KANDB(from, to, to)
	} else {
		asm.VANDPD(from, to, to)
	}
}

// narrow clears the lanes of a mask in which v fails a comparison.
func (s isa) narrow(mask reg.Register, predicate operand.U8, with operand.Op, v, spare vec) {
	if s == avx512 {
		asm.VCMPPD(predicate, with, v, mask, mask)
	} else {
		asm.VCMPPD(predicate, with, v, spare)
		asm.VANDPD(spare, mask, mask)
	}
}

// narrowToBounds clears the lanes of a mask in which any of the vectors is outside its bounds. ends has
// their low bounds, and then their high ones. Without mask registers the tests are joined first, so that
// the mask waits for one instruction and not for each.
func (s isa) narrowToBounds(regs allocator, mask reg.Register, vectors []vec, ends ...operand.Op) {
	inside, spare := mask, regs.one()
	if s != avx512 {
		inside = regs.one()
	}
	for i, v := range vectors {
		if i == 0 && s != avx512 {
			asm.VCMPPD(atLeast, ends[i], v, inside)
		} else {
			s.narrow(inside, atLeast, ends[i], v, spare)
		}
		s.narrow(inside, atMost, ends[len(vectors)+i], v, spare)
	}
	if s != avx512 {
		s.maskAnd(inside, mask)
	}
}

// ones sets every bit of a vector or a mask.
func (s isa) ones(r reg.Register) {
	switch {
	case r.Kind() == reg.KindOpmask:
		asm.KXNORB(reg.K0, reg.K0, r)
	case r.Size() == rowBytes:
		zero(r.(vec)) // so that it waits for nothing
		asm.VPTERNLOGD(operand.U8(0xff), r, r, r)
	default:
		asm.VPCMPEQD(r, r, r)
	}
}

// allLanes sets the carry flag if every lane of a mask is set.
func (s isa) allLanes(mask reg.Register, spare vec) {
	switch s {
	case avx512:
		asm.KORTESTB(mask, mask)
	case avx2:
		s.ones(spare)
		asm.VTESTPD(spare, mask)
	case neon:
		asm.ADDQ(imm(1), neonMaskBits(mask, spare))
	}
}

// blend writes ifSet in the lanes of the mask, and ifClear in the others.
func (s isa) blend(mask reg.Register, ifSet operand.Op, ifClear, to vec) {
	if s == avx512 {
		asm.VBLENDMPD(ifSet, ifClear, mask, to)
	} else {
		asm.VBLENDVPD(mask, ifSet, ifClear, to)
	}
}

// countReached returns how many of a row of 8 thresholds the float in each lane of v reaches.
func (s isa) countReached(regs allocator, row operand.Mem, v vec) reg.GPVirtual {
	if s == neon {
		return neonCountReached(regs, row, v)
	}
	count := asm.GP64()
	if s == avx512 {
		asm.VCMPPD(atLeast, row, v, reg.K1)
		asm.KMOVB(reg.K1, count.As32())
	} else {
		low, high := regs.one(), regs.one()
		asm.VCMPPD(atLeast, row, v, low)
		asm.VCMPPD(atLeast, row.Offset(s.bytes), v, high)
		asm.VPACKSSDW(high, low, low)
		asm.VMOVMSKPS(low, count.As32())
	}
	asm.POPCNTL(count.As32(), count.As32())
	return count
}
