package main

import (
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/predict"
)

type evalCommand struct {
	Net  string `arg:"" help:"The .lnn file."`
	Data string `arg:"" help:"The labelled rows."`
	JSON bool   `help:"Write the report as JSON."`
	readFlags
	MergeCase bool `group:"Reading data" help:"Match labels to the net's classes in any letter case."`
}

func (*evalCommand) Help() string {
	return `Reports accuracy, balanced accuracy, each class's precision and recall, and the confusion matrix.
A row that can get no answer counts as wrong, and its cell is named.

Example:

	lsnnc eval iris.lnn held-out.csv`
}

func (c *evalCommand) Run(con *console) error {
	net, err := con.loadRunnable(c.Net)
	if err != nil {
		return err
	}
	options := c.options()
	options.MergeCase = c.MergeCase
	var report *evaluate.Report
	_, err = con.streamRows(c.Data, net, options, func(rows *dataset.Reader, onFault func(*dataset.Error)) (err error) {
		report, err = predict.Evaluate(net, rows, onFault)
		return err
	})
	switch {
	case err != nil:
		return err
	case c.JSON:
		return con.printJSON(report)
	}
	con.printf("%v", report)
	return nil
}
