package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/runtime"
)

type tuneCommand struct {
	Net               string   `arg:"" help:"The .lnn file."`
	Data              string   `arg:"" help:"Labelled rows that the net was not trained on."`
	Class             string   `required:"" placeholder:"C" help:"The class whose decision moves."`
	Output            string   `short:"o" required:"" placeholder:"NET" help:"The .lnn file to write. Name the same net to tune it in place."`
	Precision         *float64 `placeholder:"P" help:"At least this precision, such as 0.9, with the most recall."`
	Recall            *float64 `placeholder:"R" help:"At least this recall, with the most precision."`
	FalsePositiveRate *float64 `placeholder:"F" help:"At most this share of the other rows gets the class, with the most recall."`
	JSON              bool     `help:"Print JSON."`
	labelledFlags
}

func (*tuneCommand) Help() string {
	return `Moves the point at which a class becomes the answer, and prints the trade-off with its
uncertainty. The probabilities do not change. It fails if no point meets the target.

Example:

	lsnnc tune fraud.lnn held-out.csv --class fraud --precision 0.9 -o strict.lnn`
}

const tunedBy = "Tuned by lsnnc"

var (
	versionLine  = regexp.MustCompile(`(?m)^lnn 1.*\n`)
	tunedComment = regexp.MustCompile(`(?m)^# ` + tunedBy + `.*?, so that (.*)\.`)
)

func (c *tuneCommand) Run(ctx context.Context, con *console) error {
	target := evaluate.Target{Class: c.Class, Precision: c.Precision, Recall: c.Recall, FalsePositiveRate: c.FalsePositiveRate}
	if err := target.Validate(); err != nil {
		return err
	}
	if err := con.checkOutput(c.Output, c.Data); err != nil {
		return err
	}
	definition, source, err := con.loadSource(c.Net)
	if err != nil {
		return err
	}
	net, err := runtime.New(definition)
	if err != nil {
		return err
	}
	rows, err := con.readAllRows(c.Data, definition, c.options())
	if err != nil {
		return err
	}
	if rows.Labels == nil {
		return fmt.Errorf("%s has no column that was found to be the label; name it with --label", inputName(c.Data))
	}
	if len(rows.Faults) > 0 {
		con.notef("%v\nnote: %s can get no answer, wherever the decision is", rows.Faults[0].Err, plural.Count(len(rows.Faults), "row"))
	}
	tuning, err := evaluate.Tune(net, rows, target)
	if err != nil {
		return err
	}
	text, err := dsl.Rewrite(inputName(c.Net), source, tuning.Net, tunedBy)
	if err != nil {
		return err
	}
	comment := fmt.Sprintf("\n# %s on %s, so that %q has %v.\n", tunedBy, plural.Count(tuning.Rows, "row"), c.Class, target)
	if line := versionLine.FindIndex(text); line != nil {
		text = slices.Insert(text, line[1], []byte(comment)...)
	}
	if err := con.writeFile(ctx, c.Output, text); err != nil {
		return err
	}
	if definition.OtherwiseClass() == len(definition.Neurons) && len(definition.Neurons) > 1 && tuning.Shift != 0 {
		con.notef("note: scores rose, so rows must lie further from the data to be answered %q", *definition.Otherwise)
	}
	return con.printReport(tuning, c.JSON, c.Output)
}
