package dataset

import (
	"io"
	"math"
)

// measure finds the size of the table, to refuse one that is too large and to allocate the grid once.
func (g *grid) measure(f *file) error {
	var rows, size int64
	if f.table != nil {
		rows, size = f.table.Size()
	}
	for {
		switch {
		case size > MaxFileBytes:
			return fileTooLarge(g.file)
		case rows > MaxValues || g.mostCells(rows, size) > MaxValues:
			return g.tooManyValues()
		case f.table != nil:
			return g.allocate(rows, size)
		}
		b, err := f.text.nextBlock(&g.dialect, math.MaxInt32)
		if err == io.EOF {
			return g.allocate(rows, size)
		} else if err != nil {
			return err
		}
		rows, size = int64(f.text.line-g.firstLine), size+int64(len(b.text))
		if g.format == jsonLines {
			if err := g.addKeys(b); err != nil {
				return err
			}
		}
	}
}

func (g *grid) allocate(rows, size int64) error {
	if len(g.names) == 0 {
		return g.errorAt(0, 0, "the table has no columns")
	}
	g.cells = make([]float64, 0, g.mostCells(rows, size))
	g.lines = make([]int32, 0, cap(g.cells)/len(g.names))
	return nil
}

// mostCells bounds the cells in some rows. Only in a delimited file does each take a byte at least.
func (g *grid) mostCells(rows, size int64) int64 {
	if g.format != delimited {
		return rows * int64(len(g.names))
	}
	return min(rows*int64(len(g.names)), size)
}

func (l *layout) tooManyValues() error {
	return l.errorAt(0, 0, "the table has more than the limit of %d values (rows times columns); use a sample of its rows", MaxValues)
}
