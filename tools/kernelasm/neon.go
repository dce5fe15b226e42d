package main

import (
	"github.com/lsnnc/lsnnc/tools/internal/arm64"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The steps that NEON does in a way of its own. Package arm64 translates all others.

// neonToBytes takes floats of at most 255. The conversion rounds half to even, and stops at 0.
func neonToBytes(sum []vec) vec {
	for _, v := range sum {
		arm64.NEON("FCVTNU.2D", v, v)
	}
	arm64.NEON("UZP1.4S", sum[1], sum[0], sum[0])
	arm64.NEON("UZP1.4S", sum[3], sum[2], sum[2])
	arm64.NEON("UZP1.8H", sum[2], sum[0], sum[0])
	arm64.NEON("UZP1.16B", sum[0], sum[0], sum[0])
	return sum[0]
}

// neonAddGaps keeps the sum for each of two points in 4 lanes of 16 bits, or if z is long in 2 of 32.
func neonAddGaps(points operand.Op, word, sum, gaps vec, first, long bool) {
	arm64.NEON("UABD.16B", points, word, gaps)
	add, lanes := "UADALP", ".8H"
	if first {
		add = "UADDLP"
	}
	if long {
		arm64.NEON("UADDLP.8H", gaps, gaps)
		lanes = ".4S"
	}
	arm64.NEON(add+lanes, gaps, sum)
}

func neonPackSums(a, b vec, long bool) {
	if long {
		arm64.NEON("ADDP.4S", b, a, a)
	} else {
		arm64.NEON("ADDP.8H", b, a, a)
		arm64.NEON("UADDLP.4S", a, a)
	}
}

// neonMaskBits returns a register with 32 bits for each lane.
func neonMaskBits(mask reg.Register, spare vec) reg.GPVirtual {
	bits := asm.GP64()
	arm64.NEON("XTN.2S", mask, spare)
	asm.VMOVQ(spare, bits)
	return bits
}

// neonTotal adds up the two lanes of v, which it spoils.
func neonTotal(v vec) reg.GPVirtual {
	total := asm.GP64()
	arm64.NEON("ADDP.2D", v, v, v)
	asm.VMOVQ(v, total)
	return total
}

// neonCountReached adds up masks, in which a lane that is set is -1.
func neonCountReached(regs allocator, row operand.Mem, v vec) reg.GPVirtual {
	masks := regs.many(neon.halves())
	for h, mask := range masks {
		asm.VCMPPD(atLeast, row.Offset(h*neon.bytes), v, mask)
	}
	asm.VPADDQ(masks[1], masks[0], masks[0])
	asm.VPADDQ(masks[3], masks[2], masks[2])
	asm.VPADDQ(masks[2], masks[0], masks[0])
	count := neonTotal(masks[0])
	asm.NEGQ(count)
	return count
}

// neonWideAdder has each lane test its own bit in a copy of 32.
func neonWideAdder(regs allocator) adder {
	laneBits, word, picked := regs.many(8), regs.one(), regs.one()
	var bits []uint64
	for bit := 0; bit < 32; bit += 2 {
		bits = append(bits, (1|2<<32)<<bit)
	}
	neon.loadBlock(at(address(constant(bits...)), 0), laneBits)
	return adder{4, func(set operand.Mem, bit int, weights operand.Mem, sum vec) {
		if bit%32 == 0 {
			asm.VPBROADCASTD(set.Offset(bit/8), word)
		}
		arm64.NEON("CMTST.4S", laneBits[bit%32/4], word, picked)
		asm.VPAND(weights, picked, picked)
		asm.VPADDD(picked, sum, sum)
	}}
}
