//go:build (!amd64 && !arm64) || purego || !gc

package kernel

func (b *ByteNet) fused(x, scores *float64) int { return b.portableFused(x, scores) }
