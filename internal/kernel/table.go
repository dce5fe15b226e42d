package kernel

import (
	"math"
	"slices"
	"sync"
	"unsafe"
)

// Unpack views a table of little-endian numbers, each of size bytes, as a slice. Large tables are
// written as bytes since the compiler needs some hundred times the memory for a literal. Only a
// big-endian processor has any work to do.
func Unpack[Element comparable](packed []byte, size int) []Element {
	if one := uint16(1); *(*byte)(unsafe.Pointer(&one)) == 0 {
		for at := 0; at < len(packed); at += size {
			slices.Reverse(packed[at : at+size])
		}
	}
	var element Element
	return unsafe.Slice((*Element)(unsafe.Pointer(&packed[0])), len(packed)/int(unsafe.Sizeof(element)))
}

// Infinity stands in tables that are written as Go.
func Infinity() float64 { return math.Inf(1) }

// Scratch lends buffers that are too large for the stack. Each user has one, of one size.
type Scratch struct{ pool sync.Pool }

// Borrow returns a buffer of n floats.
func (s *Scratch) Borrow(n int) *[]float64 {
	if buffer, ok := s.pool.Get().(*[]float64); ok {
		return buffer
	}
	buffer := make([]float64, n)
	return &buffer
}

// Return gives a buffer back.
func (s *Scratch) Return(buffer *[]float64) { s.pool.Put(buffer) }
