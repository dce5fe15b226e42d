package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

// A trainingJob is what the flags ask for, with its files read.
type trainingJob struct {
	table   *dataset.Table
	summary *dataset.Summary
	options train.Options
	rules   *dsl.Rules
	notes   []string
}

// prepare finds every mistake that it can before training starts, the cheapest first. If old is not
// nil, the job keeps its interface and its rules, unless it turns out to be of an unrelated table.
func (f *trainFlags) prepare(ctx context.Context, con *console, data string, old *oldNet) (*trainingJob, error) {
	options, err := f.trainOptions()
	if err != nil {
		return nil, err
	}
	var given *dsl.Text
	if f.Rules != "" {
		given = &dsl.Text{Name: inputName(f.Rules)}
		if given.Source, err = con.readFile(f.Rules); err != nil {
			return nil, err
		}
	}
	if err := con.claim(data); err != nil {
		return nil, err
	}
	// The heap is a few large arrays without pointers, so collecting often costs little.
	debug.SetGCPercent(25)
	load := func(old *oldNet) (*trainingJob, error) { return f.load(data, options, given, old) }
	job, err := old.loadJob(con, data, load)
	if err != nil {
		return nil, err
	}
	con.notef("%v", job.summary)
	for _, note := range job.notes {
		con.notef("note: %s", note)
	}
	if err := train.Check(job.table, job.options); err != nil {
		return nil, old.explain(err)
	}
	return job, job.tryRules(ctx)
}

// load reads the rules and the table. A column that the rules or the old net need stays an input even
// if it is to be ignored: then no neuron reads it.
func (f *trainFlags) load(data string, options train.Options, given *dsl.Text, old *oldNet) (_ *trainingJob, err error) {
	job, reading := &trainingJob{options: options}, f.options()
	var previous *dsl.Text
	var needed []string
	if old != nil {
		previous, reading.Like, job.options.Like = &old.text, old.net, old.net
		needed = ir.InputNames(old.net.Inputs)
	}
	if job.rules, err = dsl.ReadRules(given, previous); err != nil {
		return nil, err
	}
	needed, reading.Ignore = append(needed, job.rules.Reads()...), nil
	for _, column := range f.Ignore {
		name := spelledAs(needed, column)
		switch {
		case !slices.Contains(needed, name):
			reading.Ignore = append(reading.Ignore, column)
			continue
		case old == nil || !slices.Contains(ir.InputNames(old.net.Inputs), name):
			reading.Use = append(slices.Clip(reading.Use), column)
		}
		job.options.Unread = append(job.options.Unread, name)
	}
	if job.table, job.summary, err = dataset.Load(data, reading); err != nil {
		return nil, err
	}
	job.respell()
	job.listRulesCategories()
	job.keepStandIns()
	return job, nil
}

// spelledAs returns the one of the names that a person means by typing name, or else name.
func spelledAs(names []string, name string) string {
	name = strings.TrimSpace(name)
	if i := slices.IndexFunc(names, func(s string) bool { return strings.EqualFold(s, name) }); i >= 0 && !slices.Contains(names, name) {
		return names[i]
	}
	return name
}

// respell lets the flags that name inputs do so in any letter case, as those that name columns may.
func (j *trainingJob) respell() {
	names, o := ir.InputNames(j.table.Inputs), &j.options
	o.Require, o.Monotone = slices.Clone(o.Require), slices.Clone(o.Monotone)
	for i := range o.Require {
		o.Require[i] = spelledAs(names, o.Require[i])
	}
	for i := range o.Monotone {
		o.Monotone[i].Input = spelledAs(names, o.Monotone[i].Input)
	}
}

// listRulesCategories lists the categories that rules name and the table has too few rows of, such as
// a country that is never served. One that a cell would be read as something else is left to be an error.
func (j *trainingJob) listRulesCategories() {
	for i := range j.table.Inputs {
		in := &j.table.Inputs[i]
		var added []string
		listed := cell.NewCategories(in.Categories, j.table.Layout.Missing)
		for _, category := range j.rules.NewCategories(*in) {
			if listed.Code(category) == 0 {
				in.Categories, added = append(slices.Clip(in.Categories), category), append(added, strconv.Quote(category))
			}
		}
		if added != nil {
			j.notes = append(j.notes, fmt.Sprintf("the rules add to %q what the table has few rows of or none: %s", in.Name, strings.Join(added, ", ")))
		}
	}
}

// keepStandIns gives the inputs that rules read the stand-ins that those rules were written for.
func (j *trainingJob) keepStandIns() {
	reads := j.rules.Reads()
	for i := range j.table.Inputs {
		in := &j.table.Inputs[i]
		was, known := j.rules.Declared(in.Name)
		switch {
		case !known || was.StandIn == nil || !slices.Contains(reads, in.Name) || was.Categorical() != in.Categorical():
		case in.Categorical():
			in.StandIn = new(float64(1 + slices.Index(in.Categories, was.Category(int(*was.StandIn)))))
		default:
			in.StandIn = was.StandIn
		}
	}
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
	trial, err := train.Train(ctx, j.table.Select(rows), train.Options{
		Method: train.Hyperbox, Reject: j.options.Reject, Positive: j.options.Positive, Like: j.options.Like, Unread: j.options.Unread,
	})
	if err != nil {
		return nil // The whole table may do better, and if not, training will say why.
	}
	_, err = j.rules.Print(trial.Net)
	return err
}
