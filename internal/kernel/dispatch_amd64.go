//go:build amd64 && !purego && gc

package kernel

import (
	"sync"
	"sync/atomic"
	"unsafe"
)

//go:generate go run -C ../../tools -tags purego ./kernelasm -out ../internal/kernel/vector_amd64.s

// The instruction sets that have kernels.
const (
	levelPortable = iota
	levelAVX2
	levelAVX512
)

var vectorLevel = detectLevel()

// detectLevel asks what the processor has, and whether the system saves those registers.
func detectLevel() int {
	const osxsaveAndAVX, avx2, avx512FDQBWVL = 3 << 27, 1 << 5, 3<<16 | 3<<30
	const ymmState, zmmState = 0x06, 0xe6
	leaves, _, _ := cpuid(0)
	if _, _, basic := cpuid(1); leaves < 7 || basic&osxsaveAndAVX != osxsaveAndAVX {
		return levelPortable
	}
	_, extended, _ := cpuid(7)
	switch saved := xgetbv(); {
	case extended&avx512FDQBWVL == avx512FDQBWVL && saved&zmmState == zmmState:
		return levelAVX512
	case extended&avx2 != 0 && saved&ymmState == ymmState:
		return levelAVX2
	}
	return levelPortable
}

// A placement records that a net's tables start on cache lines. A 64-byte load across two takes
// twice as long, so the first call moves those tables that the linker left in between.
type placement struct {
	once sync.Once
	done atomic.Bool
}

func (b *ByteNet) place() {
	b.placed.once.Do(func() {
		b.Bounds, b.Curves, b.Weights = onCacheLine(b.Bounds), onCacheLine(b.Curves), onCacheLine(b.Weights)
		b.Points, b.Keys = onCacheLine(b.Points), onCacheLine(b.Keys)
		b.placed.done.Store(true)
	})
}

func (n *Net) placeFloats() {
	n.placed.once.Do(func() { n.Floats = onCacheLine(n.Floats) })
}

func onCacheLine[Number float64 | uint64 | int32](table []Number) []Number {
	if uintptr(unsafe.Pointer(unsafe.SliceData(table)))%64 != TableSlack {
		return table
	}
	moved := table[TableSlack/unsafe.Sizeof(table[0]):]
	copy(moved, table)
	return moved
}

func (b *ByteNet) fused(x, scores *float64) int {
	switch vectorLevel {
	case levelAVX512:
		if !b.placed.done.Load() {
			b.place()
		}
		return fusedAVX512(b, x, scores)
	case levelAVX2:
		return fusedAVX2(b, x, scores)
	}
	return b.portableFused(x, scores)
}

// classifyFours classifies four rows at a time until one is outside the bounds, and returns how
// many it did. It stops early, too, as the scheduler cannot interrupt assembly.
func (b *ByteNet) classifyFours(rows []float64, classes []int) int {
	count := min(len(classes)&^3, 1024)
	switch {
	case count == 0:
	case vectorLevel == levelAVX512:
		b.place()
		return classifyFoursAVX512(b, &rows[0], &classes[0], count)
	case vectorLevel == levelAVX2:
		return classifyFoursAVX2(b, &rows[0], &classes[0], count)
	}
	return 0
}

func (b *ByteNet) scan(z []uint64, scores *float64) int {
	switch vectorLevel {
	case levelAVX512:
		return scanAVX512(b, &z[0], scores)
	case levelAVX2:
		return scanAVX2(b, &z[0], scores)
	}
	return b.portableScan(z, scores)
}

func (n *Net) lanes(p *Part, a, b, out []float64) {
	switch vectorLevel {
	case levelAVX512:
		lanesAVX512(p, &n.Ints[p.Slots], &n.Floats[p.First], &a[0], &b[0], &out[0])
	case levelAVX2:
		lanesAVX2(p, &n.Ints[p.Slots], &n.Floats[p.First], &a[0], &b[0], &out[0])
	default:
		n.portableLanes(p, a, b, out)
	}
}

// maxima writes each part's value. It declines without vectors, where a search is faster.
func (n *Net) maxima(parts []Part, s, out []float64) bool {
	switch vectorLevel {
	case levelAVX512:
		maximaAVX512(&parts[0], &n.Ints[0], &n.Floats[0], &s[0], &out[0], len(parts))
	case levelAVX2:
		maximaAVX2(&parts[0], &n.Ints[0], &n.Floats[0], &s[0], &out[0], len(parts))
	}
	return vectorLevel != levelPortable
}

func denseSums(weights, x, out []float64) {
	switch vectorLevel {
	case levelAVX512:
		denseSumsAVX512(&weights[0], &x[0], &out[0], len(x), len(out)/8)
	case levelAVX2:
		denseSumsAVX2(&weights[0], &x[0], &out[0], len(x), len(out)/8)
	default:
		portableDenseSums(weights, x, out)
	}
}

func (n *Net) tiles(p *Part, a, b []float64, floor, ceiling float64) float64 {
	switch vectorLevel {
	case levelAVX512:
		return tilesAVX512(p, &n.Ints[p.Slots], &n.Floats[p.First], &a[0], &b[0], floor, ceiling)
	case levelAVX2:
		return tilesAVX2(p, &n.Ints[p.Slots], &n.Floats[p.First], &a[0], &b[0], floor, ceiling)
	}
	return n.portableTiles(p, a, b, floor, ceiling)
}

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

func xgetbv() uint32

//go:noescape
func fusedAVX2(net *ByteNet, x, scores *float64) int

//go:noescape
func fusedAVX512(net *ByteNet, x, scores *float64) int

//go:noescape
func classifyFoursAVX2(net *ByteNet, x *float64, classes *int, count int) int

//go:noescape
func classifyFoursAVX512(net *ByteNet, x *float64, classes *int, count int) int

//go:noescape
func scanAVX2(net *ByteNet, z *uint64, scores *float64) int

//go:noescape
func scanAVX512(net *ByteNet, z *uint64, scores *float64) int

//go:noescape
func denseSumsAVX2(weights, x, out *float64, terms, chunks int)

//go:noescape
func denseSumsAVX512(weights, x, out *float64, terms, chunks int)

//go:noescape
func lanesAVX2(part *Part, slots *int32, values, a, b, out *float64)

//go:noescape
func lanesAVX512(part *Part, slots *int32, values, a, b, out *float64)

//go:noescape
func tilesAVX2(part *Part, slots *int32, values, a, b *float64, floor, ceiling float64) float64

//go:noescape
func tilesAVX512(part *Part, slots *int32, values, a, b *float64, floor, ceiling float64) float64

//go:noescape
func maximaAVX2(part *Part, ints *int32, floats, s, out *float64, count int)

//go:noescape
func maximaAVX512(part *Part, ints *int32, floats, s, out *float64, count int)
