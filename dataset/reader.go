package dataset

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
)

// A Reader streams the rows of a file in the form that a net takes, in bounded memory.
type Reader struct {
	*layout
	match
	source     *file
	net        *ir.Net
	classNames []string
	classes    *vocabulary
	categories []*categorySet // for each input; nil for a numeric one
	weights    int            // the column, or notFound
	copies     []int

	plain     form // of the numbers with a decimal mark that need no second look
	rivalMark mark // that the separator speaks for, against the net's

	count   int
	tallies []inputTally
	passed  passedOver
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
	var stream io.Reader = file
	if whole := section(file); whole != nil {
		stream = whole
	}
	r, err := NewReader(path, stream, net, options)
	if err != nil {
		file.Close()
		return nil, err
	}
	r.source.closers = append(r.source.closers, file.Close)
	return r, nil
}

// NewReader is [Open] for a stream, which messages call by this name.
func NewReader(name string, stream io.Reader, net *ir.Net, options Options) (r *Reader, err error) {
	options = options.inherit(net)
	r = &Reader{net: net, classNames: net.Classes(), tallies: make([]inputTally, len(net.Inputs))}
	r.classes = newVocabulary(r.classNames, append(matchKeys(options.MergeCase), truthKey(r.classNames))...)
	if r.source, err = openFile(name, stream, options.Sheet); err != nil {
		return nil, err
	}
	if err := r.matchColumns(options); err != nil {
		r.Close()
		return nil, r.source.withSheet(err)
	}
	if r.format == jsonLines {
		r.admitKeySpellings()
	}
	r.chooseMark()
	r.gaps.sentinels = append(r.gaps.sentinels, net.Sentinels...)
	r.categories = make([]*categorySet, len(net.Inputs))
	for i, input := range net.Inputs {
		if input.Categorical() {
			r.categories[i] = newCategorySet(cell.NewCategories(input.Categories, r.gaps.extra))
		}
	}
	r.rows = nil
	return r, nil
}

func (r *Reader) matchColumns(options Options) (err error) {
	if r.layout, err = findLayout(r.source, options, expect(r.net)); err != nil {
		return err
	}
	// Any column may hold 0 and 1, so they do not show where the labels yes and no are.
	classes := newVocabulary(r.classNames, matchKeys(options.MergeCase)...)
	if r.headerless() {
		r.match, err = r.matchPositions(r.net, options, classes)
	} else {
		r.match, err = r.matchHeader(r.net, options, classes)
	}
	if err != nil {
		return err
	}
	if r.weights, err = r.findColumn("Weights", options.Weights); err != nil {
		return err
	}
	r.copies, err = r.findColumns("Copy", options.Copy)
	return err
}

// Close closes the file that [Open] opened, and frees what a Parquet file or a workbook needed.
func (r *Reader) Close() error { return r.source.Close() }

// Copied returns the names of the columns of [Options.Copy], as the file spells them.
func (r *Reader) Copied() (names []string) {
	for _, j := range r.copies {
		names = append(names, r.names[j])
	}
	return names
}

// NeedLabels returns an error that names the label's column if the file lacks it.
func (r *Reader) NeedLabels() error {
	switch {
	case r.label != notFound:
		return nil
	case r.net.Table != nil && !r.headerless():
		return r.errorAt(r.headerLine, 0, "no column for the label %s; if it has another name here, give it with %v", quote(r.net.Table.Label.Name), option.Name("Label"))
	}
	return r.errorAt(0, 0, "no column was found to be the label; add one, or name it with %v", option.Name("Label"))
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
	rowValues := len(r.inputs) + len(r.net.Neurons) + len(r.copies)
	if r.net.Memory != nil {
		rowValues += len(r.net.Memory.Outputs)
	}
	skip := make([]bool, len(r.names))
	for _, j := range r.unread() {
		skip[j] = true
	}
	rows, err := r.source.rows(r.layout, skip)
	if err != nil {
		return err
	}
	defer rows.Close()
	return eachBatch(rows, rowValues, func() batchWorker { return newDecoder(r, newWorker()) })
}

// Batches is [Reader.Each] for a caller that has no work for other cores. An error ends the batches.
func (r *Reader) Batches() iter.Seq2[*Rows, error] {
	return func(yield func(*Rows, error) bool) {
		if err := r.Each(func() Worker { return yielder(yield) }); err != nil && err != errStopped {
			yield(nil, err)
		}
	}
}

var errStopped = errors.New("stopped")

type yielder func(*Rows, error) bool

func (yielder) Work(*Rows) {}

func (yield yielder) Commit(batch *Rows) error {
	if !yield(batch, nil) {
		return errStopped
	}
	return nil
}

// unread returns the columns that play no part.
func (r *Reader) unread() []int {
	return match{slices.Concat(r.inputs, r.copies, []int{r.weights}), r.label}.spare(len(r.names))
}

// Summary says how the file was understood, with the rows that have been committed so far.
func (r *Reader) Summary() *Summary {
	s := &Summary{File: r.file, Rows: r.count, Inputs: len(r.inputs), Notes: r.describeForm(unknownMark)}
	if r.label != notFound {
		s.Label = r.names[r.label]
	}
	for _, j := range r.unread() {
		s.LeftOut = append(s.LeftOut, r.names[j])
	}
	if s.LeftOut != nil {
		s.Notes = append(s.Notes, fmt.Errorf("left out: %s", quoteAll(s.LeftOut)))
	}
	s.Notes = slices.Concat(s.Notes, r.notes, r.passed.notes(), r.describeDrift())
	return s
}
