// Lanesasm writes the AVX2 and NEON kernels of train/internal/metric/lanes and train/internal/geometry.
// Each mirrors, step for step, a portable function there. Run it with go generate in those packages.
package main

import (
	"flag"
	"math"

	"github.com/lsnnc/lsnnc/tools/internal/arm64"
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	widthBytes = 4 * 8 // to which rows are padded
	blockBytes = 4 * 64

	boxesType = "struct{Dim int; Centre, Half, Radius []float32}"
	blockType = "[64]float32"
)

var (
	arch = flag.String("arch", "amd64", "the GOARCH to write for")

	neon        bool
	vectorBytes = 32
	vector      = asm.YMM
)

func main() {
	flag.Parse()
	generate := asm.Generate
	if neon = *arch == "arm64"; neon {
		vectorBytes, vector, generate = 16, asm.XMM, arm64.Generate
	}
	asm.ConstraintExpr("!purego")
	if flag.Lookup("pkg").Value.String() == "geometry" {
		nearer("d1")
		nearer("dInf")
		nearer("euclidean")
		between()
	} else {
		product()
		mulAdd()
		drain()
		transpose()
		adam()
		score()
		soften()
		pull()
	}
	generate()
}

func begin(name, signature string) { asm.TEXT(name+"Vector", attr.NOSPLIT, signature) }

func end() {
	asm.VZEROUPPER()
	asm.RET()
}

func load(c gotypes.Component) reg.Register { return asm.Load(c, asm.GP64()) }

func start(slice gotypes.Component) reg.Register { return load(slice.Base()) }

// bytesOf loads a count of floats as a count of bytes.
func bytesOf(count gotypes.Component) reg.Register {
	r := load(count)
	asm.SHLQ(op.U8(2), r)
	return r
}

func clone(r reg.Register) reg.Register {
	c := asm.GP64()
	asm.MOVQ(r, c)
	return c
}

func at(base reg.Register, offset int) op.Mem { return op.Mem{Base: base, Disp: offset} }

func indexed(base, index reg.Register) op.Mem { return op.Mem{Base: base, Index: index, Scale: 1} }

func vectorAt(m op.Mem) reg.VecVirtual {
	v := vector()
	asm.VMOVUPS(m, v)
	return v
}

func spread(m op.Mem) reg.VecVirtual {
	v := vector()
	asm.VBROADCASTSS(m, v)
	return v
}

func spreadParam(name string) reg.VecVirtual { return spread(address(name)) }

func address(name string) op.Mem {
	param, err := asm.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return param.Addr
}

func spreadBits(bits uint32) reg.VecVirtual {
	r, v := asm.GP32(), vector()
	asm.MOVL(op.U32(bits), r)
	asm.VMOVD(r, v.AsX())
	asm.VPBROADCASTD(v.AsX(), v)
	return v
}

func spreadFloat(f float32) reg.VecVirtual { return spreadBits(math.Float32bits(f)) }

func zeros(n int) []reg.VecVirtual {
	vs := make([]reg.VecVirtual, n)
	for i := range vs {
		vs[i] = vector()
		asm.VXORPS(vs[i], vs[i], vs[i])
	}
	return vs
}

func addTo(m op.Mem, v reg.VecVirtual) {
	sum := vector()
	asm.VADDPS(m, v, sum)
	asm.VMOVUPS(sum, m)
}

// loop runs body with an index of 0, step, 2·step and so on below limit, and at least once.
func loop(label string, limit op.Op, step int, body func(index reg.Register)) {
	index := asm.GP64()
	asm.XORQ(index, index)
	asm.Label(label)
	body(index)
	asm.ADDQ(op.U32(step), index)
	asm.CMPQ(index, limit)
	asm.JLT(op.LabelRef(label))
}

// repeat runs body as often as count says, and at least once. It uses count up.
func repeat(label string, count op.Op, body func()) {
	asm.Label(label)
	body()
	asm.DECQ(count)
	asm.JNZ(op.LabelRef(label))
}
