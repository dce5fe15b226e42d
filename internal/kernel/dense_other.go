//go:build (!amd64 && !arm64) || purego || !gc

package kernel

func denseSums(weights, x, out []float64) { portableDenseSums(weights, x, out) }
