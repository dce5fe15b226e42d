package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/plural"
)

type trainCommand struct {
	Data   string `arg:"" help:"The labelled rows: CSV and its relatives, or ARFF."`
	Output string `short:"o" required:"" placeholder:"NET" help:"The .lnn file to write."`
	trainFlags
}

func (*trainCommand) Help() string {
	return `Works out how the file is laid out and which column is the label, and says what it took.
The same data, flags and seed give the same net.

Examples:

	lsnnc train iris.csv -o iris.lnn
	lsnnc train orders.csv -o fraud.lnn --label is_fraud --class-weight balanced
	lsnnc train parity.csv -o parity.lnn --method eliminate --positive odd --alpha 0`
}

func (c *trainCommand) Run(ctx context.Context, con *console) error {
	if err := con.checkOutput(c.Output, c.Data, c.Rules); err != nil {
		return err
	}
	job, err := c.prepare(ctx, con, c.Data)
	if err != nil {
		return err
	}
	progress := newProgress("training")
	job.options.Progress = progress.set
	result, err := job.train(ctx)
	progress.clear()
	if err != nil {
		return err
	}
	for _, note := range result.Notes {
		con.notef("note: %s", note)
	}
	origin := fmt.Sprintf("Trained by lsnnc on %s, with the method %s.", plural.Count(job.table.Len(), "row"), c.Method)
	text, err := job.rules.Print(result.Net, slices.Concat([]string{origin}, result.Notes, dsl.Legend(result.Net))...)
	if err != nil {
		return err
	}
	if err := con.writeFile(ctx, c.Output, text); err != nil {
		return err
	}
	size := result.Net.Size()
	con.notef("trained %s with %s and %s", plural.Count(size.Neurons, "neuron"), plural.Count(size.Dendrites, "dendrite"), plural.Count(size.Synapses, "synapse"))
	return nil
}
