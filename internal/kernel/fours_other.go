//go:build !amd64 || purego || !gc

package kernel

func (b *ByteNet) classifyFours([]float64, []int) int { return 0 }
