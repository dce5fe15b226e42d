package main

import (
	"fmt"
	"math"
	"reflect"

	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// termsPerCheck is how often a tile is tested for being out of the running. A test costs little,
// but leaving is a mispredicted branch.
const termsPerCheck = 12

// A tiling finds the largest value among boxes or balls, 8 at a time, one to a lane.
type tiling struct {
	isa
	part                record
	slots, values, a, b reg.Register
	best, ceiling       vec
	low, high           []vec // what each lane has gathered so far
	below, beyond, t, u vec
}

func (s isa) tiles() {
	s.function("tiles", "(part *byte, slots *int32, values, a, b *float64, floor, ceiling float64) float64")
	regs := bank{set: s}
	t := tiling{
		s, record{param("part"), reflect.TypeFor[kernel.Part]()}, param("slots"), param("values"), param("a"), param("b"),
		regs.one(), regs.one(), regs.many(s.halves()), regs.many(s.halves()), regs.one(), regs.one(), regs.one(), regs.one(),
	}
	asm.VBROADCASTSD(argument("floor"), t.best)
	asm.VBROADCASTSD(argument("ceiling"), t.ceiling)
	end := label("end")
	for _, kind := range []int{kernel.PartBoxes, kernel.PartSlopedBoxes, kernel.PartD1Balls, kernel.PartDInfBalls} {
		asm.CMPL(t.part.field("Kind"), imm(kind))
		optional(fmt.Sprint("kind", kind), asm.JNE, func() { t.run(kind, regs, end) })
	}
	place(end)
	asm.VMOVSD(xmm(t.best), argument(""))
	leave()
}

func (t tiling) run(kind int, regs bank, end operand.LabelRef) {
	isBall := kind >= kernel.PartD1Balls
	start, nought := regs.one(), regs.one()
	splatFloat(math.Inf(1), start)
	zero(nought)
	terms, stride := long(t.part.field("Terms")), long(t.part.field("Rows"))
	asm.SHLQ(operand.U8(6), stride)
	termBytes := quad(stride)
	asm.IMULQ(terms, termBytes)
	repeat("tile", long(t.part.field("Count")), func() {
		row, term := quad(t.values), quad(imm(0))
		asm.ADDQ(termBytes, t.values) // now at the radii, or the next tile
		for h := range t.halves() {
			if isBall {
				zero(t.low[h])
			} else {
				asm.VMOVUPD(start, t.low[h])
				asm.VSUBPD(start, nought, t.high[h])
			}
		}
		nextTile, more := label("next"), here("more")
		stop := address(at(term, termsPerCheck))
		asm.CMPQ(stop, terms)
		asm.CMOVQGT(terms, stop)
		each := here("term")
		slot := long(at(t.slots, 0).Idx(term, 4))
		asm.VBROADCASTSD(at(t.a, 0).Idx(slot, 8), t.below)
		asm.VBROADCASTSD(at(t.b, 0).Idx(slot, 8), t.beyond)
		for h := range t.halves() {
			t.addTerm(kind, h, at(row, h*t.bytes), stride, nought)
		}
		asm.ADDQ(stride, row)
		asm.INCQ(term)
		asm.CMPQ(term, stop)
		asm.JLT(each)

		t.bestLanes(isBall, nought)
		t.anyAbove(t.t, t.best)
		asm.JEQ(nextTile)
		asm.CMPQ(term, terms)
		asm.JLT(more)
		t.fold(asm.VMAXPD, t.t, t.u)
		swap(asm.VMAXPD, otherHalf, t.t, t.u)
		asm.VBROADCASTSD(xmm(t.t), t.best)
		asm.VUCOMISD(xmm(t.ceiling), xmm(t.t))
		asm.JCC(end)
		place(nextTile)
		if isBall {
			advance(t.values, rowBytes)
		}
	})
}

// addTerm gathers one slot. For a box, low is the least a-lo and high the greatest b-hi; for a
// ball, low is the distance.
func (t tiling) addTerm(kind, h int, row operand.Mem, stride reg.Register, nought vec) {
	if kind >= kernel.PartD1Balls {
		asm.VMOVUPD(row, t.t)
		asm.VSUBPD(t.below, t.t, t.t)
		asm.VSUBPD(row.Offset(-rowBytes).Idx(stride, 1), t.beyond, t.u)
		asm.VMAXPD(t.u, t.t, t.t)
		if kind == kernel.PartDInfBalls {
			asm.VMAXPD(t.t, t.low[h], t.low[h])
		} else {
			asm.VMAXPD(nought, t.t, t.t)
			asm.VADDPD(t.t, t.low[h], t.low[h])
		}
		return
	}
	asm.VSUBPD(row, t.below, t.t)
	asm.VSUBPD(row.Offset(rowBytes), t.beyond, t.u)
	if kind == kernel.PartSlopedBoxes {
		asm.VMULPD(row.Offset(2*rowBytes), t.t, t.t)
		asm.VMULPD(row.Offset(3*rowBytes), t.u, t.u)
	}
	asm.VMINPD(t.t, t.low[h], t.low[h])
	asm.VMAXPD(t.u, t.high[h], t.high[h])
}

// bestLanes leaves in t what the lanes are worth so far, which later terms can only lower.
func (t tiling) bestLanes(isBall bool, nought vec) {
	for h, to := range []vec{t.t, t.u}[:t.halves()] {
		if isBall {
			asm.VMOVUPD(at(t.values, h*t.bytes), to)
			asm.VSUBPD(t.low[h], to, to)
		} else {
			asm.VSUBPD(t.high[h], nought, to)
			asm.VMINPD(t.low[h], to, to)
		}
	}
	if t.halves() == 2 {
		asm.VMAXPD(t.u, t.t, t.t)
	}
}

// anyAbove clears the zero flag if some lane of v is above that of bound.
func (t tiling) anyAbove(v, bound vec) {
	if t.isa == avx512 {
		asm.VCMPPD(above, bound, v, reg.K1)
		asm.KORTESTB(reg.K1, reg.K1)
	} else {
		asm.VCMPPD(above, bound, v, t.u)
		asm.VTESTPD(t.u, t.u)
	}
}
