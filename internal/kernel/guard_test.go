//go:build unix

package kernel_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"unsafe"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// guarded returns floats that lie between two pages which may not be touched.
func guarded(t *testing.T) []float64 {
	page := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 66*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, unix.Munmap(pages)) })
	require.NoError(t, unix.Mprotect(pages[page:65*page], unix.PROT_READ|unix.PROT_WRITE))
	return unsafe.Slice((*float64)(unsafe.Pointer(&pages[page])), 64*page/8)
}

// This is also the sample of all kernels that is quick enough for an emulator.
func TestNoKernelTouchesMemoryOutsideARow(t *testing.T) {
	const rows = 12
	cases := slices.Concat(netgen.Cases(80, rows), netgen.SumCases(30, rows), netgen.ShapedCases(40, rows))
	cases = append(cases, netgen.NewCase(0, netgen.Forest(0, 3, 1500, 1<<20), rows))
	for inputs := 1; inputs <= 17; inputs++ {
		cases = append(cases, shape{inputs, 0, 8, 4, 2}.sample(rows), shape{inputs, 3, 8, 4, 2}.sample(rows))
	}
	rowRoom, slotRoom, scoreRoom := guarded(t), guarded(t), guarded(t)
	first := func(room []float64, count int) []float64 { return room[:count] }
	last := func(room []float64, count int) []float64 { return room[len(room)-count:] }
	var programs []*lower.Program
	for _, c := range cases {
		programs = append(programs, lower.Lower(c.Net))
	}
	kernel.EachLevel(t, func(t *testing.T) {
		for at, p := range programs {
			c := cases[at]
			for _, place := range []func([]float64, int) []float64{first, last} {
				x, slots, scores := place(rowRoom, p.Inputs), place(slotRoom, p.Slots), place(scoreRoom, p.Neurons)
				for i, row := range c.Rows {
					copy(x, row)
					checkRow(t, c, p, i, x, slots, scores)
				}
				batch := place(rowRoom, len(c.Rows)*p.Inputs)
				copy(batch, slices.Concat(c.Rows...))
				checkBatch(t, c, p, batch, slots)
			}
		}
	})
}

// sample has only rows within the bounds, so that the kernel for four rows takes them.
func (s shape) sample(rows int) netgen.Case {
	random := rand.New(rand.NewPCG(uint64(s.inputs), 1))
	c := netgen.Case{Net: s.net(random)}
	for range rows {
		row := make([]float64, s.inputs)
		for i := range row {
			row[i] = random.NormFloat64()
		}
		class, scores := c.Net.Evaluate(row)
		c.Rows, c.Classes, c.Scores = append(c.Rows, row), append(c.Classes, class), append(c.Scores, scores)
	}
	return c
}
