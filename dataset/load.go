package dataset

import (
	"bytes"
	"io"
	"os"
)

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
	switch whole := section(file); {
	case whole == nil:
		return Read(path, file, options)
	case whole.Size() > MaxFileBytes:
		return nil, nil, fileTooLarge(path)
	default:
		return load(path, func() io.Reader { return io.NewSectionReader(whole, 0, whole.Size()) }, options)
	}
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

// load reads a file once to measure it and once to fill a grid. It reads it again only if the first
// rows misled it about the decimal mark, or if numbers turn out to be labels or categories whose
// spelling matters.
func load(name string, open func() io.Reader, options Options) (*Table, *Summary, error) {
	options = options.inherit(options.Like)
	f, err := openFile(name, open(), options.Sheet)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	l, err := findLayout(f, options, expectation{})
	if err != nil {
		return nil, nil, f.withSheet(err)
	}
	b := &builder{grid: grid{layout: l, unlabelled: options.Unlabelled}, options: options, source: f, open: open}
	b.admit = func(rows int) error {
		if options.Admit == nil {
			return nil
		}
		if err := options.Admit(rows, len(l.names)-len(options.Ignore)); err != nil {
			return l.errorAt(0, 0, "%v", err)
		}
		return nil
	}
	for _, step := range []func() error{
		func() error { return b.measure(f) },
		b.findRoles,
		b.readNumbers,
		b.judgeColumns,
		b.findLabel,
		b.dropIdleRows,
		b.checkInputs,
		b.spellNumbers,
		b.encodeLabels,
		b.encodeRoles,
		b.encodeInputs,
	} {
		if err := step(); err != nil {
			return nil, nil, f.withSheet(err)
		}
	}
	return &b.table, b.summarize(), nil
}
