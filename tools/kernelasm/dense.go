package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A dense is chunks of 8 sums over each of some rows. One sum has one lane, which keeps its terms
// in order, and products are rounded before they are added.
type dense struct {
	x       strided
	rows    int
	terms   operand.Op
	weights reg.Register
	chunks  reg.Register
	store   func(row, chunk int, sum []vec) // takes one chunk of a pass
	next    func(chunks int)                // follows each pass
}

func (s isa) denseSums() {
	s.function("denseSums", "(weights, x, out *float64, terms, chunks int)")
	out := param("out")
	s.dense(allocator{set: s}, dense{
		x: strided{base: param("x")}, rows: 1, terms: param("terms"), weights: param("weights"), chunks: param("chunks"),
		store: func(_, chunk int, sum []vec) {
			for h, half := range sum {
				asm.VMOVUPD(half, at(out, chunk*rowBytes+h*s.bytes))
			}
		},
		next: func(chunks int) { advance(out, chunks*rowBytes) },
	})
	ret()
}

// maxPass is the most chunks in a pass.
const maxPass = 4

// dense takes maxPass chunks in a pass if half the registers can hold them, and the rest in one more.
// If they cannot, it takes one at a time.
func (s isa) dense(regs allocator, d dense) {
	passes := func(width int) {
		top := here("pass")
		asm.CMPQ(d.chunks, imm(width))
		unless(asm.JLT, func() {
			s.densePass(regs, d, width)
			asm.SUBQ(imm(width), d.chunks)
			asm.JNE(top)
		})
	}
	if s.registers/2 < maxPass*d.rows*s.halves() {
		passes(1)
		return
	}
	for width := maxPass; width > 0; width-- {
		passes(width)
	}
}

func (s isa) densePass(regs allocator, d dense, width int) {
	x, terms, vectors := d.x.cursor(), loadQ(d.terms), width*s.halves()
	weights := strided{base: d.weights}
	if width > 1 {
		stride := address(at(terms, 1))
		asm.SHLQ(operand.U8(6), stride)
		weights = newStrided(d.weights, stride, width)
	}
	weight := func(i int) operand.Mem { return weights.at(i/s.halves(), i%s.halves()*s.bytes) }
	sums, term, product := regs.many(d.rows*vectors), regs.one(), regs.one()
	for _, sum := range sums {
		zero(sum)
	}
	repeat("term", terms, func() {
		held := make([]operand.Op, vectors)
		for i := range held {
			held[i] = preload(&regs, d.rows, weight(i))
		}
		for r := range d.rows {
			broadcast(x.at(r, 0), term)
			for i, sum := range sums[r*vectors:][:vectors] {
				asm.VMULPD(held[i], term, product)
				asm.VADDPD(product, sum, sum)
			}
		}
		advance(x.base, 8)
		advance(d.weights, rowBytes)
	})
	for i, sum := range sums {
		asm.VADDPD(weight(i%vectors), sum, sum)
	}
	for i := range d.rows * width {
		d.store(i/width, i%width, sums[i*s.halves():][:s.halves()])
	}
	asm.LEAQ(weights.at(width-1, rowBytes), d.weights)
	d.next(width)
}
