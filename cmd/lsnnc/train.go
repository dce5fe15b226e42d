package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/train"
)

type trainCommand struct {
	Data   string `arg:"" help:"The labelled rows."`
	Output string `short:"o" required:"" placeholder:"NET" help:"The .lnn file to write. A net that is there keeps its interface and its rules."`
	Like   string `xor:"old" placeholder:"NET" help:"Keep the interface and the rules of this net instead."`
	Fresh  bool   `xor:"old" help:"Keep nothing of a net that is there."`
	trainFlags
}

func (*trainCommand) Help() string {
	return `Works out how the file is laid out, says what it took, and says how good the net is on rows
that were held out. The same data, flags and seed give the same net.

Examples:

	lsnnc train iris.csv -o iris.lnn
	lsnnc train orders.csv -o fraud.lnn --label is_fraud --class-weight balanced
	lsnnc train loans.csv -o scorecard.lnn --max-dendrites 30 --monotone approve:+income
	lsnnc train parity.csv -o parity.lnn --method eliminate --positive odd --alpha 0`
}

func (c *trainCommand) Run(ctx context.Context, con *console, parsed *kong.Context) error {
	if err := con.checkOutput(c.Output, c.Data, c.Rules); err != nil {
		return err
	}
	old, err := c.readOldNet(con)
	if err != nil {
		return err
	}
	job, err := c.prepare(ctx, con, c.Data, old)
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
	net := result.Net
	net.Provenance.Flags = typedFlags(parsed, "output", "like", "fresh")
	origin := fmt.Sprintf("Trained by lsnnc on %s, with %s.", plural.Count(job.table.Len(), "row"), methodsText(result.Methods))
	text, err := job.rules.Print(net, slices.Concat([]string{origin}, result.Notes, dsl.Legend(net))...)
	if err != nil {
		return err
	}
	if err := con.writeFile(ctx, c.Output, text); err != nil {
		return err
	}
	if c.Method == train.Fit {
		con.notef("fit took %s", methodsText(result.Methods))
	}
	size := net.Size()
	con.notef("trained %s with %s and %s", plural.Count(size.Neurons, "neuron"), plural.Count(size.Dendrites, "dendrite"), plural.Count(size.Synapses, "synapse"))
	if result.HeldOut != nil {
		con.notef("%s", estimateText(result.HeldOut))
	}
	if job.options.Like != nil {
		if err := old.reportChanges(con, job, net); err != nil {
			return err
		}
	}
	for _, warning := range result.Warnings {
		con.notef("warning: %s", warning)
	}
	return nil
}

func methodsText(methods []train.Method) string {
	if len(methods) == 1 {
		return "the method " + string(methods[0])
	}
	return fmt.Sprintf("a mix of the methods %s and %s", methods[0], methods[1])
}

func estimateText(e *train.Estimate) string {
	line := func(f train.Figures) string {
		figures := []string{fmt.Sprintf("accuracy %.2f%%", 100*f.Accuracy), fmt.Sprintf("AUC %.4f", f.AUC), fmt.Sprintf("log-loss %.4f", f.LogLoss)}
		if math.IsNaN(f.AUC) {
			figures = slices.Delete(figures, 1, 2)
		}
		return strings.Join(figures, ", ")
	}
	return fmt.Sprintf("on %s: %s\nthe commonest class alone: %s", plural.Count(e.Rows, "held-out row"), line(e.Net), line(e.Baseline))
}
