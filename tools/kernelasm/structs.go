package main

import (
	"reflect"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A structPointer addresses one of the kernel's structs.
type structPointer struct {
	base   reg.Register
	offset int
	layout reflect.Type
}

func pointerTo[Struct any](base reg.Register) structPointer {
	return structPointer{base: base, layout: reflect.TypeFor[Struct]()}
}

// inner addresses a field that is itself a struct.
func (p structPointer) inner(name string) structPointer {
	field, ok := p.layout.FieldByName(name)
	if !ok {
		panic("no field " + name)
	}
	return structPointer{p.base, p.offset + int(field.Offset), field.Type}
}

// field addresses a field; for a slice, that is its pointer.
func (p structPointer) field(name string) operand.Mem { return at(p.base, p.inner(name).offset) }

// length addresses the length of a slice field.
func (p structPointer) length(name string) operand.Mem { return p.field(name).Offset(8) }

// next moves on to the next struct of a slice.
func (p structPointer) next() { advance(p.base, int(p.layout.Size())) }

// element addresses the element of a slice field that an int32 indexes.
func (p structPointer) element(name string, index operand.Mem) structPointer {
	layout, offset := p.inner(name).layout.Elem(), asm.GP64()
	asm.IMUL3L(operand.U32(layout.Size()), index, offset.As32())
	asm.ADDQ(p.field(name), offset)
	return structPointer{base: offset, layout: layout}
}

// eachElement runs body with the address of each element of a slice field, which may be empty.
func (p structPointer) eachElement(name string, body func(element structPointer)) {
	count := loadQ(p.length(name))
	asm.TESTQ(count, count)
	unless(asm.JEQ, func() {
		element := structPointer{base: loadQ(p.field(name)), layout: p.inner(name).layout.Elem()}
		repeat(name, count, func() {
			body(element)
			element.next()
		})
	})
}

// value addresses the whole of what p points to.
func (p structPointer) value() operand.Mem { return at(p.base, p.offset) }
