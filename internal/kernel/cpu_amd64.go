//go:build !purego && gc

package kernel

// The instruction sets that have kernels. The assembly knows these numbers.
const (
	levelPortable = iota
	levelAVX2
	levelAVX512
)

var vectorLevel = detectLevel()

// detectLevel asks what the processor has, whether the system saves those registers, and what GODEBUG allows.
func detectLevel() int {
	const osxsaveAndAVX, avx2, avx512FDQBWVL = 3 << 27, 1 << 5, 3<<16 | 3<<30
	const ymmState, zmmState = 0x06, 0xe6
	leaves, _, _ := cpuid(0)
	if _, _, basic := cpuid(1); leaves < 7 || basic&osxsaveAndAVX != osxsaveAndAVX || !cpuAllows("avx", "avx2") {
		return levelPortable
	}
	_, extended, _ := cpuid(7)
	switch saved := xgetbv(); {
	case extended&avx512FDQBWVL == avx512FDQBWVL && saved&zmmState == zmmState && cpuAllows("avx512f", "avx512dq", "avx512bw", "avx512vl"):
		return levelAVX512
	case extended&avx2 != 0 && saved&ymmState == ymmState:
		return levelAVX2
	}
	return levelPortable
}

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

func xgetbv() uint32
