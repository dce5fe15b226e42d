//go:build !purego

package kernel

// EachLevel runs a test on each instruction set that this processor has.
func EachLevel[T Runner[T]](t T, test func(T)) {
	best := vectorLevel
	defer func() { vectorLevel = best }()
	for level, name := range []string{"portable", "AVX2", "AVX-512"}[:best+1] {
		vectorLevel = level
		t.Run(name, test)
	}
}

// HasVectors reports whether the processor has any vector routines.
func HasVectors() bool { return vectorLevel != levelPortable }
