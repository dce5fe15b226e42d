//go:build (amd64 || arm64) && !purego

package kernel

import "runtime"

var levelNames = map[string][]string{"amd64": {"portable", "AVX2", "AVX-512"}, "arm64": {"portable", "NEON"}}

// EachLevel runs a test on each instruction set that this processor has.
func EachLevel[T Runner[T]](t T, test func(T)) {
	best := vectorLevel
	defer func() { vectorLevel = best }()
	for level, name := range levelNames[runtime.GOARCH][:best+1] {
		vectorLevel = level
		t.Run(name, test)
	}
}

// HasVectors reports whether the processor has any vector routines.
func HasVectors() bool { return vectorLevel != levelPortable }
