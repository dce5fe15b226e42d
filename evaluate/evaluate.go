// Package evaluate measures how well a net classifies labelled rows.
//
// [Stream] and [Table] give a net's [Report], and [CrossValidate] estimates how well training will
// do on rows that it has not seen. [Tune] moves a net's decision to an operating point, and
// [Importance] says which inputs it depends on.
package evaluate

import (
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// Stream measures a net on the rows of a file, on every core and in bounded memory. The reader must
// have been opened for the same net. A row with a fault counts as wrong, and goes to onFault, which
// may be nil.
func Stream(net *runtime.Net, rows *dataset.Reader, onFault func(*dataset.Error)) (*Report, error) {
	if err := rows.NeedLabels(); err != nil {
		return nil, err
	}
	blank, err := newAnswers(net)
	if err != nil {
		return nil, err
	}
	t := newTally(nil)
	t.switchTo(net.Definition())
	if err := rows.Each(func() dataset.Worker { return &worker{blank, t, onFault} }); err != nil {
		return nil, err
	}
	report := t.report()
	if report.Rows == 0 && t.weighted {
		return nil, &dataset.Error{File: rows.Summary().File, Message: "no labelled row has any weight, so there is nothing to evaluate"}
	}
	if report.Rows == 0 {
		return nil, &dataset.Error{File: rows.Summary().File, Message: "no row has a label, so there is nothing to evaluate"}
	}
	return report, nil
}

type worker struct {
	answers answers
	tally   *tally
	onFault func(*dataset.Error)
}

func (w *worker) Work(rows *dataset.Rows) { w.answers.compute(rows.Values) }

func (w *worker) Commit(rows *dataset.Rows) error {
	for r, label := range rows.Labels {
		answer := w.answers.at(r)
		if label == "" && answer.class == ir.Invalid {
			label = "?" // A row too broken to show its label still counts as wrong.
		}
		w.tally.add(label, weightOf(rows.Weights, r), answer)
	}
	if w.onFault != nil {
		for _, fault := range rows.Faults {
			w.onFault(fault.Err)
		}
	}
	return nil
}

func weightOf(weights []float64, row int) float64 {
	if weights == nil {
		return 1
	}
	return weights[row]
}

// Table measures a net on a labelled table that has its inputs, in its order and with its categories.
func Table(net *runtime.Net, table *dataset.Table) (*Report, error) {
	t := newTally(nil)
	if err := addTable(net, table, t); err != nil {
		return nil, err
	}
	return t.report(), nil
}

func addTable(net *runtime.Net, table *dataset.Table, tallies ...*tally) error {
	a, err := newAnswers(net)
	if err != nil {
		return err
	}
	for _, t := range tallies {
		t.switchTo(net.Definition())
	}
	const batch = 256
	for r, label := range table.Labels {
		if r%batch == 0 {
			a.compute(table.Values[r*net.NumInputs() : min(r+batch, table.Len())*net.NumInputs()])
		}
		for _, t := range tallies {
			t.add(table.Classes[label], weightOf(table.Weights, r), a.at(r%batch))
		}
	}
	return nil
}
