package kernel_test

import (
	"slices"
	"testing"
	"unsafe"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/stretchr/testify/assert"
)

// halfLine puts a table where the linker puts half of them: 32 bytes into a cache line.
func halfLine(table []uint64) []uint64 {
	room := make([]uint64, len(table)+8)
	for uintptr(unsafe.Pointer(&room[0]))%64 != 32 {
		room = room[1:]
	}
	return room[:copy(room, table)]
}

// Tables move in place, so a call that read them before they moved would race with another's first call.
func TestNoTableMovesAfterACallHasReadIt(t *testing.T) {
	bytes, sums := shape{16, 0, 16, 40, 4}.sample(4), netgen.NewCase(0, netgen.Forest(0, 3, 100, 100), 0)
	sums.Rows = slices.Repeat([][]float64{{0, 0, 0}}, 4)
	calls := map[string]func(p *lower.Program, rows, slots []float64){
		"Classify": func(p *lower.Program, rows, slots []float64) { p.Classify(rows, slots) },
		"Scores":   func(p *lower.Program, rows, slots []float64) { p.Scores(rows, slots, make([]float64, p.Neurons)) },
		"ClassifyBatch": func(p *lower.Program, rows, slots []float64) {
			p.ClassifyBatch(rows, make([]int, 4), func(int) int { return p.Classify(rows, slots) })
		},
		"EachSummand": func(p *lower.Program, rows, slots []float64) {
			if p.Sums == nil { // the call reads nothing
				p.Classify(rows, slots)
			}
			p.EachSummand(rows, slots, func(int, int, float64) {})
		},
	}
	kernel.EachLevel(t, func(t *testing.T) {
		for _, c := range []netgen.Case{bytes, sums} {
			for name, first := range calls {
				p := lower.Lower(c.Net)
				var table *[]uint64
				if p.Sums != nil {
					table = &p.Sums.Card.Sets
				} else {
					table = &p.Bytes.Balls.Points
				}
				*table = halfLine(*table)
				rows, slots := slices.Concat(c.Rows...), make([]float64, p.Slots)
				first(p, rows, slots)
				place := &(*table)[0]
				for _, call := range calls {
					call(p, rows, slots)
				}
				assert.Same(t, place, &(*table)[0], name)
			}
		}
	})
}
