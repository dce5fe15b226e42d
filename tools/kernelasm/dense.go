package main

import (
	"slices"

	"github.com/lsnnc/lsnnc/tools/internal/arm64"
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
	reads   operand.Op // if set and not 0, the address of an int32 for each term: its place in the row
	weights reg.Register
	chunks  reg.Register
	take    func(sums [][]vec) // is given the chunks of a pass, row after row
}

func (s isa) denseSums() {
	s.function("denseSums", "(weights, x, out *float64, terms, chunks int)")
	out := param("out")
	s.dense(allocator{set: s}, dense{
		x: strided{base: param("x")}, rows: 1, terms: param("terms"), weights: param("weights"), chunks: param("chunks"),
		take: func(sums [][]vec) {
			for i, v := range slices.Concat(sums...) {
				asm.VMOVUPD(v, at(out, i*s.bytes))
			}
			advance(out, len(sums)*rowBytes)
		},
	})
	ret()
}

// maxPass is the most chunks in a pass.
const maxPass = 4

// inPasses takes maxPass chunks in a pass, and the rest in one more.
func inPasses(chunks reg.Register, pass func(width int)) {
	top := here("pass")
	choose(chunks, []int{maxPass, 1, 2, 3}, func(width int) {
		if pass(width); width == maxPass {
			asm.SUBQ(imm(width), chunks)
			asm.JNE(top)
		}
	})
}

// dense takes one chunk at a time if half the registers cannot hold maxPass.
func (s isa) dense(regs allocator, d dense) {
	if s.registers/2 < maxPass*d.rows*s.halves() {
		repeat("pass", d.chunks, func() { s.densePass(regs, d, 1) })
	} else {
		inPasses(d.chunks, func(width int) { s.densePass(regs, d, width) })
	}
}

func (s isa) densePass(regs allocator, d dense, width int) {
	terms, vectors := loadQ(d.terms), width*s.halves()
	weights := strided{base: d.weights}
	if width > 1 {
		stride := address(at(terms, 1))
		asm.SHLQ(operand.U8(6), stride)
		weights = newStrided(d.weights, stride, width)
	}
	weight := func(i int) operand.Mem { return weights.at(i/s.halves(), i%s.halves()*s.bytes) }
	sums := regs.many(d.rows * vectors)
	zero(sums...)

	// each adds every term, whose place in the first row it asks for.
	each := func(cursor reg.Register, size int, first func() operand.Mem) {
		repeat("term", terms, func() {
			free, held, x := regs, make([]operand.Op, vectors), d.x
			for i := range held {
				held[i] = preload(&free, d.rows, weight(i))
			}
			place := first()
			if d.rows > 1 {
				x.base = indexable(place).Base
			}
			for r := range d.rows {
				if r > 0 {
					place = x.at(r, 0)
				}
				s.addProducts(free, place, func(i int) operand.Op { return held[i] }, sums[r*vectors:][:vectors])
			}
			advance(cursor, size)
			advance(d.weights, rowBytes)
		})
	}
	inOrder := func() {
		next := loadQ(d.x.base)
		each(next, 8, func() operand.Mem { return at(next, 0) })
	}
	if d.reads == nil {
		inOrder()
	} else { // the load of a place delays the whole sum
		next := loadQ(d.reads)
		asm.TESTQ(next, next)
		either(asm.JEQ, func() { each(next, 4, func() operand.Mem { return at(d.x.base, 0).Idx(loadL(at(next, 0)), 8) }) }, inOrder)
	}
	for i, sum := range sums {
		asm.VADDPD(weight(i%vectors), sum, sum)
	}
	asm.LEAQ(weights.at(width-1, rowBytes), d.weights)
	d.take(slices.Collect(slices.Chunk(sums, s.halves())))
}

// addProducts adds to each sum a float times its vector of weights. NEON multiplies by one lane, and so
// need not copy the float.
func (s isa) addProducts(regs allocator, float operand.Mem, weights func(i int) operand.Op, sums []vec) {
	factor, product := regs.one(), regs.one()
	if s == neon {
		asm.VMOVSD(float, factor)
	} else {
		broadcast(float, factor)
	}
	for i, sum := range sums {
		if s == neon {
			arm64.NEON("FMUL.2D[0]", factor, weights(i), product)
		} else {
			asm.VMULPD(weights(i), factor, product)
		}
		asm.VADDPD(product, sum, sum)
	}
}
