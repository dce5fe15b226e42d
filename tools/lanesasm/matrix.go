package main

import (
	"slices"

	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// product works on tiles of eight by eight.
func product() {
	begin("product", "func(out, a, b []float32, m, k, n, down, across int)")
	out, a := start(asm.Param("out")), start(asm.Param("a"))
	width, down, across := bytesOf(asm.Param("n")), bytesOf(asm.Param("down")), bytesOf(asm.Param("across"))
	down3 := asm.GP64()
	asm.LEAQ(op.Mem{Base: down, Index: down, Scale: 2}, down3)
	tiles := load(asm.Param("m"))
	asm.SHRQ(op.U8(3), tiles)
	repeat("rows", tiles, func() {
		loop("columns", width, widthBytes, func(column reg.Register) {
			parts := widthBytes / vectorBytes
			sums := zeros(8 * parts)
			b, upper, lower := start(asm.Param("b")), clone(a), asm.GP64()
			asm.ADDQ(column, b)
			asm.LEAQ(op.Mem{Base: a, Index: down, Scale: 4}, lower)
			repeat("terms", load(asm.Param("k")), func() {
				v := make([]reg.VecVirtual, parts)
				for p := range v {
					v[p] = vectorAt(at(b, p*vectorBytes))
				}
				for half, base := range []reg.Register{upper, lower} {
					for i, m := range []op.Mem{at(base, 0), indexed(base, down), {Base: base, Index: down, Scale: 2}, indexed(base, down3)} {
						f := spread(m)
						for p, sum := range sums[(4*half+i)*parts:][:parts] {
							term := vector()
							asm.VMULPS(v[p], f, term)
							asm.VADDPS(term, sum, sum)
						}
					}
					asm.ADDQ(across, base)
				}
				asm.ADDQ(width, b)
			})
			row := clone(out)
			for own := range slices.Chunk(sums, parts) {
				for p, sum := range own {
					asm.VMOVUPS(sum, indexed(row, column).Offset(p*vectorBytes))
				}
				asm.ADDQ(width, row)
			}
		})
		asm.LEAQ(op.Mem{Base: a, Index: down, Scale: 8}, a)
		asm.LEAQ(op.Mem{Base: out, Index: width, Scale: 8}, out)
	})
	end()
}

func mulAdd() {
	begin("mulAdd", "func(out, a, b, c []float32)")
	out, a, b, c := start(asm.Param("out")), start(asm.Param("a")), start(asm.Param("b")), start(asm.Param("c"))
	loop("vectors", bytesOf(asm.Param("out").Len()), vectorBytes, func(i reg.Register) {
		v := vectorAt(indexed(b, i))
		asm.VMULPS(indexed(c, i), v, v)
		asm.VADDPS(indexed(a, i), v, v)
		asm.VMOVUPS(v, indexed(out, i))
	})
	end()
}

func drain() {
	begin("drain", "func(sum, part []float32)")
	sum, part, zero := start(asm.Param("sum")), start(asm.Param("part")), zeros(1)[0]
	loop("vectors", bytesOf(asm.Param("sum").Len()), vectorBytes, func(i reg.Register) {
		addTo(indexed(sum, i), vectorAt(indexed(part, i)))
		asm.VMOVUPS(zero, indexed(part, i))
	})
	end()
}

// transpose works on square tiles, a vector wide.
func transpose() {
	begin("transpose", "func(out []"+blockType+", rows []float32)")
	out, rows, width := start(asm.Param("out")), start(asm.Param("rows")), bytesOf(asm.Param("out").Len())
	side := vectorBytes / 4
	loop("columns", width, vectorBytes, func(column reg.Register) {
		row := clone(rows)
		loop("rows", op.U32(blockBytes), vectorBytes, func(lane reg.Register) {
			v, pairs, quads := make([]reg.VecVirtual, side), make([]reg.VecVirtual, side), make([]reg.VecVirtual, side)
			for i := range v {
				v[i] = vectorAt(indexed(row, column))
				asm.ADDQ(width, row)
			}
			for i := 0; i < side; i += 2 {
				pairs[i], pairs[i+1] = vector(), vector()
				asm.VUNPCKLPS(v[i+1], v[i], pairs[i])
				asm.VUNPCKHPS(v[i+1], v[i], pairs[i+1])
			}
			for i := range quads {
				quads[i] = vector()
				first := i/4*4 + i%4/2
				[]func(...op.Op){asm.VUNPCKLPD, asm.VUNPCKHPD}[i%2](pairs[first+2], pairs[first], quads[i])
			}
			for i, whole := range quads {
				if side == 8 {
					whole = vector()
					asm.VPERM2F128([]op.U8{0x20, 0x31}[i/4], quads[i%4+4], quads[i%4], whole)
				}
				asm.VMOVUPS(whole, indexed(out, lane).Offset(i*blockBytes))
			}
		})
		asm.ADDQ(op.U32(side*blockBytes), out)
	})
	end()
}

func adam() {
	begin("adam", "func(values, grad, mean, square []float32, step *[5]float32)")
	values, grad := start(asm.Param("values")), start(asm.Param("grad"))
	means, squares, step := start(asm.Param("mean")), start(asm.Param("square")), load(asm.Param("step"))
	rate, floor := spread(at(step, 0)), spread(at(step, 4))
	meanWeight, squareWeight, epsilon := spread(at(step, 8)), spread(at(step, 12)), spread(at(step, 16))
	tiny, zero := spreadFloat(1e-15), zeros(1)[0]
	blend := func(running op.Mem, sample, weight reg.VecVirtual) reg.VecVirtual {
		old, v := vectorAt(running), vector()
		asm.VSUBPS(old, sample, v)
		asm.VMULPS(weight, v, v)
		asm.VADDPS(old, v, v)
		asm.VMOVUPS(v, running)
		return v
	}
	loop("vectors", bytesOf(asm.Param("values").Len()), vectorBytes, func(i reg.Register) {
		g, v := vector(), vectorAt(indexed(values, i))
		asm.VADDPS(indexed(grad, i), tiny, g)
		asm.VMOVUPS(zero, indexed(grad, i))
		move := blend(indexed(means, i), g, meanWeight)
		asm.VMULPS(g, g, g)
		size := blend(indexed(squares, i), g, squareWeight)
		asm.VSQRTPS(size, size)
		asm.VADDPS(epsilon, size, size)
		asm.VMULPS(rate, move, move)
		asm.VDIVPS(size, move, move)
		asm.VSUBPS(move, v, v)
		asm.VMAXPS(floor, v, v)
		asm.VMOVUPS(v, indexed(values, i))
	})
	end()
}
