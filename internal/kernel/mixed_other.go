//go:build (!amd64 && !arm64) || purego || !gc

package kernel

func (k *MixedNet) mixed(x, s, scores *float64) int { return -1 }
