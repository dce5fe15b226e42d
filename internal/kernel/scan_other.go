//go:build (!amd64 && !arm64) || purego || !gc

package kernel

func (b *BallSet) scan(z []uint64, scores *float64) int { return b.portableScan(z, scores) }
