package dataset

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/lsnnc/lsnnc/dataset/internal/typed"
	"github.com/lsnnc/lsnnc/internal/option"
)

// standardInput is the name that messages give to the path "-".
const standardInput = "<stdin>"

// A file is an open file of any format. It is either text or a typed table.
type file struct {
	name  string
	text  *source
	table typed.Table

	closers []func() error
}

// binaryFormats are told by their first bytes.
var binaryFormats = []struct{ magic, name, reader string }{
	{"PAR1\x15", "Parquet file", "parquet"},
	{"PK\x03\x04", "workbook", "xlsx"},
}

// openFile unpacks a stream if it is gzipped, and finds its format.
func openFile(name string, stream io.Reader, sheet string) (*file, error) {
	buffered := bufio.NewReaderSize(stream, 64<<10)
	magic, err := buffered.Peek(5)
	whole, _ := stream.(*io.SectionReader)
	if strings.HasPrefix(string(magic), "\x1f\x8b") {
		var unpacked io.Reader
		if unpacked, err = gzip.NewReader(buffered); err == nil {
			buffered, whole = bufio.NewReader(unpacked), nil
			magic, err = buffered.Peek(5)
		}
	}
	if err != nil && err != io.EOF {
		return nil, unreadable(name, err)
	}
	f := &file{name: name}
	for _, format := range binaryFormats {
		if !strings.HasPrefix(string(magic), format.magic) {
			continue
		}
		open := typed.Openers[format.reader]
		if open == nil {
			return nil, newError(name, 0, 0, `to read a %s, import _ "github.com/lsnnc/lsnnc/dataset/%s"`, format.name, format.reader)
		}
		if err := f.openTable(open, whole, buffered, sheet); err != nil {
			f.Close()
			return nil, err
		}
		return f, nil
	}
	if sheet != "" {
		return nil, newError(name, 0, 0, "%v is for workbooks, and this is none", option.Name("Sheet"))
	}
	f.text = newSource(name, buffered)
	return f, nil
}

// openTable needs the whole file at once, as its index is at its end. A stream goes to the disk first.
func (f *file) openTable(open typed.Opener, whole *io.SectionReader, stream io.Reader, sheet string) (err error) {
	if whole == nil {
		temporary, err := os.CreateTemp("", "lsnnc-")
		if err != nil {
			return err
		}
		// Where an open file can be removed, not even a kill leaves it behind.
		if f.closers = append(f.closers, temporary.Close); os.Remove(temporary.Name()) != nil {
			f.closers = append(f.closers, func() error { return os.Remove(temporary.Name()) })
		}
		size, err := io.Copy(temporary, io.LimitReader(stream, MaxFileBytes+1))
		if err != nil {
			return unreadable(f.name, err)
		} else if size > MaxFileBytes {
			return fileTooLarge(f.name)
		}
		whole = io.NewSectionReader(temporary, 0, size)
	}
	if f.table, err = open(whole, sheet); err != nil {
		return newError(f.name, 0, 0, "%w", err)
	}
	f.closers = append(f.closers, f.table.Close)
	return nil
}

func (f *file) Close() (err error) {
	for _, close := range f.closers {
		err = errors.Join(err, close())
	}
	f.closers = nil
	return err
}

// withSheet adds to an error which of several worksheets was read, as that may be its cause.
func (f *file) withSheet(err error) error {
	if e, ok := errors.AsType[*Error](err); ok && f.table != nil && f.table.Note() != nil {
		return newError(e.File, e.Line, e.Column, "%w\nthis is %w", e.cause, f.table.Note())
	}
	return err
}

// rows returns the rows from the first of the table. The columns marked in skip may come empty.
func (f *file) rows(l *layout, skip []bool) (rowSource, error) {
	if f.table != nil {
		return newTypedRows(f, l.firstLine, l.padded, skip)
	}
	return textRows{f.text, &l.dialect}, f.text.skipTo(l.firstLine)
}

// section returns the contents of a regular file, or nil for a pipe or a device.
func section(file *os.File) *io.SectionReader {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	return io.NewSectionReader(file, start, info.Size()-start)
}

func unreadable(name string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return newError(name, 0, 0, "the compressed file is cut short")
	}
	return fmt.Errorf("%s: %w", name, err)
}

func fileTooLarge(name string) error {
	return newError(name, 0, 0, "the file is larger than the limit of %d GB; use a sample of its rows", MaxFileBytes>>30)
}
