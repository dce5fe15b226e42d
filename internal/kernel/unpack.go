package kernel

import (
	"slices"
	"unsafe"
)

// Unpack views a table of little-endian numbers, each of size bytes, as a slice. Large tables are
// written as bytes since the compiler needs some hundred times the memory for a literal. Only a
// big-endian processor has any work to do.
func Unpack[Element Step | Part | float64 | uint64 | int32 | uint8](packed []byte, size int) []Element {
	if one := uint16(1); *(*byte)(unsafe.Pointer(&one)) == 0 {
		for at := 0; at < len(packed); at += size {
			slices.Reverse(packed[at : at+size])
		}
	}
	var element Element
	return unsafe.Slice((*Element)(unsafe.Pointer(&packed[0])), len(packed)/int(unsafe.Sizeof(element)))
}
