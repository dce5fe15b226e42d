package dataset

import "fmt"

// An Error is a fault in a data file, at a line and a column of cells where it has a place.
type Error struct {
	File         string
	Line, Column int // from 1, or 0 for none
	Message      string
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
