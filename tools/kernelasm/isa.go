package main

import (
	"fmt"
	"math"

	"github.com/lsnnc/lsnnc/tools/internal/arm64"
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An isa is a vector instruction set. Tables come in rows of 64 bytes, which are one vector, two or four.
type isa struct {
	name      string
	bytes     int // in a vector
	registers int
}

var (
	avx2   = isa{"AVX2", 32, 16}
	avx512 = isa{"AVX512", 64, 32}
	neon   = isa{"NEON", 16, 32}
)

const rowBytes = 64

// Predicates of VCMPPD. All but the last are false for NaN.
const (
	equal     = operand.U8(0x00)
	below     = operand.U8(0x11)
	atMost    = operand.U8(0x12)
	atLeast   = operand.U8(0x1d)
	above     = operand.U8(0x1e)
	unordered = operand.U8(0x03)
)

// halves is the number of vectors in a row of a table.
func (s isa) halves() int { return rowBytes / s.bytes }

func (s isa) function(name, signature string) {
	asm.TEXT(name+s.name, attr.Attribute(0), "func"+signature)
}

func ret() {
	asm.VZEROUPPER()
	asm.RET()
}

// A vec is a vector register. They are allocated by hand, as avo could pick ones that AVX2 lacks.
type vec = reg.VecPhysical

func sized(id int, spec reg.Spec) vec { return reg.Vector.Lookup(reg.Index(id), spec).(vec) }
func xmm(v vec) vec                   { return sized(int(v.PhysicalIndex()), reg.S128) }
func ymm(v vec) vec                   { return sized(int(v.PhysicalIndex()), reg.S256) }

// An allocator hands out vector registers. A copy of it has those that are still free.
type allocator struct {
	set  isa
	next int
}

func (b *allocator) one() vec {
	if b.next == b.set.registers {
		panic(fmt.Sprint(b.set.name, " is out of registers"))
	}
	b.next++
	return sized(b.next-1, map[isa]reg.Spec{neon: reg.S128, avx2: reg.S256, avx512: reg.S512}[b.set])
}

func (b *allocator) many(n int) []vec {
	vs := make([]vec, n)
	for i := range vs {
		vs[i] = b.one()
	}
	return vs
}

// preload loads a vector of a table into a register if it serves several rows, and else leaves it in memory.
func preload(regs *allocator, rows int, from operand.Mem) operand.Op {
	if rows == 1 {
		return from
	}
	v := regs.one()
	asm.VMOVUPD(from, v)
	return v
}

func zero(vectors ...vec) {
	for _, v := range vectors {
		asm.VXORPD(xmm(v), xmm(v), xmm(v))
	}
}

var constants = map[string]operand.Mem{}

// constant returns the address of some words of read-only data.
func constant(words ...uint64) operand.Mem {
	key := fmt.Sprint(words)
	if _, known := constants[key]; !known {
		constants[key] = asm.GLOBL(fmt.Sprint(*routine, "Constant", len(constants)), attr.RODATA|attr.NOPTR)
		for i, word := range words {
			asm.DATA(8*i, operand.U64(word))
		}
	}
	return constants[key]
}

// broadcast fills v with a float. VBROADCASTSD has no form for 16 bytes.
func broadcast(from operand.Op, v vec) {
	if int(v.Size()) == neon.bytes {
		asm.VPBROADCASTQ(from, v)
	} else {
		asm.VBROADCASTSD(from, v)
	}
}

// splat fills v with 64 bits.
func splat(bits uint64, v vec) { asm.VPBROADCASTQ(constant(bits), v) }

func splatFloat(x float64, v vec) { splat(math.Float64bits(x), v) }

// reduce joins the 128-bit lanes of v into the lowest.
func (s isa) reduce(join func(...operand.Op), v, spare vec) {
	if s == neon {
		return
	}
	if s == avx512 {
		asm.VEXTRACTF64X4(operand.U8(1), v, ymm(spare))
		join(ymm(spare), ymm(v), ymm(v))
	}
	asm.VEXTRACTF128(operand.U8(1), ymm(v), xmm(spare))
	join(xmm(spare), xmm(v), xmm(v))
}

// swap joins each 32-bit entry of v's lowest lane with the one that order picks for it.
func (s isa) swap(join func(...operand.Op), order uint8, v, spare vec) {
	switch {
	case s != neon:
		asm.VPSHUFD(operand.U8(order), xmm(v), xmm(spare))
	case order == otherHalf:
		arm64.NEON("EXT.16B", v, v, spare)
	default:
		arm64.NEON("REV64.4S", v, spare)
	}
	join(xmm(spare), xmm(v), xmm(v))
}

// Orders for swap.
const (
	otherHalf = 0x4e
	neighbour = 0xb1
)
