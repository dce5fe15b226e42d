// Kernelasm writes the amd64 assembly of package kernel. Each routine is described once, and comes
// out for both AVX2 and AVX-512. Run it with go generate ./internal/kernel.
package main

import (
	"reflect"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	asm.ConstraintExpr("!purego,gc")
	processorQueries()
	for _, set := range []isa{avx2, avx512} {
		set.fused()
		set.classifyFours()
		set.scanOnly()
		set.denseSums()
		set.lanes()
		set.maxima()
		set.tiles()
	}
	asm.Generate()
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

// A record is a pointer to one of the kernel's structs.
type record struct {
	base   reg.Register
	layout reflect.Type
}

func byteNetParam() record { return record{param("net"), reflect.TypeFor[kernel.ByteNet]()} }

// field addresses a field; for a slice, that is its pointer.
func (r record) field(name string) operand.Mem {
	field, ok := r.layout.FieldByName(name)
	if !ok {
		panic("no field " + name)
	}
	return at(r.base, int(field.Offset))
}

// length addresses the length of a slice field.
func (r record) length(name string) operand.Mem { return r.field(name).Offset(8) }
