package dataset

import (
	"math"
	"slices"
)

// A grid holds every cell of a file, so that its columns are judged on all their rows, whatever
// their order. A cell is a float64: a number is itself, and a word is a NaN that carries its place
// in the column's words. The table for training is then made in the same memory.
type grid struct {
	*layout
	cells   []float64
	lines   []int32
	weights []float64 // of an ARFF file's rows
	columns []column
	passed  passedOver

	wordBytes   int64 // which a Parquet file can pack into next to nothing
	unlabelled  bool
	admit       func(rows int) error
	endsInTotal bool // see saysTotal
}

const quietNaN = 0x7ff8 << 48

func wordCell(index int) float64 { return math.Float64frombits(quietNaN | uint64(index)) }

// wordIndex returns which word a cell holds, if it holds one.
func wordIndex(cell float64) (int, bool) {
	return int(uint32(math.Float64bits(cell))), math.IsNaN(cell)
}

func (g *grid) rowCount() int { return len(g.lines) }

func (g *grid) at(row int, c *column) float64 { return g.cells[row*len(g.columns)+c.index] }

// wordAt returns the word in a cell, or nil for a number.
func (g *grid) wordAt(row int, c *column) *word {
	if index, ok := wordIndex(g.at(row, c)); ok {
		return &c.words[index]
	}
	return nil
}

// fill reads the rows. In the columns that are marked asWords, numbers are kept as they are spelled.
func (g *grid) fill(rows rowSource, asWords []bool) error {
	g.cells, g.lines, g.weights, g.passed, g.wordBytes = g.cells[:0], g.lines[:0], nil, passedOver{}, 0
	for j := range g.columns {
		g.columns[j].clear()
	}
	return eachBatch(rows, len(g.names), func() batchWorker {
		w := &gridWorker{grid: g, asWords: asWords, spellings: make([]spellings, len(g.names))}
		for _, c := range g.columns {
			w.ignored = append(w.ignored, c.kind == ignored)
		}
		return w
	})
}

// keepRows deletes the other rows, and counts the columns again.
func (g *grid) keepRows(keep func(row int) bool) {
	kept, width := 0, len(g.columns)
	for r, line := range g.lines {
		if keep(r) {
			copy(g.cells[kept*width:], g.cells[r*width:][:width])
			if g.lines[kept] = line; g.weights != nil {
				g.weights[kept] = g.weights[r]
			}
			kept++
		}
	}
	g.cells, g.lines, g.weights = g.cells[:kept*width], g.lines[:kept], g.weights[:min(kept, len(g.weights))]
	g.count()
}

type gridWorker struct {
	grid             *grid
	asWords, ignored []bool

	cells       []float64
	lines       []int32
	weights     []float64
	words       []placedWord // are numbered in the file's order, when the batch is committed
	spellings   []spellings
	passed      passedOver
	endsInTotal bool
	err         *Error
}

type placedWord struct {
	text  []byte
	place int32 // in the worker's cells
	form  form
}

func (w *gridWorker) parse(b batch) {
	g := w.grid
	w.cells, w.lines, w.weights, w.words, w.passed = w.cells[:0], w.lines[:0], w.weights[:0], w.words[:0], passedOver{}
	clear(w.spellings)
	for r := b.next(); r != nil; r = b.next() {
		if w.passed.skip(g.layout, r, false) {
			continue
		}
		if w.err = g.broken(r); w.err != nil {
			return
		}
		w.add(r.cells[:len(g.names)])
		w.lines, w.weights, w.endsInTotal = append(w.lines, int32(r.line)), append(w.weights, r.weight), g.saysTotal(r)
	}
}

func (w *gridWorker) add(cells []field) {
	g := w.grid
	plain := g.mark.form()
	for j := range cells {
		c := &cells[j]
		value, ok := c.value, c.form == whole || c.form == plain || c.form == unmarked
		switch {
		case w.ignored[j]:
			value, ok = 0, true
		case w.asWords[j]:
			ok = false
		case !ok && (c.isPlain() || c.form == untyped && startsLikeNumber(c.text)):
			value, ok = g.readNumber(string(c.text))
			ok = ok && !math.IsNaN(value)
			w.spellings[j].marks.observe(c)
		}
		if !ok || !w.ignored[j] && slices.Contains(g.gaps.sentinels, value) {
			w.words = append(w.words, placedWord{c.word(), int32(len(w.cells)), c.form})
		} else {
			w.spellings[j].observe(c)
		}
		w.cells = append(w.cells, value)
	}
}

func (w *gridWorker) commit() error {
	if w.err != nil {
		return w.err
	}
	g, width := w.grid, len(w.grid.columns)
	if len(g.cells)+len(w.cells) > MaxValues {
		return g.tooManyValues()
	}
	if err := g.admit(g.rowCount()); err != nil {
		return err
	}
	for _, word := range w.words {
		c := &g.columns[int(word.place)%width]
		if word.form == unsupported {
			c.isNested, word.text = true, nil
		}
		if g.wordBytes += int64(len(word.text)); g.wordBytes > MaxFileBytes {
			return fileTooLarge(g.file)
		}
		index := c.intern(word.text)
		c.words[index].isLiteral = c.words[index].isLiteral || word.form == literal
		w.cells[word.place] = wordCell(index)
	}
	for j := range w.spellings {
		g.columns[j].spellings.add(w.spellings[j])
	}
	g.passed.add(w.passed)
	if g.cells, g.lines = append(g.cells, w.cells...), append(g.lines, w.lines...); g.format == arff {
		g.weights = append(g.weights, w.weights...)
	}
	if len(w.lines) > 0 {
		g.endsInTotal = w.endsInTotal
	}
	return nil
}
