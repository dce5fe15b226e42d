package main

import (
	"cmp"
	"context"

	"github.com/lsnnc/lsnnc/evaluate"
)

type crossvalCommand struct {
	Data       string   `arg:"" help:"The labelled rows."`
	Folds      *int     `placeholder:"N" help:"Hold each row out in one of N splits; 5 by default."`
	TrainShare *float64 `placeholder:"P" help:"In place of folds, train on this share of the rows, such as 0.7, and hold out the rest."`
	Repeats    *int     `placeholder:"N" help:"Do it all N times, with a new shuffle each time."`
	Prune      bool     `help:"Prune each net on its training rows, as prune --data does, before it is measured."`
	JSON       bool     `help:"Print JSON."`
	trainFlags
}

func (*crossvalCommand) Help() string {
	return `Trains on part of the rows and measures on the rest, in stratified, seeded splits that keep
identical rows together. Reports the held-out rows of all splits as one, and the nets' sizes.

Examples:

	lsnnc crossval iris.csv
	lsnnc crossval iris.csv --method eliminate --train-share 0.5 --repeats 100`
}

func (c *crossvalCommand) Run(ctx context.Context, con *console) error {
	plan, err := c.plan()
	if err != nil {
		return err
	}
	job, err := c.prepare(ctx, con, c.Data, nil)
	if err != nil {
		return err
	}
	options := evaluate.Options{Plan: plan, Train: job.options, Prune: c.Prune}
	if c.Rules != "" {
		options.Amend = job.withRules
	}
	progress := newProgress("cross-validating")
	options.Train.Progress = progress.set
	report, err := evaluate.CrossValidate(ctx, job.table, options)
	progress.clear()
	if err != nil {
		return err
	}
	return con.printReport(report, c.JSON, "")
}

func (c *crossvalCommand) plan() (evaluate.Plan, error) {
	folds, foldsErr := nonZero("--folds", c.Folds)
	share, shareErr := nonZero("--train-share", c.TrainShare)
	repeats, repeatsErr := nonZero("--repeats", c.Repeats)
	plan := evaluate.Plan{Folds: folds, TrainShare: share, Repeats: repeats, Seed: c.Seed}
	return plan, cmp.Or(foldsErr, shareErr, repeatsErr, plan.Validate())
}
