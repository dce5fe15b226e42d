package main

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"math"
)

// A tiling works through boxes or balls, 8 at a time, one to a lane.
type tiling struct {
	isa
	kind                int
	node                structPointer
	slots, values, a, b reg.Register
	terms, stride       reg.Register
	zero, infinity      vec
	low, high           []vec // what each lane has gathered so far
	worth               []vec
	below, beyond, t, u vec
}

func (s isa) newTiling(regs *allocator) tiling {
	t := tiling{isa: s, node: pointerTo[kernel.Node](param("node"))}
	t.zero, t.infinity, t.low, t.high = regs.one(), regs.one(), regs.many(s.halves()), regs.many(s.halves())
	t.below, t.beyond, t.t, t.u = regs.one(), regs.one(), regs.one(), regs.one()
	t.worth = regs.many(s.halves())
	zero(t.zero)
	splatFloat(math.Inf(1), t.infinity)
	return t
}

// open takes up the node, given where its slots and values are and the two arrays of slots.
func (t *tiling) open(slots, values, a, b reg.Register) {
	t.slots, t.values, t.a, t.b = slots, values, a, b
	t.terms, t.stride = loadL(t.node.field("Terms")), loadL(t.node.field("Rows"))
	asm.SHLQ(operand.U8(6), t.stride)
}

func (t tiling) isBall() bool { return t.kind >= kernel.NodeD1Balls }

// broadcastMax gives each lane of v the largest.
func (t tiling) broadcastMax(v vec) {
	t.reduce(asm.VMAXPD, v, t.u)
	t.swap(asm.VMAXPD, otherHalf, v, t.u)
	broadcast(xmm(v), v)
}

func (t tiling) start() {
	for h := range t.halves() {
		if t.isBall() {
			zero(t.low[h])
		} else {
			asm.VMOVUPD(t.infinity, t.low[h])
			asm.VSUBPD(t.infinity, t.zero, t.high[h])
		}
	}
}

// addTerms gathers slots until term reaches stop, and moves row past them.
func (t tiling) addTerms(row, term, stop reg.Register) {
	top := here("term")
	slot := loadL(at(t.slots, 0).Idx(term, 4))
	broadcast(at(t.a, 0).Idx(slot, 8), t.below)
	if t.b == t.a {
		t.beyond = t.below
	} else {
		broadcast(at(t.b, 0).Idx(slot, 8), t.beyond)
	}
	for h := range t.halves() {
		t.addTerm(h, at(row, h*t.bytes))
	}
	asm.ADDQ(t.stride, row)
	asm.INCQ(term)
	asm.CMPQ(term, stop)
	asm.JLT(top)
}

// addTerm gathers one slot. For a box, low is the least a-lo and high the greatest b-hi; for a
// ball, low is the distance.
func (t tiling) addTerm(h int, row operand.Mem) {
	if t.isBall() {
		asm.VMOVUPD(row, t.t)
		asm.VSUBPD(t.below, t.t, t.t)
		asm.VSUBPD(row.Offset(-rowBytes).Idx(t.stride, 1), t.beyond, t.u)
		asm.VMAXPD(t.u, t.t, t.t)
		if t.kind == kernel.NodeDInfBalls {
			asm.VMAXPD(t.t, t.low[h], t.low[h])
		} else {
			asm.VMAXPD(t.zero, t.t, t.t)
			asm.VADDPD(t.t, t.low[h], t.low[h])
		}
		return
	}
	asm.VSUBPD(row, t.below, t.t)
	asm.VSUBPD(row.Offset(rowBytes), t.beyond, t.u)
	if t.kind == kernel.NodeSlopedBoxes {
		asm.VMULPD(row.Offset(2*rowBytes), t.t, t.t)
		asm.VMULPD(row.Offset(3*rowBytes), t.u, t.u)
	}
	asm.VMINPD(t.t, t.low[h], t.low[h])
	asm.VMAXPD(t.u, t.high[h], t.high[h])
}

// partial returns what the lanes are worth, which later terms can only lower.
func (t tiling) partial() []vec {
	for h, to := range t.worth {
		if t.isBall() {
			asm.VMOVUPD(at(t.values, h*t.bytes), to)
			asm.VSUBPD(t.low[h], to, to)
		} else {
			asm.VSUBPD(t.high[h], t.zero, to)
			asm.VMINPD(t.low[h], to, to)
		}
	}
	return t.worth
}

// someLane clears the zero flag if some lane of v stands in this relation to that of bound.
func (t tiling) someLane(relation operand.U8, v, bound vec) {
	switch t.isa {
	case avx512:
		asm.VCMPPD(relation, bound, v, reg.K1)
		asm.KORTESTB(reg.K1, reg.K1)
	case neon:
		asm.VCMPPD(relation, bound, v, t.u)
		bits := neonMaskBits(t.u, t.u)
		asm.TESTQ(bits, bits)
	default:
		asm.VCMPPD(relation, bound, v, t.u)
		asm.VTESTPD(t.u, t.u)
	}
}
