package main

import (
	"fmt"

	"github.com/lsnnc/lsnnc/internal/kernel"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// termsPerCheck is how often a tile is tested for being out of the running. A test costs little,
// but leaving is a mispredicted branch, so a tile of up to shortTile terms is never left.
const (
	termsPerCheck = 8
	shortTile     = 12
)

// lanes writes the value of each plain box.
func (s isa) lanes() {
	s.function("lanes", "(part *byte, slots *int32, values, a, b, out *float64)")
	t, out := s.newTiling(&bank{set: s}), param("out")
	t.kind = kernel.PartBoxes
	t.open(param("slots"), param("values"), param("a"), param("b"))
	repeat("tile", long(t.part.field("Count")), func() {
		t.start()
		t.addTerms(t.values, quad(imm(0)), t.terms)
		for h, values := range t.soFar() {
			asm.VMOVUPD(values, at(out, h*s.bytes))
		}
		advance(out, rowBytes)
	})
	leave()
}

// maxima writes the largest value in each of a run of parts, which hold plain boxes or nothing.
func (s isa) maxima() {
	s.function("maxima", "(part *byte, ints *int32, floats, s, out *float64, count int)")
	regs := bank{set: s}
	t, best, slots, out := s.newTiling(&regs), regs.one(), param("s"), param("out")
	t.kind = kernel.PartBoxes
	repeat("part", param("count"), func() {
		list := address(at(param("ints"), 0).Idx(long(t.part.field("Slots")), 4))
		t.open(list, address(at(param("floats"), 0).Idx(long(t.part.field("First")), 8)), slots, slots)
		asm.VSUBPD(t.infinity, t.nought, best)
		tiles := long(t.part.field("Count"))
		asm.TESTQ(tiles, tiles)
		unless(asm.JEQ, func() {
			repeat("tile", tiles, func() {
				t.start()
				t.addTerms(t.values, quad(imm(0)), t.terms)
				for _, values := range t.soFar() {
					asm.VMAXPD(values, best, best)
				}
			})
			t.spread(best)
		})
		asm.VMOVSD(xmm(best), at(out, 0))
		advance(out, 8)
		advance(t.part.base, int(t.part.layout.Size()))
	})
	leave()
}

// tiles finds the largest value.
func (s isa) tiles() {
	s.function("tiles", "(part *byte, slots *int32, values, a, b *float64, floor, ceiling float64) float64")
	regs := bank{set: s}
	t, best, ceiling, end := s.newTiling(&regs), regs.one(), regs.one(), label("end")
	t.open(param("slots"), param("values"), param("a"), param("b"))
	asm.VBROADCASTSD(argument("floor"), best)
	asm.VBROADCASTSD(argument("ceiling"), ceiling)
	for _, t.kind = range []int{kernel.PartBoxes, kernel.PartSlopedBoxes, kernel.PartD1Balls, kernel.PartDInfBalls} {
		optional(fmt.Sprint("kind", t.kind), func() {
			asm.CMPL(t.part.field("Kind"), imm(t.kind))
			unless(asm.JNE, func() { t.search(best, ceiling, end) })
		})
	}
	place(end)
	t.spread(best)
	asm.VMOVSD(xmm(best), argument(""))
	leave()
}

// search keeps the best of each lane. Short tiles take no branch on the data but the last, to end.
func (t tiling) search(best, ceiling vec, end operand.LabelRef) {
	termBytes := quad(t.stride)
	asm.IMULQ(t.terms, termBytes)
	repeat("tile", long(t.part.field("Count")), func() {
		row, term := quad(t.values), quad(imm(0))
		asm.ADDQ(termBytes, t.values) // now at the radii, or the next tile
		t.start()
		whole, next, more := label("whole"), label("next"), here("more")
		stop := address(at(term, termsPerCheck))
		asm.CMPQ(address(at(term, shortTile)), t.terms)
		asm.CMOVQGE(t.terms, stop)
		t.addTerms(row, term, stop)
		values := t.soFar()
		if len(values) == 2 {
			asm.VMAXPD(values[1], values[0], values[0])
		}
		asm.CMPQ(term, t.terms)
		asm.JEQ(whole)
		t.someLane(above, values[0], best)
		asm.JNE(more)
		asm.JMP(next)

		place(whole)
		asm.VMAXPD(values[0], best, best)
		t.someLane(atLeast, best, ceiling)
		asm.JNE(end)
		asm.CMPQ(t.terms, imm(shortTile))
		unless(asm.JLE, func() { t.spread(best) })
		place(next)
		if t.isBall() {
			advance(t.values, rowBytes)
		}
	})
}
