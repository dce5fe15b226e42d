// Kernelasm writes the assembly of package kernel. Each routine is described once, and comes out
// for AVX2, AVX-512 and NEON. Run it with go generate ./internal/kernel.
package main

import (
	"flag"
	"log"

	"github.com/lsnnc/lsnnc/tools/internal/arm64"
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

// routines lists the functions in each file of assembly, by the start of its name.
var routines = map[string]func(){
	"cpu":   processorQueries,
	"dense": forEachISA(isa.denseSums),
	"fours": forEachISA(isa.classifyFours),
	"fused": forEachISA(isa.fused),
	"mixed": forEachISA(isa.mixed),
	"sums":  forEachISA(isa.sums),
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
