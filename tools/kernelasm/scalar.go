package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func param(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func imm(n int) operand.Constant { return operand.I32(n) }

// loadQ copies 64 bits to a new register.
func loadQ(from operand.Op) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVQ(from, r)
	return r
}

// loadL widens an int32 into a new register.
func loadL(from operand.Mem) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVLQSX(from, r)
	return r
}

func address(of operand.Mem) reg.GPVirtual {
	r := asm.GP64()
	asm.LEAQ(of, r)
	return r
}

func advance(r reg.Register, by int) { asm.ADDQ(imm(by), r) }

var labels int

func label(name string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprint(name, labels))
}

func place(l operand.LabelRef) { asm.Label(string(l)) }

// here places a new label.
func here(name string) operand.LabelRef {
	l := label(name)
	place(l)
	return l
}

// repeat runs body count times, which is at least once, counting down to 0.
func repeat(name string, count reg.Register, body func()) {
	top := here(name)
	body()
	asm.DECQ(count)
	asm.JNE(top)
}

// times is repeat for a count that may be 0.
func times(name string, count reg.Register, body func()) {
	asm.TESTQ(count, count)
	unless(asm.JEQ, func() { repeat(name, count, body) })
}

// unless skips body if the conditional jump is taken.
func unless(jump func(operand.Op), body func()) {
	skip := label("skip")
	jump(skip)
	body()
	place(skip)
}

// either runs taken if the conditional jump is, and else fallen.
func either(jump func(operand.Op), fallen, taken func()) {
	end := label("end")
	unless(jump, func() {
		fallen()
		asm.JMP(end)
	})
	taken()
	place(end)
}

// choose runs body for the case that equals value, or else for the first.
func choose(value reg.Register, cases []int, body func(c int)) {
	starts, end := make([]operand.LabelRef, len(cases)), label("end")
	for i := 1; i < len(cases); i++ {
		starts[i] = label("case")
		asm.CMPQ(value, imm(cases[i]))
		asm.JEQ(starts[i])
	}
	for i, c := range cases {
		if i > 0 {
			asm.JMP(end)
			place(starts[i])
		}
		body(c)
	}
	place(end)
}

var asides []func()

// aside runs body if the conditional jump is taken. It lies after the function's end, so that the
// usual way takes no jump.
func aside(jump func(operand.Op), body func()) {
	away := label("aside")
	jump(away)
	back := here("back")
	asides = append(asides, func() {
		place(away)
		body()
		asm.JMP(back)
	})
}

func placeAsides() {
	for ; len(asides) > 0; asides = asides[1:] {
		asides[0]()
	}
}

// isSet compares a bool with false.
func isSet(flag operand.Mem) { asm.CMPB(flag, operand.U8(0)) }

// alignedLocal makes room on the stack that starts on a cache line. Each call of its result finds it.
func alignedLocal(bytes int) func() reg.Register {
	local := asm.AllocLocal(bytes + rowBytes)
	return func() reg.Register {
		aligned := address(local.Offset(rowBytes - 1))
		asm.ANDQ(operand.I8(-rowBytes), aligned)
		return aligned
	}
}

// A strided is up to four places that lie a stride apart: rows of floats, or chunks of weights.
type strided struct{ base, stride, thrice reg.Register }

func newStrided(base, stride reg.Register, count int) strided {
	s := strided{base: base, stride: stride}
	if count > 3 {
		s.thrice = address(operand.Mem{Base: stride, Index: stride, Scale: 2})
	}
	return s
}

// cursor returns a copy whose base can be advanced.
func (s strided) cursor() strided {
	s.base = loadQ(s.base)
	return s
}

func (s strided) at(i, offset int) operand.Mem {
	m := at(s.base, offset)
	switch i {
	case 1, 2:
		m.Index, m.Scale = s.stride, uint8(i)
	case 3:
		m.Index, m.Scale = s.thrice, 1
	}
	return m
}
