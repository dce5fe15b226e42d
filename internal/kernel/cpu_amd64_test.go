//go:build !purego

package kernel

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGODEBUGTurnsInstructionSetsOff(t *testing.T) {
	t.Setenv("GODEBUG", "")
	best := detectLevel()
	for setting, most := range map[string]int{
		"cpu.avx512f=off":                    levelAVX2,
		"gctrace=0,cpu.avx512bw=off":         levelAVX2,
		"cpu.avx2=off":                       levelPortable,
		"cpu.all=off":                        levelPortable,
		"cpu.avx2=on,cpu.all=off":            levelPortable,
		"cpu.all=off,cpu.avx=on,cpu.avx2=on": levelAVX2,
		"cpu.avx2=off,cpu.all=on":            levelAVX512,
		"cpu.avx2=0,cpu.aes=off,avx2=off":    levelAVX512,
	} {
		t.Setenv("GODEBUG", setting)
		assert.Equal(t, min(best, most), detectLevel(), setting)
	}
}
