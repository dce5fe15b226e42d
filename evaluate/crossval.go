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
	"github.com/lsnnc/lsnnc/ir/prune"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/lsnnc/lsnnc/train"
)

// Options say how [CrossValidate] splits and trains.
type Options struct {
	Plan  Plan
	Train train.Options // its Progress is told the share of all the splits' work

	// Amend, if set, changes each net once it is trained, as by adding rules.
	Amend func(*ir.Net) (*ir.Net, error)

	// Prune then deletes what the net does not need for its answers on the split's training rows.
	Prune bool
}

// A CrossReport pools the held-out rows of all splits, so its Rows counts a row once for each time
// that it was held out.
type CrossReport struct {
	Report
	Splits []SplitReport `json:"splits"`
}

// A SplitReport is one split's net, and how it did.
type SplitReport struct {
	TrainingRows int      `json:"training_rows"`
	HeldOutRows  int      `json:"held_out_rows"`
	Accuracy     float64  `json:"accuracy"`
	LogLoss      *float64 `json:"log_loss,omitempty"`
	Ranking
	ir.Size
	ClassDendrites map[string]int `json:"class_dendrites"`
	TableBytes     int            `json:"table_bytes"`
}

// CrossValidate trains a net on each split of a table, and measures it on the rows held out.
func CrossValidate(ctx context.Context, table *dataset.Table, options Options) (*CrossReport, error) {
	if err := train.Check(table, options.Train); err != nil {
		return nil, err
	}
	splits, err := options.Plan.Splits(table)
	if err != nil {
		return nil, err
	}
	report, total := &CrossReport{}, options.Plan.Len()
	if progress := options.Train.Progress; progress != nil {
		options.Train.Progress = func(done float64) { progress((float64(len(report.Splits)) + done) / float64(total)) }
	}
	// A net trained on the whole table answers all its rows, even those with more gaps than any in a split.
	options.Train.StandIns = options.Train.StandIns || slices.ContainsFunc(table.Values, math.IsNaN)

	var classes []string
	if options.Train.Positive == "" {
		classes = table.Classes // even one that a split's training rows lack
	}
	pooled := newTally(classes)
	for split := range splits {
		training := table.Select(split.Training)
		net, err := options.train(ctx, training)
		if err != nil {
			return nil, fmt.Errorf("split %d of %d%s: %w", len(report.Splits)+1, total, lacking(training), err)
		}
		own := newTally(classes)
		if err := addTable(net, table.Select(split.HeldOut), pooled, own); err != nil {
			return nil, err
		}
		report.Splits = append(report.Splits, reportSplit(net.Definition(), split, own.report()))
	}
	report.Report = *pooled.report()
	return report, nil
}

func (o Options) train(ctx context.Context, table *dataset.Table) (*runtime.Net, error) {
	result, err := train.Train(ctx, table, o.Train)
	if err != nil {
		return nil, err
	}
	net := result.Net
	if o.Amend != nil {
		if net, err = o.Amend(net); err != nil {
			return nil, err
		}
	}
	if o.Prune {
		pruned, err := prune.Run(net, prune.Options{Rows: table.Values})
		if err != nil {
			return nil, err
		}
		net = pruned.Net
	}
	return runtime.New(net)
}

func reportSplit(net *ir.Net, split Split, r *Report) SplitReport {
	dendrites := map[string]int{}
	for _, neuron := range net.Neurons {
		dendrites[neuron.Name] = len(neuron.Blocks)
	}
	return SplitReport{
		TrainingRows: len(split.Training), HeldOutRows: len(split.HeldOut),
		Accuracy: r.Accuracy, LogLoss: r.LogLoss, Ranking: r.Ranking,
		Size: net.Size(), ClassDendrites: dendrites, TableBytes: lower.TableBytes(net),
	}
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
	return ", whose training rows lack " + list(classes)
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
	further := grid{
		{"splits", fmt.Sprintf("%d (accuracy %s to %s)", len(r.Splits), percent(&worst), percent(&best))},
		size("dendrites", func(s SplitReport) int { return s.Dendrites }),
	}
	for _, class := range r.Classes {
		dendrites := func(s SplitReport) int { return s.ClassDendrites[class.Name] }
		if _, _, most := over(func(s SplitReport) float64 { return float64(dendrites(s)) }); most > 0 && len(r.Classes) <= maxMatrixClasses {
			further = append(further, size("  of "+shown(class.Name), dendrites))
		}
	}
	return r.text(append(further,
		size("synapses", func(s SplitReport) int { return s.Synapses }),
		size("table bytes", func(s SplitReport) int { return s.TableBytes }),
	))
}
