package dataset

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
)

// A Reader streams the rows of a file in the form that a net takes, in bounded memory.
type Reader struct {
	*layout
	match
	source     *source
	closer     io.Closer
	net        *ir.Net
	classNames []string
	classes    *vocabulary
	categories []*categorySet // for each input; nil for a numeric one

	count  int
	unseen []int // for each input, the cells whose category the net does not list
	passed passedOver
}

// Open reads the start of a file, or of standard input if path is "-", and matches its columns to
// the net's inputs.
func Open(path string, net *ir.Net, options Options) (*Reader, error) {
	if path == "-" {
		return NewReader(standardInput, os.Stdin, net, options)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := NewReader(path, file, net, options)
	if err != nil {
		file.Close()
		return nil, err
	}
	r.closer = file
	return r, nil
}

// NewReader is [Open] for a stream, which messages call by this name.
func NewReader(name string, stream io.Reader, net *ir.Net, options Options) (r *Reader, err error) {
	r = &Reader{net: net, classNames: net.Classes(), unseen: make([]int, len(net.Inputs))}
	if net.Table != nil {
		options.Missing = slices.Concat(net.Table.Missing, options.Missing)
		options.MergeCase = options.MergeCase || net.Table.FoldCase
	}
	r.classes = newVocabulary(r.classNames, sameKey)
	// Spreadsheets write TRUE where Python writes True.
	if options.MergeCase || containsFold(r.classNames, "true") && containsFold(r.classNames, "false") {
		r.classes = newVocabulary(r.classNames, sameKey, caseKey)
	}
	if r.source, err = newSource(name, stream); err != nil {
		return nil, err
	}
	if r.layout, err = findLayout(r.source, options, expect(net)); err != nil {
		return nil, err
	}
	if r.headerless() {
		r.match, err = r.matchPositions(net, options, r.classes)
	} else {
		r.match, err = r.matchHeader(net, options, r.classes)
	}
	if err != nil {
		return nil, err
	}
	r.categories = make([]*categorySet, len(net.Inputs))
	for i, input := range net.Inputs {
		if input.Categorical() {
			r.categories[i] = newCategorySet(input.Categories, &r.gaps)
		}
	}
	r.rows = nil
	return r, nil
}

// Close closes the file that [Open] opened.
func (r *Reader) Close() error {
	if r.closer == nil {
		return nil
	}
	return r.closer.Close()
}

// NeedLabels returns an error that names the label's column if the file lacks it.
func (r *Reader) NeedLabels() error {
	switch {
	case r.label != notFound:
		return nil
	case r.net.Table != nil && !r.headerless():
		return r.errorAt(r.headerLine, 0, "no column for the label %s; if it has another name here, say --label", quote(r.net.Table.Label.Name))
	}
	return r.errorAt(0, 0, "no column was found to be the label; add one, or name it with --label")
}

// A Worker is given batches of rows, and reuses its memory from one to the next. The rows are valid
// until Commit returns.
type Worker interface {
	// Work runs while other workers work on other batches.
	Work(*Rows)
	// Commit follows it. Batches are committed one at a time, in the file's order.
	Commit(*Rows) error
}

// Each reads all rows on every core, with a few workers from newWorker. A row with a fault does not
// stop it; an error from Commit does, and so does a file that cannot be read on.
func (r *Reader) Each(newWorker func() Worker) error {
	rowValues := len(r.inputs) + len(r.net.Neurons)
	if r.net.Memory != nil {
		rowValues += len(r.net.Memory.Outputs)
	}
	return r.source.eachBlock(r.dialect, rowValues, func() blockWorker {
		return newDecoder(r, newWorker())
	})
}

// Summary says how the file was understood, with the rows that have been committed so far.
func (r *Reader) Summary() *Summary {
	s := &Summary{File: r.file, Rows: r.count, Inputs: len(r.inputs), Notes: r.describeForm()}
	if r.label != notFound {
		s.Label = r.names[r.label]
	}
	for _, j := range r.spare(len(r.names)) {
		s.LeftOut = append(s.LeftOut, r.names[j])
	}
	if s.LeftOut != nil {
		s.Notes = append(s.Notes, "left out: "+quoteAll(s.LeftOut))
	}
	s.Notes = slices.Concat(s.Notes, r.notes, r.passed.notes())
	var unseen []string
	for i, n := range r.unseen {
		if n > 0 {
			unseen = append(unseen, fmt.Sprintf("%s of %s", plural.Count(n, "cell"), quote(r.net.Inputs[i].Name)))
		}
	}
	if unseen != nil {
		s.Notes = append(s.Notes, "categories that the net does not list, read as other: "+list(unseen))
	}
	return s
}
