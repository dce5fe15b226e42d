package dataset

import (
	"bytes"
	"io"
)

// A format is a kind of file.
type format byte

const (
	delimited format = iota // CSV and its relatives
	arff
	jsonLines
	parquet
	worksheet
)

// declaresColumns reports whether the format itself names the columns, and holds nothing but rows.
func (f format) declaresColumns() bool { return f != delimited && f != worksheet }

// A dialect says how lines split into cells.
type dialect struct {
	format format

	separator byte // a space stands for runs of spaces and tabs
	quoting   quoting
	numeric   []bool // for each column, whether its first rows are mostly numbers; nil until that is known

	attributes []attribute // of ARFF
	dataLine   int         // where ARFF says @data

	keys *keySet // of JSON lines
}

// A block is whole rows of text.
type block struct {
	text []byte
	line int  // on which it starts
	last bool // nothing follows
}

// nextBlock consumes rows of about maxLines lines at most. It returns io.EOF after the last.
func (s *source) nextBlock(d *dialect, maxLines int) (b block, err error) {
	b.line = s.line
	b.text, b.last, err = s.take(batchBytes, func(text []byte) []byte {
		for lines, all := maxLines, countLines(text); lines < all; lines *= 2 {
			if rows := d.wholeRows(firstLines(text, lines)); len(rows) > 0 {
				return rows
			}
		}
		return d.wholeRows(text)
	})
	if err == nil && len(b.text) == 0 {
		err = io.EOF
	}
	return b, err
}

// textRows are the rows of a file of text.
type textRows struct {
	source  *source
	dialect *dialect
}

func (t textRows) newBatch() batch { return &scanner{dialect: *t.dialect, source: t.source} }

func (textRows) Close() error { return nil }

// A scanner is a batch of text. It splits a block into rows, and passes over blank lines.
type scanner struct {
	dialect
	source *source

	block
	rest     []byte
	nextLine int
	row      row
	stop     string // why the rows after the current one cannot be told apart

	untrimmed [][]byte // the strings of a row of JSON
}

func scan(b block, d dialect) *scanner {
	s := &scanner{dialect: d}
	s.reset(b)
	return s
}

func (s *scanner) reset(b block) {
	for b.last && bytes.HasSuffix(b.text, []byte("\n\n")) {
		b.text = b.text[:len(b.text)-1]
	}
	s.block, s.rest, s.nextLine, s.stop = b, b.text, b.line, ""
}

func (s *scanner) read(maxRows int) error {
	b, err := s.source.nextBlock(&s.dialect, maxRows)
	b.text = append(s.text[:0], b.text...)
	s.reset(b)
	return err
}

func (s *scanner) err() error {
	if s.stop == "" {
		return nil
	}
	return newError(s.source.name, s.row.line, 0, "%s", s.stop)
}

func (s *scanner) next() *row {
	for r := &s.row; len(s.rest) > 0 && s.stop == ""; {
		r.line, r.weight, r.fault = s.nextLine, 1, ""
		s.nextLine++
		var isRow bool
		switch s.format {
		case arff:
			isRow = s.splitARFF(s.cutLine())
		case jsonLines:
			isRow = s.splitJSON(s.cutLine())
		default:
			isRow = s.split()
		}
		if r.last = s.last && len(s.rest) == 0; isRow && s.stop == "" {
			return r
		}
	}
	return nil
}

func (s *scanner) cutLine() (line []byte) {
	line, s.rest, _ = bytes.Cut(s.rest, []byte("\n"))
	return line
}

func (s *scanner) verbatim(column int) []byte {
	switch {
	case column >= len(s.row.cells):
		return nil
	case s.format == delimited:
		return s.verbatimCell(column)
	case s.format == jsonLines && s.row.cells[column].form == literal:
		return s.untrimmed[column]
	}
	return s.row.cells[column].text
}
