package main

import (
	"fmt"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/predict"
)

type predictCommand struct {
	Net           string   `arg:"" help:"The .lnn file."`
	Data          string   `arg:"" help:"The rows to classify."`
	Scores        bool     `help:"Add each neuron's score."`
	Probabilities bool     `help:"Add each class's probability."`
	Memberships   bool     `help:"Add each class's membership, for a fuzzy net."`
	JSON          bool     `help:"Write one JSON object a line instead of CSV."`
	Copy          []string `placeholder:"COLUMN" help:"Columns to pass through to the output, such as an id."`
	readFlags
}

func (*predictCommand) Help() string {
	return `Streams CSV to standard output: a header, then one line for each row, in order. Columns are
matched to the net's inputs by name. A row that can get no answer is marked Invalid and its cell is
named; the others are finished, and the command then fails.

Examples:

	lsnnc predict iris.lnn flowers.csv --probabilities
	lsnnc predict loans.lnn applicants.parquet --copy id
	gzip -c flowers.csv | lsnnc predict iris.lnn - --json`
}

func (c *predictCommand) Run(con *console) error {
	net, err := con.loadRunnable(c.Net)
	if err != nil {
		return err
	}
	wanted := predict.Options{Scores: c.Scores, Probabilities: c.Probabilities, Memberships: c.Memberships, JSON: c.JSON}
	if err := wanted.Check(net); err != nil {
		return fmt.Errorf("%s: %w", inputName(c.Net), err)
	}
	options := c.options()
	options.Unlabelled, options.Copy = true, c.Copy
	return failIfInvalid(con.streamRows(c.Data, net, options, func(rows *dataset.Reader, onFault func(*dataset.Error)) error {
		return predict.Write(&con.stdout, net, rows, wanted, onFault)
	}))
}
