//go:build amd64 && !purego && gc

package kernel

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

// Classify returns the class for the row x, or its complement if the row is outside the bounds.
func (b *ByteNet) Classify(x []float64) int {
	switch vectorLevel {
	case levelAVX512:
		return classifyAVX512(b, &x[0])
	case levelAVX2:
		return classifyAVX2(b, &x[0])
	}
	return b.portableClassify(x)
}

// classifyFours classifies four rows at a time until one is outside the bounds, and returns how
// many it did. It stops early, too, as the scheduler cannot interrupt assembly.
func (b *ByteNet) classifyFours(rows []float64, classes []int) int {
	count := min(len(classes)&^3, 1024)
	switch {
	case count == 0:
	case vectorLevel == levelAVX512:
		return classifyFoursAVX512(b, &rows[0], &classes[0], count)
	case vectorLevel == levelAVX2:
		return classifyFoursAVX2(b, &rows[0], &classes[0], count)
	}
	return 0
}

func (b *ByteNet) project(x []float64, z *[2 * MaxChunks]uint64) bool {
	switch vectorLevel {
	case levelAVX512:
		return projectAVX512(b, &x[0], &z[0])
	case levelAVX2:
		return projectAVX2(b, &x[0], &z[0])
	}
	return b.portableProject(x, z)
}

func (b *ByteNet) spanKeys(z []uint64, spans []Span, keys []int32) {
	switch vectorLevel {
	case levelAVX512:
		spanKeysAVX512(b, &z[0], &spans[0], &keys[0], len(spans))
	case levelAVX2:
		spanKeysAVX2(b, &z[0], &spans[0], &keys[0], len(spans))
	default:
		b.portableSpanKeys(z, spans, keys)
	}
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
func classifyAVX2(net *ByteNet, x *float64) int

//go:noescape
func classifyAVX512(net *ByteNet, x *float64) int

//go:noescape
func classifyFoursAVX2(net *ByteNet, x *float64, classes *int, count int) int

//go:noescape
func classifyFoursAVX512(net *ByteNet, x *float64, classes *int, count int) int

//go:noescape
func projectAVX2(net *ByteNet, x *float64, z *uint64) bool

//go:noescape
func projectAVX512(net *ByteNet, x *float64, z *uint64) bool

//go:noescape
func spanKeysAVX2(net *ByteNet, z *uint64, spans *Span, keys *int32, count int)

//go:noescape
func spanKeysAVX512(net *ByteNet, z *uint64, spans *Span, keys *int32, count int)

//go:noescape
func denseSumsAVX2(weights, x, out *float64, terms, chunks int)

//go:noescape
func denseSumsAVX512(weights, x, out *float64, terms, chunks int)

//go:noescape
func tilesAVX2(part *Part, slots *int32, values, a, b *float64, floor, ceiling float64) float64

//go:noescape
func tilesAVX512(part *Part, slots *int32, values, a, b *float64, floor, ceiling float64) float64
