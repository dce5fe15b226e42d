// Package parquet lets package dataset read Parquet files. Import it for that effect alone:
//
//	import _ "github.com/lsnnc/lsnnc/dataset/parquet"
package parquet

import (
	"errors"
	"fmt"
	"io"

	"github.com/lsnnc/lsnnc/dataset/internal/typed"
	"github.com/parquet-go/parquet-go"
)

func init() { typed.Openers["parquet"] = open }

type table struct {
	file    *parquet.File
	bytes   *io.SectionReader
	columns []column
}

func open(bytes *io.SectionReader, sheet string) (_ typed.Table, err error) {
	defer recoverDamage(&err)
	if sheet != "" {
		return nil, errors.New("a Parquet file has no worksheets")
	}
	end := make([]byte, 4)
	if _, err := bytes.ReadAt(end, bytes.Size()-4); err != nil || string(end) != "PAR1" {
		return nil, errors.New("the Parquet file is cut short")
	}
	file, err := parquet.OpenFile(bytes, bytes.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, damaged(err)
	}
	t := &table{file: file, bytes: bytes}
	for _, c := range file.Root().Columns() {
		t.columns = append(t.columns, column{c.Name(), c.Index(), converterFor(c)})
	}
	return t, nil
}

func (t *table) Names() []string {
	names := make([]string, len(t.columns))
	for j, c := range t.columns {
		names[j] = c.name
	}
	return names
}

func (t *table) Size() (rows, bytes int64) {
	for _, group := range t.file.Metadata().RowGroups {
		rows, bytes = rows+max(0, group.NumRows), bytes+max(0, group.TotalByteSize)
	}
	return rows, bytes
}

func (*table) Note() error { return nil }

func (*table) Close() error { return nil }

func (t *table) Rows(skip []bool) (typed.Rows, error) {
	r := &rows{table: t, cells: make([]typed.Cell, len(t.columns))}
	for j, c := range t.columns {
		if c.convert == nil {
			r.cells[j].Kind = typed.Unsupported
		} else if skip == nil || !skip[j] {
			r.cursors = append(r.cursors, cursor{column: c, cell: &r.cells[j]})
		}
	}
	return r, nil
}

// rows puts rows together from the columns, of which it holds one page each.
type rows struct {
	*table
	cursors []cursor
	cells   []typed.Cell

	nextGroup int
	left      int64 // rows in the current group
	number    int
}

func (r *rows) Next() (_ []typed.Cell, number int, err error) {
	defer recoverDamage(&err)
	for r.left <= 0 {
		if err := r.startGroup(); err != nil {
			return nil, 0, err
		}
	}
	r.left--
	r.number++
	for i := range r.cursors {
		if err := r.cursors[i].advance(); err != nil {
			return nil, r.number, damaged(err)
		}
	}
	return r.cells, r.number, nil
}

func (r *rows) startGroup() error {
	if r.nextGroup == len(r.file.RowGroups()) {
		return io.EOF
	}
	group, metadata := r.file.RowGroups()[r.nextGroup], &r.file.Metadata().RowGroups[r.nextGroup]
	r.nextGroup++
	if err := r.Close(); err != nil {
		return err
	}
	var held int64
	for i := range r.cursors {
		c := &r.cursors[i]
		size, err := heldBytes(r.bytes, &metadata.Columns[c.leaf].MetaData)
		if err != nil {
			return damaged(err)
		}
		if held += size; size > maxColumnBytes || held > maxHeldBytes {
			return fmt.Errorf("the pages of the file, such as those of column %q, unpack to more than the limit of %d MB each or %d MB together; write it in smaller row groups",
				c.name, maxColumnBytes>>20, maxHeldBytes>>20)
		}
		c.pages = group.ColumnChunks()[c.leaf].Pages()
	}
	r.left = group.NumRows()
	return nil
}

func (r *rows) Close() (err error) {
	for i := range r.cursors {
		err = errors.Join(err, r.cursors[i].close())
	}
	return err
}

func damaged(cause error) error { return fmt.Errorf("the Parquet file is damaged: %v", cause) }

// recoverDamage turns into an error the panics with which the library meets some damage.
func recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = damaged(fmt.Errorf("%v", cause))
	}
}
