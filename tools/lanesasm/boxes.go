package main

import (
	"github.com/lsnnc/lsnnc/tools/internal/arm64"
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	allButSign  = 1<<31 - 1
	greaterThan = op.U8(0x1e)
)

// score keeps one box's distances from a whole block of rows in registers.
func score() {
	begin("score", "func(out, z []"+blockType+", boxes "+boxesType+")")
	boxes := asm.Param("boxes")
	out, centres, halves := start(asm.Param("out")), start(boxes.Field("Centre")), start(boxes.Field("Half"))
	radii, magnitude := start(boxes.Field("Radius")), spreadBits(allButSign)
	repeat("boxes", load(asm.Param("out").Len()), func() {
		sums, reach, z := zeros(blockBytes/vectorBytes), spread(at(radii, 0)), start(asm.Param("z"))
		repeat("entries", load(asm.Param("z").Len()), func() {
			centre, half := spread(at(centres, 0)), spread(at(halves, 0))
			asm.VADDPS(half, reach, reach)
			for i, sum := range sums {
				gap := vector()
				if neon {
					arm64.NEON("FABD.4S", at(z, i*vectorBytes), centre, gap)
				} else {
					asm.VSUBPS(at(z, i*vectorBytes), centre, gap)
					asm.VPAND(magnitude, gap, gap)
				}
				asm.VPMAXSD(half, gap, gap)
				asm.VADDPS(gap, sum, sum)
			}
			asm.ADDQ(op.U32(4), centres)
			asm.ADDQ(op.U32(4), halves)
			asm.ADDQ(op.U32(blockBytes), z)
		})
		for i, sum := range sums {
			asm.VSUBPS(sum, reach, sum)
			asm.VMOVUPS(sum, at(out, i*vectorBytes))
		}
		asm.ADDQ(op.U32(4), radii)
		asm.ADDQ(op.U32(blockBytes), out)
	})
	end()
}

// soften takes four vectors of rows at a time through its three passes.
func soften() {
	const group, mantissa = 4, 1 << 23
	begin("soften", "func(top *"+blockType+", scores []"+blockType+", sharpness float32)")
	top, sharpness := load(asm.Param("top")), spreadParam("sharpness")
	lowPower, doubling, one := spreadFloat(-40), spreadFloat(mantissa), spreadFloat(1)
	loop("groups", op.U32(blockBytes), group*vectorBytes, func(lane reg.Register) {
		pass := func(label string, body func(i int, score op.Mem)) {
			scores := start(asm.Param("scores"))
			asm.ADDQ(lane, scores)
			repeat(label, load(asm.Param("scores").Len()), func() {
				for i := range group {
					body(i, at(scores, i*vectorBytes))
				}
				asm.ADDQ(op.U32(blockBytes), scores)
			})
		}
		var best [group]reg.VecVirtual
		first := start(asm.Param("scores"))
		for i := range best {
			best[i] = vectorAt(indexed(first, lane).Offset(i * vectorBytes))
		}
		pass("best", func(i int, score op.Mem) { asm.VMAXPS(score, best[i], best[i]) })
		sums := zeros(group)
		pass("powers", func(i int, score op.Mem) {
			v := vectorAt(score)
			asm.VSUBPS(best[i], v, v)
			asm.VMULPS(sharpness, v, v)
			asm.VMAXPS(lowPower, v, v)
			asm.VMULPS(doubling, v, v)
			asm.VCVTTPS2DQ(v, v)
			asm.VPADDD(one, v, v)
			asm.VMOVUPS(v, score)
			asm.VADDPS(v, sums[i], sums[i])
		})
		for i, sum := range sums {
			log, unit := vector(), vector()
			asm.VPSUBD(one, sum, log)
			asm.VCVTDQ2PS(log, log)
			asm.VMULPS(doubling, sharpness, unit)
			asm.VDIVPS(unit, log, log)
			asm.VADDPS(best[i], log, log)
			asm.VMOVUPS(log, indexed(top, lane).Offset(i*vectorBytes))
			asm.VDIVPS(sum, one, sum)
		}
		pass("shares", func(i int, score op.Mem) {
			v := vector()
			asm.VMULPS(score, sums[i], v)
			asm.VMOVUPS(v, score)
		})
	})
	end()
}

