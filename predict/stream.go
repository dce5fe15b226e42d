package predict

import (
	"io"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/runtime"
)

// A classifier is the part that all workers share.
type classifier struct {
	net     *runtime.Net
	onFault func(*dataset.Error)
	classes []int // of the current batch
}

func (c *classifier) classify(rows *dataset.Rows) {
	c.classes = slices.Grow(c.classes[:0], rows.Len())[:rows.Len()]
	c.net.ClassifyBatch(rows.Values, c.classes)
}

func (c *classifier) reportFaults(rows *dataset.Rows) {
	if c.onFault == nil {
		return
	}
	for _, fault := range rows.Faults {
		c.onFault(fault.Err)
	}
}

// An answer is what a format has to write for one row.
type answer struct {
	row     []float64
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
		return &lineWriter{classifier: classifier{net: net, onFault: onFault}, to: w, format: f}
	})
}

type lineWriter struct {
	classifier
	to     io.Writer
	format format
	text   []byte
}

func (w *lineWriter) Work(rows *dataset.Rows) {
	w.classify(rows)
	text, faults, width := w.text[:0], rows.Faults, w.net.NumInputs()
	a := answer{numbers: make([]float64, w.net.NumNeurons())}
	for i, class := range w.classes {
		a.row, a.class, a.fault = rows.Values[i*width:][:width], class, nil
		if len(faults) > 0 && faults[0].Row == i {
			a.fault, faults = faults[0].Err, faults[1:]
		}
		text = w.format.appendLine(text, &a)
	}
	w.text = text
}

func (w *lineWriter) Commit(rows *dataset.Rows) error {
	_, err := w.to.Write(w.text)
	w.reportFaults(rows)
	return err
}
