//go:build (!amd64 && !arm64) || purego

package kernel

// EachLevel runs a test on the portable code, which is all that this build has.
func EachLevel[T Runner[T]](t T, test func(T)) { t.Run("portable", test) }

// HasVectors is false in this build.
func HasVectors() bool { return false }
