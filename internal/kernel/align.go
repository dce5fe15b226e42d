package kernel

import (
	"sync"
	"sync/atomic"
	"unsafe"
)

// TableSlack is the spare bytes at the end of a table, which let it move onto a cache line: the
// linker aligns data to only half of one, and a 64-byte load across two takes twice as long.
const TableSlack = 32

// An alignment records that the first call has moved a net's tables. They move in place, so no call
// may read them before that. The vector routines test done.
type alignment struct {
	once sync.Once
	done atomic.Bool
}

func onCacheLine[Number comparable](table []Number) []Number {
	if uintptr(unsafe.Pointer(unsafe.SliceData(table)))%64 != TableSlack {
		return table
	}
	moved := table[TableSlack/unsafe.Sizeof(table[0]):]
	copy(moved, table)
	return moved
}