// newMaskBits returns what turns a mask, which it spoils, into a bit for each lane of 4 or 8 bytes.
func newMaskBits(laneBytes int) func(mask reg.VecVirtual) reg.Register {
	if !neon {
		return func(mask reg.VecVirtual) reg.Register {
			bits := asm.GP64()
			if laneBytes == 8 {
				asm.VMOVMSKPD(mask, bits.As32())
			} else {
				asm.VMOVMSKPS(mask, bits.As32())
			}
			return bits
		}
	}
	if laneBytes == 8 {
		return func(mask reg.VecVirtual) reg.Register {
			// Narrowed, the two lanes meet at bits 31 and 32.
			bits := asm.GP64()
			arm64.NEON("XTN.2S", mask, mask)
			asm.VMOVQ(mask, bits)
			asm.SHRQ(op.U8(31), bits)
			asm.ANDQ(op.U8(3), bits)
			return bits
		}
	}
	table := asm.GLOBL("laneBits", attr.RODATA|attr.NOPTR)
	for lane := range 4 {
		asm.DATA(4*lane, op.U32(1<<lane))
	}
	laneBits := vectorAt(table)
	return func(mask reg.VecVirtual) reg.Register {
		bits := asm.GP64()
		asm.VPAND(laneBits, mask, mask)
		arm64.NEON("ADDP.4S", mask, mask, mask)
		arm64.NEON("ADDP.4S", mask, mask, mask)
		asm.VMOVD(mask, bits.As32())
		return bits
	}
}

// pull finds the rows that matter to a box as a mask of 64 bits, and visits only those.
func pull() {
	begin("pull", "func(grad, boxes "+boxesType+", zGrad, z []float32, shares []"+blockType+", blame *"+blockType+", least float32)")
	grad, boxes := asm.Param("grad"), asm.Param("boxes")
	weights, left := asm.AllocLocal(blockBytes), asm.AllocLocal(8)
	centres, halves := start(boxes.Field("Centre")), start(boxes.Field("Half"))
	centreGrads, halfGrads, radiusGrads := start(grad.Field("Centre")), start(grad.Field("Half")), start(grad.Field("Radius"))
	shares, width := start(asm.Param("shares")), bytesOf(boxes.Field("Dim"))
	least, magnitude := spreadParam("least"), spreadBits(allButSign)
	maskBits := newMaskBits(4)
	asm.MOVQ(load(asm.Param("shares").Len()), left)
	repeat("boxes", left, func() {
		mask, blame := asm.GP64(), load(asm.Param("blame"))
		asm.XORQ(mask, mask)
		for i := range blockBytes / vectorBytes {
			v := vectorAt(at(shares, i*vectorBytes))
			asm.VMULPS(at(blame, i*vectorBytes), v, v)
			asm.VMOVUPS(v, weights.Offset(i*vectorBytes))
			asm.VPAND(magnitude, v, v)
			asm.VCMPPS(greaterThan, least, v, v)
			bits := maskBits(v)
			asm.SHLQ(op.U8(i*vectorBytes/4), bits)
			asm.ORQ(bits, mask)
		}
		asm.JZ(op.LabelRef("next"))

		radiusGrad := asm.XMM()
		asm.VMOVSS(at(radiusGrads, 0), radiusGrad)
		asm.Label("rows")
		row := asm.GP64()
		asm.TZCNTQ(mask, row)
		weight := spread(weights.Idx(row, 4))
		asm.VADDSS(weight.AsX(), radiusGrad, radiusGrad)
		asm.IMULQ(width, row)
		z := start(asm.Param("z"))
		asm.ADDQ(row, z)
		zGrad := start(asm.Param("zGrad"))
		asm.ADDQ(row, zGrad)
		loop("entries", width, vectorBytes, func(d reg.Register) {
			offset, outside := vectorAt(indexed(z, d)), vector()
			asm.VSUBPS(indexed(centres, d), offset, offset)
			asm.VPAND(magnitude, offset, outside)
			asm.VCMPPS(greaterThan, indexed(halves, d), outside, outside)
			asm.VPAND(weight, outside, outside)
			addTo(indexed(halfGrads, d), outside)
			asm.VPANDN(offset, magnitude, offset)
			asm.VPXOR(outside, offset, offset)
			addTo(indexed(centreGrads, d), offset)
			v := vectorAt(indexed(zGrad, d))
			asm.VSUBPS(offset, v, v)
			asm.VMOVUPS(v, indexed(zGrad, d))
		})
		rest := asm.GP64()
		asm.LEAQ(at(mask, -1), rest)
		asm.ANDQ(rest, mask)
		asm.JNZ(op.LabelRef("rows"))
		asm.VMOVSS(radiusGrad, at(radiusGrads, 0))

		asm.Label("next")
		for _, table := range []reg.Register{centres, halves, centreGrads, halfGrads} {
			asm.ADDQ(width, table)
		}
		asm.ADDQ(op.U32(4), radiusGrads)
		asm.ADDQ(op.U32(blockBytes), shares)
	})
	end()
}
