package dataset

import (
	"io"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset/internal/typed"
)

// readTyped finds the layout of a Parquet file or a worksheet.
func (l *layout) readTyped(f *file, options Options, expect expectation) error {
	if note := f.table.Note(); note != nil {
		l.notes = append(l.notes, note)
	}
	names := f.table.Names()
	if l.format = worksheet; names != nil {
		l.format, options.SkipLines = parquet, 0
	}
	if len(names) > MaxColumns {
		return l.errorAt(0, 0, "%s", tooManyColumns)
	}
	rows, err := newTypedRows(f, options.SkipLines+1, 0, nil)
	if err != nil {
		return err
	}
	defer rows.Close()
	head := &typedBatch{from: rows, maxBytes: MaxRowBytes}
	if err := head.read(sampleRows); err != nil && err != io.EOF {
		return err
	}
	// The rows of a worksheet end with their last value.
	for _, r := range head.rows {
		rows.width = max(rows.width, len(r.cells))
	}
	s := newSample(head.next, l.dialect, &l.gaps)
	if names != nil {
		l.setNames(slices.Clone(names))
		l.rows, l.padded = s.records, len(names)
		return nil
	}
	if len(s.records) == 0 {
		return l.errorAt(0, 0, "the worksheet is empty")
	}
	return l.findHeader(s, options.Header, expect)
}

// typedRows are the rows of a typed table, from a first one on, and padded to a width.
type typedRows struct {
	typed.Rows
	file         string
	first, width int
	skip         []bool // nil while the layout is unknown
}

func newTypedRows(f *file, first, width int, skip []bool) (*typedRows, error) {
	rows, err := f.table.Rows(skip)
	if err != nil {
		return nil, newError(f.name, 0, 0, "%w", err)
	}
	return &typedRows{rows, f.name, first, width, skip}, nil
}

func (t *typedRows) newBatch() batch { return &typedBatch{from: t, maxBytes: 4 * batchBytes} }

type typedBatch struct {
	from     *typedRows
	maxBytes int

	rows  []row
	cells []field
	text  []byte
	at    int // the next of the rows

	current row
}

func (b *typedBatch) read(maxRows int) error {
	const fieldBytes = 40
	b.rows, b.cells, b.text, b.at = b.rows[:0], b.cells[:0], b.text[:0], 0
	for len(b.rows) < maxRows && len(b.text)+fieldBytes*len(b.cells) < b.maxBytes {
		cells, line, err := b.from.Next()
		switch {
		case err == io.EOF && len(b.rows) == 0:
			return err
		case err == io.EOF:
			b.rows[len(b.rows)-1].last = true
			return nil
		case err != nil:
			return newError(b.from.file, line, 0, "%w", err)
		case line >= b.from.first:
			if err := b.add(cells, line); err != nil {
				return err
			}
		}
	}
	return nil
}

// add copies a row. Where append moves the cells or the text, earlier rows keep the old arrays.
func (b *typedBatch) add(cells []typed.Cell, line int) error {
	start, limit := len(b.cells), len(b.text)+MaxRowBytes
	for i := range cells {
		c, f := &cells[i], field{form: null}
		if n := len(c.Text); len(b.text)+n > limit {
			return rowTooLong(b.from.file, line)
		} else if n > 0 {
			b.text = append(b.text, c.Text...)
			f.text = b.text[len(b.text)-n:]
		}
		switch {
		case c.Kind == typed.Number && !math.IsNaN(c.Number):
			f.form, f.value = unmarked, c.Number
		case c.Kind == typed.Text:
			f.form = literal
		case c.Kind == typed.Unsupported:
			f.form = unsupported
		case c.Kind == typed.Uncalculated && i < len(b.from.skip) && !b.from.skip[i]:
			return newError(b.from.file, line, i+1, "this formula was never calculated; open the workbook in a spreadsheet program, and save it")
		}
		b.cells = append(b.cells, f)
	}
	b.rows = append(b.rows, row{cells: b.cells[start:], line: line, weight: 1})
	return nil
}

func (b *typedBatch) next() *row {
	if b.at == len(b.rows) {
		return nil
	}
	cells := append(b.current.cells[:0], b.rows[b.at].cells...)
	for j := range cells {
		if cells[j].form == literal {
			cells[j].text = trim(cells[j].text)
		}
	}
	for len(cells) < b.from.width {
		cells = append(cells, field{form: null})
	}
	b.current = b.rows[b.at]
	b.current.cells = cells
	b.at++
	return &b.current
}

func (b *typedBatch) verbatim(column int) []byte {
	if cells := b.rows[b.at-1].cells; column < len(cells) {
		return cells[column].spelling()
	}
	return nil
}

func (*typedBatch) err() error { return nil }
