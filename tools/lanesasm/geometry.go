package main

import (
	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels of train/internal/geometry take the boxes of a tree's node, as a column for each
// feature. Each has a shorter form for points, whose low and high ends are at the same address.
const (
	columnType  = "[16]float64"
	columnBytes = 8 * 16
)

func spreadDouble(m op.Mem) reg.VecVirtual {
	v := vector()
	asm.VPBROADCASTQ(m, v)
	return v
}

func advance(bytes int, pointers ...reg.Register) {
	for _, pointer := range pointers {
		asm.ADDQ(op.U32(bytes), pointer)
	}
}

// lanesWhere returns a bit for each lane of a column in which test sets the mask.
func lanesWhere(test func(i int, mask reg.VecVirtual)) reg.Register {
	lanes, maskBits := asm.GP64(), newMaskBits(8)
	asm.XORQ(lanes, lanes)
	for i := range columnBytes / vectorBytes {
		mask := vector()
		test(i, mask)
		bits := maskBits(mask)
		asm.SHLQ(op.U8(i*vectorBytes/8), bits)
		asm.ORQ(bits, lanes)
	}
	return lanes
}

// nearer takes the distances in one norm. Now and then it looks whether any is still below the limit.
func nearer(norm string) {
	const featuresPerLook = 16
	begin(norm, "func(out, lo, hi *"+columnType+", fromLo, fromHi *float64, features int, limit float64, among uint64) uint64")
	lo, hi, fromLo, fromHi := load(asm.Param("lo")), load(asm.Param("hi")), load(asm.Param("fromLo")), load(asm.Param("fromHi"))
	left, sums, zero := load(asm.Param("features")), zeros(columnBytes/vectorBytes), zeros(1)[0]
	allButSign, magnitude := asm.GP64(), vector()
	asm.MOVQ(op.U64(1<<63-1), allButSign)
	asm.VMOVQ(allButSign, magnitude.AsX())
	asm.VPBROADCASTQ(magnitude.AsX(), magnitude)
	join := func(gap, sum reg.VecVirtual) {
		if norm == "dInf" {
			asm.VMAXPD(sum, gap, sum)
		} else {
			asm.VADDPD(gap, sum, sum)
		}
	}
	step := func(features int) {
		advance(features*columnBytes, lo, hi)
		advance(features*8, fromLo, fromHi)
		asm.SUBQ(op.U8(features), left)
		asm.TESTQ(op.U32(featuresPerLook-features), left)
	}
	asm.Label("features")
	for _, ends := range [][2]reg.Register{{lo, hi}, {fromLo, fromHi}} {
		asm.CMPQ(ends[0], ends[1])
		asm.JNE(op.LabelRef("boxes"))
	}
	asm.CMPQ(left, op.U8(4))
	asm.JLT(op.LabelRef("boxes"))

	asm.Label("points")
	var from, gaps [4]reg.VecVirtual
	for j := range from {
		from[j] = spreadDouble(at(fromLo, 8*j))
	}
	for i, sum := range sums {
		for j := range gaps {
			gaps[j] = vector()
			asm.VSUBPD(at(lo, j*columnBytes+i*vectorBytes), from[j], gaps[j])
			if norm == "euclidean" {
				asm.VMULPD(gaps[j], gaps[j], gaps[j])
			} else {
				asm.VANDPD(magnitude, gaps[j], gaps[j])
			}
		}
		join(gaps[1], gaps[0])
		join(gaps[3], gaps[2])
		join(gaps[2], gaps[0])
		join(gaps[0], sum)
	}
	step(4)
	asm.JNZ(op.LabelRef("points"))
	asm.CMPQ(left, op.U8(4))
	asm.JGE(op.LabelRef("look"))
	asm.TESTQ(left, left)
	asm.JZ(op.LabelRef("look"))

	asm.Label("boxes")
	low, high := spreadDouble(at(fromLo, 0)), spreadDouble(at(fromHi, 0))
	for i, sum := range sums {
		gap, over := vector(), vectorAt(at(lo, i*vectorBytes))
		asm.VSUBPD(high, over, over)
		asm.VSUBPD(at(hi, i*vectorBytes), low, gap)
		asm.VMAXPD(over, gap, gap)
		if norm != "dInf" {
			asm.VMAXPD(zero, gap, gap)
		}
		if norm == "euclidean" {
			asm.VMULPD(gap, gap, gap)
		}
		join(gap, sum)
	}
	step(1)
	asm.JNZ(op.LabelRef("boxes"))

	asm.Label("look")
	limit := spreadDouble(address("limit"))
	lanes := lanesWhere(func(i int, mask reg.VecVirtual) { asm.VCMPPD(greaterThan, sums[i], limit, mask) })
	asm.ANDQ(load(asm.Param("among")), lanes)
	asm.JZ(op.LabelRef("done"))
	asm.TESTQ(left, left)
	asm.JNZ(op.LabelRef("features"))
	out := load(asm.Param("out"))
	for i, sum := range sums {
		asm.VMOVUPD(sum, at(out, i*vectorBytes))
	}
	asm.Label("done")
	asm.Store(lanes, asm.ReturnIndex(0))
	end()
}

// between bounds a weighted sum over each box, and compares it with two faces.
func between() {
	begin("between", "func(lo, hi *"+columnType+", weights *float64, features int, low, high float64) uint64")
	lo, hi, weights, left := load(asm.Param("lo")), load(asm.Param("hi")), load(asm.Param("weights")), load(asm.Param("features"))
	least, greatest := zeros(columnBytes/vectorBytes), zeros(columnBytes/vectorBytes)
	add := func(sums []reg.VecVirtual, column reg.Register, weight reg.VecVirtual) {
		for i, sum := range sums {
			product := vector()
			asm.VMULPD(at(column, i*vectorBytes), weight, product)
			asm.VADDPD(product, sum, sum)
		}
	}
	compare := func(least, greatest []reg.VecVirtual) {
		low, high := spreadDouble(address("low")), spreadDouble(address("high"))
		asm.Store(lanesWhere(func(i int, mask reg.VecVirtual) {
			below := vector()
			asm.VCMPPD(greaterThan, low, greatest[i], mask)
			asm.VCMPPD(greaterThan, least[i], high, below)
			asm.VANDPD(below, mask, mask)
		}), asm.ReturnIndex(0))
		end()
	}
	asm.CMPQ(lo, hi)
	asm.JNE(op.LabelRef("boxes"))
	repeat("points", left, func() {
		add(least, lo, spreadDouble(at(weights, 0)))
		advance(columnBytes, lo)
		advance(8, weights)
	})
	compare(least, least)

	repeat("boxes", left, func() {
		falling, rising, bits := clone(lo), clone(hi), asm.GP64()
		asm.MOVQ(at(weights, 0), bits)
		asm.CMPQ(bits, op.U8(0))
		asm.CMOVQLT(hi, falling)
		asm.CMOVQLT(lo, rising)
		weight := spreadDouble(at(weights, 0))
		add(least, falling, weight)
		add(greatest, rising, weight)
		advance(columnBytes, lo, hi)
		advance(8, weights)
	})
	compare(least, greatest)
}
