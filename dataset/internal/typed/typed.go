// Package typed joins package dataset to the readers of binary formats, whose cells have types.
// A reader registers itself when it is imported, so that only programs that need its library link it.
package typed

import "io"

// A Kind is the type of a cell.
type Kind byte

// The kinds of cell. A date is text in the form of ISO 8601, and a boolean is True or False.
const (
	Null Kind = iota
	Number
	Text
	Unsupported  // nested, or of a type that is neither a number nor text
	Uncalculated // a formula without a saved value
)

// A Cell is one value of a row.
type Cell struct {
	Kind   Kind
	Number float64
	Text   []byte // of a number too, if the file spells it or it is an integer
}

// Bool returns the cell for a boolean, spelled as pandas writes it to CSV.
func Bool(value bool) Cell {
	if value {
		return Cell{Kind: Text, Text: trueText}
	}
	return Cell{Kind: Text, Text: falseText}
}

var trueText, falseText = []byte("True"), []byte("False")

// A Table is an open file.
type Table interface {
	// Names returns the names of the columns. It is nil for a worksheet, whose header is among its rows.
	Names() []string
	// Size returns the number of rows and their bytes when unpacked, or zeros if the file does not say.
	Size() (rows, bytes int64)
	// Rows starts at the first row. Columns that are marked in skip, which may be nil, may come as nulls.
	Rows(skip []bool) (Rows, error)
	// Note says which part of the file was read, if there was a choice.
	Note() error
	io.Closer
}

// Rows are the rows of a table, in order.
type Rows interface {
	// Next returns a row, which is valid until the next call, and its number from 1; or io.EOF.
	Next() (cells []Cell, number int, err error)
	io.Closer
}

// An Opener opens a file. The sheet is empty unless the user chose one.
type Opener func(file *io.SectionReader, sheet string) (Table, error)

// Openers holds the readers that have been imported, by the names of their packages.
var Openers = map[string]Opener{}
