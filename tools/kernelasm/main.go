// Kernelasm writes the assembly of package kernel. Each routine is described once, and comes out
// for AVX2, AVX-512 and NEON. Run it with go generate ./internal/kernel.
package main

import (
	"flag"
	"log"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/tools/internal/arm64"
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// routines lists the functions in each file of assembly, by the start of its name.
var routines = map[string]func(){
	"cpu":   processorQueries,
	"dense": forEachISA(isa.denseSums),
	"fours": forEachISA(isa.classifyFours),
	"fused": dispatched[kernel.ByteNet](fusedSignature, "fusedInGo", isa.fused),
	"mixed": dispatched[kernel.MixedNet](summingSignature, "", isa.mixed),
	"sums":  dispatched[kernel.SumNet](summingSignature, "", isa.sums),
	"scan":  forEachISA(isa.scanOnly),
	"tiles": forEachISA(isa.tiles, isa.lanes, isa.maxima),
}

var (
	routine = flag.String("routine", "", "the routine to write")
	arch    = flag.String("arch", "amd64", "the GOARCH to write it for")
)

var instructionSets = map[string][]isa{"amd64": {avx2, avx512}, "arm64": {neon}}

func main() {
	flag.Parse()
	if routines[*routine] == nil || instructionSets[*arch] == nil {
		log.Fatalf("there is no routine %q for %s", *routine, *arch)
	}
	asm.ConstraintExpr("!purego,gc")
	routines[*routine]()
	if *arch == "arm64" {
		arm64.Generate()
	} else {
		asm.Generate()
	}
}

func forEachISA(functions ...func(isa)) func() {
	return func() {
		for _, set := range instructionSets[*arch] {
			for _, function := range functions {
				function(set)
				placeAsides()
			}
		}
	}
}

// dispatched is forEachISA for a routine that is called once for a row. On amd64 it also gets an entry that
// jumps to the instruction set's, which spares a call. Without one, or until the net's tables are
// aligned, that jumps to a function in Go, or if there is none returns -1.
func dispatched[Net any](signature, inGo string, function func(isa)) func() {
	return func() {
		forEachISA(function)()
		if *arch != "amd64" {
			return
		}
		jumpTo := func(name string) {
			asm.Instruction(&ir.Instruction{Opcode: "JMP", Operands: []operand.Op{operand.LabelRef("·" + name + "(SB)")}, IsTerminal: true})
		}
		asm.TEXT(*routine+"Vector", attr.NOSPLIT, "func"+signature)
		asm.CMPL(pointerTo[Net](param("net")).inner("aligned").field("done"), imm(0))
		unless(asm.JEQ, func() {
			level := loadQ(operand.NewDataAddr(operand.Symbol{Name: "·vectorLevel"}, 0))
			for i, set := range slices.Backward(instructionSets[*arch]) {
				asm.CMPQ(level, imm(1+i))
				unless(asm.JNE, func() { jumpTo(*routine + set.name) })
			}
		})
		if inGo != "" {
			jumpTo(inGo)
			return
		}
		asm.Store(loadQ(imm(-1)), asm.ReturnIndex(0))
		asm.RET()
	}
}

func processorQueries() {
	asm.TEXT("cpuid", attr.NOSPLIT, "func(leaf uint32) (eax, ebx, ecx uint32)")
	asm.Load(asm.Param("leaf"), reg.EAX)
	asm.XORL(reg.ECX, reg.ECX)
	asm.CPUID()
	asm.Store(reg.EAX, asm.Return("eax"))
	asm.Store(reg.EBX, asm.Return("ebx"))
	asm.Store(reg.ECX, asm.Return("ecx"))
	asm.RET()

	asm.TEXT("xgetbv", attr.NOSPLIT, "func() uint32")
	asm.XORL(reg.ECX, reg.ECX)
	asm.XGETBV()
	asm.Store(reg.EAX, asm.ReturnIndex(0))
	asm.RET()
}
