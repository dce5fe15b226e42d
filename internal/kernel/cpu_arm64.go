//go:build !purego && gc

package kernel

// The instruction sets that have kernels.
const (
	levelPortable = iota
	levelNEON
)

var vectorLevel = detectLevel()

// detectLevel asks only GODEBUG, as every arm64 processor has NEON.
func detectLevel() int {
	if cpuAllows("asimd") {
		return levelNEON
	}
	return levelPortable
}
