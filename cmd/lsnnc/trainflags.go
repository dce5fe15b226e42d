package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

// trainFlags are shared by train and crossval.
type trainFlags struct {
	Method   train.Method `group:"Training" default:"fit" placeholder:"M" help:"fit (the default), metric, eliminate, hyperbox, merge, fuzzy or rotated."`
	Seed     uint64       `group:"Training" placeholder:"N" help:"Starts the random choices."`
	Reject   bool         `group:"Training" help:"Answer \"unknown\" for rows unlike the training data."`
	Rules    string       `group:"Training" placeholder:"FILE" help:"Copy this file's rule blocks into the net."`
	StandIns bool         `group:"Training" help:"Let every input be missing, not only those with gaps in the data."`

	MaxBytes    *int        `group:"For the default method" placeholder:"N" help:"A budget for all the net's tables."`
	ClassWeight classWeight `group:"For the default method" placeholder:"W" help:"Move the decision toward some classes: balanced, or CLASS=WEIGHT,..."`

	Positive string `group:"For the published methods" placeholder:"CLASS" help:"Train one neuron, for this class against the rest."`
	Alpha    alphas `group:"For the published methods" placeholder:"A" help:"The share of the gap to another class that a region takes: from 0 to below 0.5, and 0.49 by default. N=0.49,E=0.2 sets it for each kind of neuron, and CLASS:A for one class."`
	Fuzzy    bool   `group:"For the published methods" help:"Give the faces slopes, and the net memberships."`
	Metric   string `group:"For the published methods" placeholder:"dinf|d1" help:"How merged regions reach out from their cores: as boxes (the default) or as L1 polytopes."`
	Scale    bool   `group:"For the published methods" help:"Standardise the inputs inside the net."`

	tableFlags
}

// A trainingJob is what the flags ask for, with its files read.
type trainingJob struct {
	table   *dataset.Table
	options train.Options
	rules   *dsl.Rules
}

// prepare finds every mistake that it can before training starts, the cheapest first.
func (f *trainFlags) prepare(ctx context.Context, con *console, data string) (*trainingJob, error) {
	job := &trainingJob{options: train.Options{
		Method: f.Method, Seed: f.Seed, Reject: f.Reject, StandIns: f.StandIns,
		ClassWeight: train.ClassWeight(f.ClassWeight), Positive: f.Positive, AlphaFor: f.Alpha.list, Fuzzy: f.Fuzzy, Metric: f.Metric, Scale: f.Scale,
	}}
	var err error
	if job.options.MaxBytes, err = nonZero("--max-bytes", f.MaxBytes); err != nil {
		return nil, err
	}
	if err := job.options.Validate(); err != nil {
		return nil, err
	}
	if f.Rules != "" {
		given := dsl.Text{Name: inputName(f.Rules)}
		if given.Source, err = con.readFile(f.Rules); err != nil {
			return nil, err
		}
		if job.rules, err = dsl.ReadRules(&given, nil); err != nil {
			return nil, err
		}
	}
	if job.table, err = con.loadTable(data, f.options()); err != nil {
		return nil, err
	}
	return job, job.tryRules(ctx)
}

// nonZero refuses a 0 that the library would take to mean that the flag was not given.
func nonZero[T int | float64](name string, flag *T) (T, error) {
	switch {
	case flag == nil:
		return 0, nil
	case *flag == 0:
		return 0, fmt.Errorf("%s cannot be 0", name)
	}
	return *flag, nil
}

func (j *trainingJob) withRules(net *ir.Net) (*ir.Net, error) {
	text, err := j.rules.Print(net)
	if err != nil {
		return nil, err
	}
	return dsl.Parse("the trained net", text)
}

// train trains on the whole table. If the rules would take the net over --max-bytes, it sets their
// bytes aside and trains again.
func (j *trainingJob) train(ctx context.Context) (*train.Result, error) {
	options, budget := j.options, j.options.MaxBytes
	result, err := train.Train(ctx, j.table, options)
	for err == nil && budget > 0 && j.rules.Len() > 0 {
		whole, err := j.withRules(result.Net)
		if err != nil {
			return nil, err
		}
		size := lower.TableBytes(whole)
		if size <= budget {
			break
		}
		options.MaxBytes = max(1, budget-(size-lower.TableBytes(result.Net)))
		if result, err = train.Train(ctx, j.table, options); err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("--max-bytes %d is too little: with the rules, the net takes %d", budget, size))
		}
	}
	return result, err
}

// tryRules adds the rules to a net made from one row of each class. That takes no time, and has the
// same inputs and classes as the real net.
func (j *trainingJob) tryRules(ctx context.Context) error {
	if j.rules.Len() == 0 {
		return nil
	}
	rows := make([]int, len(j.table.Classes))
	for r, label := range j.table.Labels {
		rows[label] = r
	}
	trial, err := train.Train(ctx, j.table.Select(rows), train.Options{Method: train.Hyperbox, Reject: j.options.Reject, Positive: j.options.Positive})
	if err != nil {
		return nil // The whole table may do better, and if not, training will say why.
	}
	_, err = j.rules.Print(trial.Net)
	return err
}

type alphas struct{ list []train.Alpha }

func (a *alphas) UnmarshalText(text []byte) error {
	more, err := train.ParseAlphas(string(text))
	a.list = append(a.list, more...)
	return err
}

type classWeight train.ClassWeight

// UnmarshalText reads "balanced" or a list such as "fraud=10,ok=1". A label may hold = and commas.
func (w *classWeight) UnmarshalText(text []byte) error {
	if strings.EqualFold(string(text), "balanced") {
		w.Balanced = true
		return nil
	}
	if w.ByClass == nil {
		w.ByClass = map[string]float64{}
	}
	pending := ""
	for piece := range strings.SplitSeq(string(text), ",") {
		pending += piece
		at := strings.LastIndex(pending, "=")
		weight, err := strconv.ParseFloat(strings.TrimSpace(pending[at+1:]), 64)
		if at < 0 || err != nil {
			pending += ","
			continue
		}
		class := strings.TrimSpace(pending[:at])
		if _, twice := w.ByClass[class]; twice {
			return fmt.Errorf("%q has two weights", class)
		}
		w.ByClass[class], pending = weight, ""
	}
	if pending != "" {
		return fmt.Errorf("expected balanced, or weights such as fraud=10,ok=1, not %q", text)
	}
	return nil
}
