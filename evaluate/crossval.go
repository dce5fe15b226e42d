package evaluate

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/lsnnc/lsnnc/train"
)

// Options say how [CrossValidate] splits and trains.
type Options struct {
	Plan  Plan
	Train train.Options // its Progress is told the share of all the splits' work

	// Amend, if set, changes each net before it is measured: to add rules, or to prune it.
	Amend func(*ir.Net) (*ir.Net, error)
}

// A CrossReport pools the held-out rows of all splits, so its Rows counts a row once for each time
// that it was held out.
type CrossReport struct {
	Report
	Splits []SplitReport `json:"splits"`
}

// A SplitReport is one split's net, and how it did.
type SplitReport struct {
	TrainingRows int     `json:"training_rows"`
	HeldOutRows  int     `json:"held_out_rows"`
	Accuracy     float64 `json:"accuracy"`
	ir.Size
	TableBytes int `json:"table_bytes"`
}

// CrossValidate trains a net on each split of a table, and measures it on the rows held out.
func CrossValidate(ctx context.Context, table *dataset.Table, options Options) (*CrossReport, error) {
	splits, err := options.Plan.Splits(table)
	if err != nil {
		return nil, err
	}
	report, total := &CrossReport{}, options.Plan.Len()
	if progress := options.Train.Progress; progress != nil {
		options.Train.Progress = func(done float64) { progress((float64(len(report.Splits)) + done) / float64(total)) }
	}
	// A net trained on the whole table takes its gaps, even those that a split's training rows lack.
	options.Train.StandIns = options.Train.StandIns || slices.ContainsFunc(table.Values, math.IsNaN)

	pooled := NewConfusion(&ir.Net{})
	if options.Train.Positive == "" {
		for _, class := range table.Classes {
			pooled.place(class) // even one that a split's training rows lack
		}
	}
	for split := range splits {
		training := table.Select(split.Training)
		net, err := options.train(ctx, training)
		if err != nil {
			return nil, fmt.Errorf("split %d of %d%s: %w", len(report.Splits)+1, total, lacking(training), err)
		}
		before := pooled.correct()
		pooled.addRows(net, table.Select(split.HeldOut))
		report.Splits = append(report.Splits, SplitReport{
			TrainingRows: len(split.Training),
			HeldOutRows:  len(split.HeldOut),
			Accuracy:     *share(pooled.correct()-before, len(split.HeldOut)),
			Size:         net.Definition().Size(),
			TableBytes:   lower.TableBytes(net.Definition()),
		})
	}
	report.Report = *pooled.Report()
	return report, nil
}

func (o Options) train(ctx context.Context, table *dataset.Table) (*runtime.Net, error) {
	result, err := train.Train(ctx, table, o.Train)
	if err == nil && o.Amend != nil {
		result.Net, err = o.Amend(result.Net)
	}
	if err != nil {
		return nil, err
	}
	return runtime.New(result.Net)
}

// lacking names the classes that are left without training rows, which may be why training failed.
func lacking(training *dataset.Table) string {
	var classes []string
	for c, class := range training.Classes {
		if !slices.Contains(training.Labels, int32(c)) {
			classes = append(classes, class)
		}
	}
	if classes == nil {
		return ""
	}
	return ", which holds out the only row of " + list(classes)
}

// addRows counts a net's answers for a table with the same inputs.
func (c *Confusion) addRows(net *runtime.Net, table *dataset.Table) {
	c.switchTo(net.Definition())
	answers := make([]int, table.Len())
	net.ClassifyBatch(table.Values, answers)
	probabilities := make([]float64, len(net.Definition().Neurons))
	for r, answer := range answers {
		label := table.Classes[table.Labels[r]]
		c.Add(label, answer)
		if net.Definition().Softmax != nil {
			net.Probabilities(table.Row(r), probabilities)
			c.AddProbabilities(label, probabilities)
		}
	}
}

func (c *Confusion) correct() (rows int) {
	for i := range int32(len(c.names)) {
		rows += c.counts[cell{i, i}]
	}
	return rows
}

// String lays the report out for a terminal, with a final line end.
func (r *CrossReport) String() string {
	over := func(figure func(SplitReport) float64) (mean, least, most float64) {
		values := make([]float64, len(r.Splits))
		for i, split := range r.Splits {
			values[i] = figure(split)
		}
		return stat.Mean(values, nil), slices.Min(values), slices.Max(values)
	}
	size := func(name string, count func(SplitReport) int) []string {
		mean, least, most := over(func(s SplitReport) float64 { return float64(count(s)) })
		if least == most {
			return []string{name, strconv.Itoa(int(most))}
		}
		return []string{name, fmt.Sprintf("%.1f (%.0f to %.0f)", mean, least, most)}
	}
	_, worst, best := over(func(s SplitReport) float64 { return s.Accuracy })
	return r.text(grid{
		{"splits", fmt.Sprintf("%d (accuracy %s to %s)", len(r.Splits), percent(&worst), percent(&best))},
		size("dendrites", func(s SplitReport) int { return s.Dendrites }),
		size("synapses", func(s SplitReport) int { return s.Synapses }),
		size("table bytes", func(s SplitReport) int { return s.TableBytes }),
	})
}
