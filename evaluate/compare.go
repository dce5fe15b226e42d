package evaluate

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// A Comparison sets a net beside the one that it replaces, on the same rows.
type Comparison struct {
	Rows      int     `json:"rows"`
	Agreement float64 `json:"agreement"` // the share of the rows that get the same answer from both
	Before    Side    `json:"before"`
	After     Side    `json:"after"`
}

// A Side is one net's part of a [Comparison]. A figure is nil if the rows or the net cannot give it.
type Side struct {
	Dendrites int      `json:"dendrites"`
	Accuracy  *float64 `json:"accuracy,omitempty"`
	AUC       *float64 `json:"auc,omitempty"`
	LogLoss   *float64 `json:"log_loss,omitempty"`
}

// Compare runs two nets with the same inputs on the chosen rows, which need no labels.
func Compare(before, after *ir.Net, rows *dataset.Rows, chosen []int) (*Comparison, error) {
	c := &Comparison{Rows: len(chosen)}
	old, err := c.Before.measure(before, rows, chosen)
	if err != nil {
		return nil, err
	}
	now, err := c.After.measure(after, rows, chosen)
	if err != nil {
		return nil, err
	}
	same := 0
	for i := range chosen {
		if old[i] == now[i] {
			same++
		}
	}
	c.Agreement = float64(same) / float64(max(len(chosen), 1))
	return c, nil
}

// measure returns the net's answer to each chosen row.
func (s *Side) measure(definition *ir.Net, rows *dataset.Rows, chosen []int) (labels []string, err error) {
	net, err := runtime.New(definition)
	if err != nil {
		return nil, err
	}
	a, err := newAnswers(net)
	if err != nil {
		return nil, err
	}
	t := newTally(nil)
	t.switchTo(definition)
	for _, r := range chosen {
		labels = append(labels, net.Label(net.Classify(rows.Row(r))))
		if rows.Labels != nil && rows.Labels[r] != "" {
			a.compute(rows.Row(r))
			t.add(rows.Labels[r], weightOf(rows.Weights, r), a.at(0))
		}
	}
	s.Dendrites = definition.Size().Dendrites
	if report := t.report(); report.Rows > 0 {
		s.Accuracy, s.AUC, s.LogLoss = &report.Accuracy, report.AUC, report.LogLoss
	}
	return labels, nil
}

func (c *Comparison) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "the nets agree on %.2f%% of %s held out\n", 100*c.Agreement, rows(c.Rows))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\tbefore\tafter\ndendrites\t%d\t%d\n", c.Before.Dendrites, c.After.Dendrites)
	line := func(name string, before, after *float64) {
		if before != nil && after != nil {
			fmt.Fprintf(table, "%s\t%.4f\t%.4f\n", name, *before, *after)
		}
	}
	line("accuracy", c.Before.Accuracy, c.After.Accuracy)
	line("AUC", c.Before.AUC, c.After.AUC)
	line("log-loss", c.Before.LogLoss, c.After.LogLoss)
	table.Flush()
	return text.String()
}
