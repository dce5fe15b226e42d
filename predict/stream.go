package predict

import (
	"io"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/runtime"
)

// An answer is what a format has to write for one row.
type answer struct {
	row     []float64
	copies  []string
	class   int
	fault   *dataset.Error // set exactly when the class is invalid
	numbers []float64      // room for a readout
}

// A format is safe for concurrent use.
type format interface {
	header() []byte
	appendLine(text []byte, a *answer) []byte
}

func stream(w io.Writer, net *runtime.Net, rows *dataset.Reader, f format, onFault func(*dataset.Error)) error {
	if _, err := w.Write(f.header()); err != nil {
		return err
	}
	return rows.Each(func() dataset.Worker {
		return &lineWriter{net: net, onFault: onFault, to: w, format: f}
	})
}

type lineWriter struct {
	net     *runtime.Net
	onFault func(*dataset.Error)
	to      io.Writer
	format  format

	classes []int // of the current batch
	text    []byte
}

func (w *lineWriter) Work(rows *dataset.Rows) {
	w.classes = slices.Grow(w.classes[:0], rows.Len())[:rows.Len()]
	w.net.ClassifyBatch(rows.Values, w.classes)
	text, faults, width, copies := w.text[:0], rows.Faults, w.net.NumInputs(), len(rows.Copies)/max(1, rows.Len())
	a := answer{numbers: make([]float64, w.net.NumNeurons())}
	for i, class := range w.classes {
		a.row, a.class, a.fault = rows.Values[i*width:][:width], class, nil
		if copies > 0 {
			a.copies = rows.Copies[i*copies:][:copies]
		}
		if len(faults) > 0 && faults[0].Row == i {
			a.fault, faults = faults[0].Err, faults[1:]
		}
		text = w.format.appendLine(text, &a)
	}
	w.text = text
}

func (w *lineWriter) Commit(rows *dataset.Rows) error {
	_, err := w.to.Write(w.text)
	for _, fault := range rows.Faults {
		if w.onFault != nil {
			w.onFault(fault.Err)
		}
	}
	return err
}
