package dataset

import (
	"fmt"

	"github.com/lsnnc/lsnnc/internal/option"
)

// An Error is a fault in a data file, at a line and a column of cells where it has a place.
// In a Parquet file or a worksheet, the line is the number of the row.
type Error struct {
	File         string
	Line, Column int // from 1, or 0 for none
	Message      string

	cause error
}

func newError(file string, line, column int, format string, args ...any) *Error {
	cause := option.Errorf(format, args...)
	return &Error{file, line, column, cause.Error(), cause}
}

func (e *Error) Error() string {
	switch {
	case e.Line == 0:
		return fmt.Sprintf("%s: %s", e.File, e.Message)
	case e.Column == 0:
		return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

func (e *Error) Unwrap() error { return e.cause }
