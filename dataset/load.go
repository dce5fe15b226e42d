package dataset

import (
	"bytes"
	"io"
	"os"
)

// standardInput is the name that messages give to the path "-".
const standardInput = "<stdin>"

// Load reads a table for training from a file, or from standard input if path is "-".
func Load(path string, options Options) (*Table, *Summary, error) {
	if path == "-" {
		return Read(standardInput, os.Stdin, options)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, nil, err
	case !info.Mode().IsRegular():
		return Read(path, file, options)
	case info.Size() > MaxFileBytes:
		return nil, nil, fileTooLarge(path)
	}
	return load(path, func() io.Reader { return io.NewSectionReader(file, 0, info.Size()) }, options)
}

// Read is [Load] for a stream, which messages call by this name. A table is read more than once,
// so Read holds the stream's bytes in memory until it returns.
func Read(name string, r io.Reader, options Options) (*Table, *Summary, error) {
	var recorded recording
	return load(name, func() io.Reader {
		if recorded.pieces == nil {
			return io.TeeReader(r, &recorded)
		}
		return recorded.replay()
	}, options)
}

// A recording keeps what is written to it in pieces, so that it never copies what it has.
type recording struct{ pieces [][]byte }

func (r *recording) Write(p []byte) (int, error) {
	r.pieces = append(r.pieces, bytes.Clone(p))
	return len(p), nil
}

func (r *recording) replay() io.Reader {
	readers := make([]io.Reader, len(r.pieces))
	for i, piece := range r.pieces {
		readers[i] = bytes.NewReader(piece)
	}
	return io.MultiReader(readers...)
}

// load reads a file once to measure it and once to fill a grid. It reads it a third time only if
// the spelling of some numbers matters, because they turn out to be labels or categories.
func load(name string, open func() io.Reader, options Options) (*Table, *Summary, error) {
	s, err := newSource(name, open())
	if err != nil {
		return nil, nil, err
	}
	l, err := findLayout(s, options, expectation{})
	if err != nil {
		return nil, nil, err
	}
	b := &builder{grid: grid{layout: l, unlabelled: options.Unlabelled}, options: options, open: open}
	asWords := make([]bool, len(l.names))
	for _, step := range []func() error{
		b.findOptionColumns,
		func() error { return b.measure(s) },
		func() error { return b.read(asWords) },
		b.judgeColumns,
		b.checkInputs,
		b.spellNumbers,
		b.encodeLabels,
		b.encodeInputs,
	} {
		if err := step(); err != nil {
			return nil, nil, err
		}
	}
	return &b.table, b.summarize(), nil
}
