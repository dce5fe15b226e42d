//go:build !amd64 || purego || !gc

package kernel

func denseSums(weights, x, out []float64) { portableDenseSums(weights, x, out) }
