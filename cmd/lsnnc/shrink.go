package main

import (
	"context"
	"fmt"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

type shrinkCommand struct {
	Net          string `arg:"" help:"The .lnn file."`
	Data         string `required:"" placeholder:"DATA" help:"Rows like those that the net will see. Labels are optional."`
	MaxDendrites int    `required:"" placeholder:"N" help:"The most dendrites that the new net may have."`
	Output       string `short:"o" required:"" placeholder:"NET" help:"The .lnn file to write."`
	Seed         uint64 `placeholder:"N" help:"Seeds the random choices."`
	JSON         bool   `help:"Print JSON."`
	readFlags
}

func (*shrinkCommand) Help() string {
	return `Fits a small summing net to the probabilities of any net, and compares the two on rows that it
held out. The new net has the same inputs, classes and rules.

Example:

	lsnnc shrink imported.lnn --data orders.csv --max-dendrites 300 -o small.lnn`
}

func (c *shrinkCommand) Run(ctx context.Context, con *console) error {
	if err := con.checkOutput(c.Output, c.Data, c.Net); err != nil {
		return err
	}
	net, source, err := con.loadSource(c.Net)
	if err != nil {
		return err
	}
	rows, err := con.readSampleRows(c.Data, net, c.options())
	if err != nil {
		return err
	}
	progress := newProgress("shrinking")
	shrunk, err := train.Shrink(ctx, net, rows, train.ShrinkOptions{MaxDendrites: c.MaxDendrites, Seed: c.Seed, Progress: progress.set})
	progress.clear()
	if err != nil {
		return err
	}
	for _, note := range shrunk.Notes {
		con.notef("note: %s", note)
	}
	comparison, err := evaluate.Compare(net, shrunk.Net, rows, shrunk.HeldOut)
	if err != nil {
		return err
	}
	text := source
	if shrunk.Net != net {
		origin := fmt.Sprintf("Shrunk by lsnnc from %s, on %s.", plural.Count(net.Size().Dendrites, "dendrite"), plural.Count(rows.Len()-len(rows.Faults), "row"))
		if text, err = printWithRulesOf(&dsl.Text{Name: inputName(c.Net), Source: source}, shrunk.Net, origin); err != nil {
			return err
		}
	}
	if err := con.writeFile(ctx, c.Output, text); err != nil {
		return err
	}
	if comparison.Before.Accuracy != nil {
		con.notef("note: if the old net was trained on these rows, they flatter it most; eval measures both on others")
	}
	return con.printReport(comparison, c.JSON, c.Output)
}

// printWithRulesOf prints a net that has the rules of old. Those that a person wrote keep their words
// and their comments, some of which steer retraining.
func printWithRulesOf(old *dsl.Text, net *ir.Net, comment string) ([]byte, error) {
	rules, err := dsl.ReadRules(nil, old)
	if err != nil {
		return nil, err
	}
	return rules.Print(rules.Without(net), comment)
}
