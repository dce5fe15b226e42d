package predict

import (
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/runtime"
)

// Evaluate counts the net's answers against the file's labels. A row with a fault counts as wrong.
// The reader must have been opened for the same net. onFault may be nil.
func Evaluate(net *runtime.Net, rows *dataset.Reader, onFault func(*dataset.Error)) (*evaluate.Report, error) {
	if err := rows.NeedLabels(); err != nil {
		return nil, err
	}
	confusion := evaluate.NewConfusion(net.Definition())
	err := rows.Each(func() dataset.Worker {
		return &counter{classifier: classifier{net: net, onFault: onFault}, confusion: confusion}
	})
	if err != nil {
		return nil, err
	}
	report := confusion.Report()
	if report.Rows == 0 {
		return nil, &dataset.Error{File: rows.Summary().File, Message: "no row has a label, so there is nothing to evaluate"}
	}
	return report, nil
}

type counter struct {
	classifier
	confusion     *evaluate.Confusion
	probabilities []float64 // of the current batch, row after row; empty if the net has none
}

func (c *counter) Work(rows *dataset.Rows) {
	c.classify(rows)
	if n := c.net.NumNeurons(); c.net.HasProbabilities() {
		c.probabilities = slices.Grow(c.probabilities[:0], n*rows.Len())[:n*rows.Len()]
		for i := range rows.Len() {
			c.net.Probabilities(rows.Row(i), c.probabilities[i*n:][:n])
		}
	}
}

func (c *counter) Commit(rows *dataset.Rows) error {
	n := c.net.NumNeurons()
	for i, class := range c.classes {
		label := rows.Labels[i]
		if label == "" && class == runtime.Invalid {
			label = "?" // A row too broken to show its label still counts as wrong.
		}
		if c.confusion.Add(label, class); len(c.probabilities) > 0 {
			c.confusion.AddProbabilities(label, c.probabilities[i*n:][:n])
		}
	}
	c.reportFaults(rows)
	return nil
}
