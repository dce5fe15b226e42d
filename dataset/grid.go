package dataset

import (
	"fmt"
	"io"
	"math"
	"slices"
)

// A grid holds every cell of a file, so that its columns are judged on all their rows. A cell is a
// float64: a number is itself, and a word is a NaN that carries its place in the column's words.
// The table for training is then made in the same memory.
type grid struct {
	*layout
	cells   []float64
	lines   []int32
	columns []column
	passed  passedOver

	unlabelled bool
}

const quietNaN = 0x7ff8 << 48

func wordCell(index int) float64 { return math.Float64frombits(quietNaN | uint64(index)) }

// wordIndex returns which word a cell holds, if it holds one.
func wordIndex(cell float64) (int, bool) {
	return int(uint32(math.Float64bits(cell))), math.IsNaN(cell)
}

func (g *grid) rowCount() int { return len(g.lines) }

func (g *grid) at(row int, c *column) float64 { return g.cells[row*len(g.columns)+c.index] }

// measure reads the rest of the source to allocate the grid once. If the first rows do not show the
// decimal mark, it looks for it in the others.
func (g *grid) measure(s *source) error {
	var size, lines int64
	rows := scanner{dialect: g.dialect}
	for {
		b, err := s.nextBlock(g.dialect, math.MaxInt32)
		if err == io.EOF {
			break
		} else if err != nil {
			return err
		}
		size += int64(len(b.text))
		if lines = int64(s.line - g.firstLine); size > MaxFileBytes {
			return fileTooLarge(g.file)
		}
		if g.mostCells(lines, size) > MaxValues || lines > MaxValues {
			return g.tooManyValues()
		}
		if g.evidence != nil && g.attributes == nil && !g.evidence.found() && g.mayShowMark(b.text) {
			for rows.reset(b); rows.next(); {
				g.evidence.observe(rows.cells)
			}
			g.marks = g.evidence.marks(g.separator)
		}
	}
	g.cells = make([]float64, 0, g.mostCells(lines, size))
	g.lines = make([]int32, 0, cap(g.cells)/len(g.names))
	return nil
}

// mostCells bounds the cells in some text. Each takes a byte at least, except in sparse ARFF.
func (g *grid) mostCells(lines, size int64) int64 {
	if g.attributes != nil {
		return lines * int64(len(g.names))
	}
	return min(lines*int64(len(g.names)), size)
}

func fileTooLarge(name string) error {
	return &Error{File: name, Message: fmt.Sprintf("the file is larger than the limit of %d GB; train on a sample of its rows", MaxFileBytes>>30)}
}

func (l *layout) tooManyValues() error {
	return l.errorAt(0, 0, "the table has more than the limit of %d values (rows times columns); use a sample of its rows", MaxValues)
}

// fill reads the rows. In the columns that are marked asWords, numbers are kept as they are spelled.
func (g *grid) fill(s *source, asWords []bool) error {
	g.cells, g.lines, g.passed = g.cells[:0], g.lines[:0], passedOver{}
	g.columns = make([]column, len(g.names))
	for j := range g.columns {
		g.columns[j] = newColumn(j, g.names[j])
	}
	return s.eachBlock(g.dialect, len(g.names), func() blockWorker {
		return &gridWorker{grid: g, rows: scanner{dialect: g.dialect}, asWords: asWords, respelled: make([]bool, len(g.names))}
	})
}

type gridWorker struct {
	grid    *grid
	rows    scanner
	asWords []bool

	cells     []float64
	lines     []int32
	words     []placedWord // are numbered in the file's order, when the block is committed
	respelled []bool
	passed    passedOver
	footer    placedWord // the word that makes the file's last row look like a footer
	err       error
}

type placedWord struct {
	place int // in the worker's cells
	text  []byte
}

func (w *gridWorker) parse(b block) {
	g := w.grid
	w.cells, w.lines, w.words = w.cells[:0], w.lines[:0], w.words[:0]
	w.passed, w.footer = passedOver{}, placedWord{}
	for w.rows.reset(b); w.rows.next(); {
		cells := w.rows.cells
		switch {
		case w.passed.skip(g.layout, cells):
		case !fits(cells, len(g.names)):
			w.err = g.ragged(w.rows.line, cells)
			return
		default:
			if w.footer = (placedWord{}); b.last {
				if j := footerColumn(cells); j != notFound {
					w.footer = placedWord{len(w.cells) + j, cells[j].text}
				}
			}
			w.add(cells[:len(g.names)])
		}
	}
	w.passed.empty = w.rows.emptyRows
	if w.rows.fault != "" {
		w.err = g.errorAt(w.rows.line, 0, "%s", w.rows.fault)
	}
}

func (w *gridWorker) add(cells []cell) {
	marks, sentinels := w.grid.marks, w.grid.gaps.sentinels
	for j := range cells {
		c := &cells[j]
		value, ok := c.number(marks[j])
		if !ok || w.asWords[j] || slices.Contains(sentinels, value) {
			w.words = append(w.words, placedWord{len(w.cells), c.text})
		} else if !w.respelled[j] {
			w.respelled[j] = !isCanonicalInteger(c)
		}
		w.cells = append(w.cells, value)
	}
	w.lines = append(w.lines, int32(w.rows.line))
}

// isCanonicalInteger reports whether a cell is spelled as its value would be printed.
func isCanonicalInteger(c *cell) bool {
	if c.form != whole || len(c.text) > 15 {
		return false
	}
	return len(c.text) == 1 || c.text[0] > '0' || c.text[0] == '-' && c.text[1] > '0'
}

func (w *gridWorker) commit() error {
	if w.err != nil {
		return w.err
	}
	g, width := w.grid, len(w.grid.columns)
	for _, word := range w.words {
		c := &g.columns[word.place%width]
		// The last row is a footer if no other row has its word.
		if w.footer.text != nil && word.place == w.footer.place && c.lookup[string(word.text)] == 0 {
			last := len(w.lines) - 1
			w.passed.footerLine = int(w.lines[last])
			w.cells, w.lines = w.cells[:last*width], w.lines[:last]
			break
		}
		w.cells[word.place] = wordCell(c.intern(word.text))
	}
	for j, respelled := range w.respelled {
		g.columns[j].respelled = g.columns[j].respelled || respelled
	}
	g.passed.add(w.passed)
	g.cells, g.lines = append(g.cells, w.cells...), append(g.lines, w.lines...)
	return nil
}
