package main

import (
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
	s.function("lanes", "(node *byte, slots *int32, values, a, b, out *float64)")
	t, out := s.newTiling(&allocator{set: s}), param("out")
	t.kind = kernel.NodeBoxes
	t.open(param("slots"), param("values"), param("a"), param("b"))
	repeat("tile", loadL(t.node.field("Count")), func() {
		t.start()
		t.addTerms(t.values, loadQ(imm(0)), t.terms)
		for h, values := range t.partial() {
			asm.VMOVUPD(values, at(out, h*s.bytes))
		}
		advance(out, rowBytes)
	})
	ret()
}

// maxima writes the largest value in each of a run of nodes, which hold plain boxes or nothing.
func (s isa) maxima() {
	s.function("maxima", "(node *byte, ints *int32, floats, s, out *float64, count int)")
	regs := allocator{set: s}
	t, best, slots, out := s.newTiling(&regs), regs.one(), param("s"), param("out")
	t.kind = kernel.NodeBoxes
	repeat("node", param("count"), func() {
		list := address(at(param("ints"), 0).Idx(loadL(t.node.field("Slots")), 4))
		t.open(list, address(at(param("floats"), 0).Idx(loadL(t.node.field("First")), 8)), slots, slots)
		asm.VSUBPD(t.infinity, t.zero, best)
		tiles := loadL(t.node.field("Count"))
		asm.TESTQ(tiles, tiles)
		unless(asm.JEQ, func() {
			repeat("tile", tiles, func() {
				t.start()
				t.addTerms(t.values, loadQ(imm(0)), t.terms)
				for _, values := range t.partial() {
					asm.VMAXPD(values, best, best)
				}
			})
			t.broadcastMax(best)
		})
		asm.VMOVSD(xmm(best), at(out, 0))
		advance(out, 8)
		advance(t.node.base, int(t.node.layout.Size()))
	})
	ret()
}

// tiles finds the largest value.
func (s isa) tiles() {
	s.function("tiles", "(node *byte, slots *int32, values, a, b *float64, alpha, beta float64) float64")
	regs := allocator{set: s}
	t, best, beta, end := s.newTiling(&regs), regs.one(), regs.one(), label("end")
	t.open(param("slots"), param("values"), param("a"), param("b"))
	broadcast(argument("alpha"), best)
	broadcast(argument("beta"), beta)
	for _, t.kind = range []int{kernel.NodeBoxes, kernel.NodeSlopedBoxes, kernel.NodeD1Balls, kernel.NodeDInfBalls} {
		asm.CMPL(t.node.field("Kind"), imm(t.kind))
		unless(asm.JNE, func() { t.search(best, beta, end) })
	}
	place(end)
	t.broadcastMax(best)
	asm.VMOVSD(xmm(best), argument(""))
	ret()
}

// search keeps the best of each lane. Short tiles take no branch on the data but the last, to end.
func (t tiling) search(best, beta vec, end operand.LabelRef) {
	termBytes := loadQ(t.stride)
	asm.IMULQ(t.terms, termBytes)
	repeat("tile", loadL(t.node.field("Count")), func() {
		row, term := loadQ(t.values), loadQ(imm(0))
		asm.ADDQ(termBytes, t.values) // now at the radii, or the next tile
		t.start()
		whole, next, more := label("whole"), label("next"), here("more")
		stop := address(at(term, termsPerCheck))
		asm.CMPQ(address(at(term, shortTile)), t.terms)
		asm.CMOVQGE(t.terms, stop)
		t.addTerms(row, term, stop)
		values := t.partial()
		for _, more := range values[1:] {
			asm.VMAXPD(more, values[0], values[0])
		}
		asm.CMPQ(term, t.terms)
		asm.JEQ(whole)
		t.someLane(above, values[0], best)
		asm.JNE(more)
		asm.JMP(next)

		place(whole)
		asm.VMAXPD(values[0], best, best)
		t.someLane(atLeast, best, beta)
		asm.JNE(end)
		asm.CMPQ(t.terms, imm(shortTile))
		unless(asm.JLE, func() { t.broadcastMax(best) })
		place(next)
		if t.isBall() {
			advance(t.values, rowBytes)
		}
	})
}
