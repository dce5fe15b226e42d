package kernel

// A Runner is a *testing.T or a *testing.B.
type Runner[T any] interface {
	Run(name string, body func(T)) bool
}
