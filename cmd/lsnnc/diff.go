package main

import (
	"bytes"
	"context"
	"errors"
	"math"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/diff"
	"github.com/lsnnc/lsnnc/ir/verify"
	"github.com/lsnnc/lsnnc/runtime"
)

type diffCommand struct {
	Old  string `arg:"" help:"The .lnn file before."`
	New  string `arg:"" help:"The .lnn file after."`
	Data string `placeholder:"DATA" help:"Count the answers that changed on these rows, rather than compare all rows."`
	JSON bool   `name:"json" help:"Print one JSON object, with every change."`
	Top  uint   `default:"10" placeholder:"N" help:"How many changes to show for each neuron (default: ${default})."`
	proofFlags
	readFlags
}

func (*diffCommand) Help() string {
	return `Says what changed in the interface, the rules and the dendrites. With --data it then counts the answers
that changed. Without, it proves that the nets answer every row alike (exit status 0), gives a row on
which they differ (1), or runs out of time (3).

Examples:

	lsnnc diff old.lnn new.lnn --data loans.csv
	lsnnc diff iris.lnn pruned.lnn`
}

func (c *diffCommand) Validate() error {
	if c.Data != "" && len(c.Given) > 0 {
		return errors.New("--given limits a proof, and --data takes the place of one")
	}
	return nil
}

// A diffReport has either the answers on some rows, or a verdict on all.
type diffReport struct {
	Interface []string      `json:"interface"`
	Parts     []diff.Change `json:"parts"`

	*diff.Answers
	Verdict  string        `json:"verdict,omitempty"`
	Examples []diffExample `json:"examples"`

	scope string // of the verdict
}

// A diffExample is a row on which the nets differ.
type diffExample struct {
	Line int                    `json:"line,omitempty"`
	Old  *string                `json:"old"`
	New  *string                `json:"new"`
	Row  map[string]*inputValue `json:"row"` // nil for a gap

	inputs []ir.Input
	values []float64
}

func newDiffExample(line int, old, new *string, inputs []ir.Input, values []float64) diffExample {
	row := map[string]*inputValue{}
	for i, x := range values {
		if row[inputs[i].Name] = nil; math.Abs(x) <= math.MaxFloat64 {
			row[inputs[i].Name] = &inputValue{&inputs[i], x}
		}
	}
	return diffExample{line, old, new, row, inputs, values}
}

func (c *diffCommand) Run(ctx context.Context, con *console) error { return exitWith(c.run(ctx, con)) }

func (c *diffCommand) run(ctx context.Context, con *console) (verify.Verdict, error) {
	old, err := con.loadNet(c.Old)
	if err != nil {
		return 0, err
	}
	new, err := con.loadNet(c.New)
	if err != nil {
		return 0, err
	}
	report := &diffReport{
		Interface: append([]string{}, diff.Interface(old, new)...),
		Parts:     append([]diff.Change{}, diff.Parts(old, new)...),
		Examples:  []diffExample{},
	}
	if !c.JSON {
		report.printChanges(con, int(min(c.Top, math.MaxInt32)))
	}
	verdict := verify.Proved
	if c.Data != "" {
		err = c.compareOnRows(con, old, new, report)
	} else {
		verdict, err = c.compareAllRows(ctx, con, old, new, report)
	}
	switch {
	case err != nil:
		return 0, err
	case c.JSON:
		return verdict, con.printJSON(report)
	}
	report.printAnswers(con, verdict)
	return verdict, nil
}

func (c *diffCommand) compareAllRows(ctx context.Context, con *console, old, new *ir.Net, report *diffReport) (verify.Verdict, error) {
	given, scope, err := c.premise(old)
	if err != nil {
		return 0, err
	}
	report.scope = scope
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	result, err := verify.Equivalent(ctx, old, new, given)
	if result.Vacuous {
		con.notef(vacuousWarning)
	}
	report.Verdict = [...]string{verify.Undecided: "undecided", verify.Proved: "alike", verify.Refuted: "different"}[result.Verdict]
	if result.Verdict == verify.Refuted {
		var answers [2]*string
		for k, net := range []*ir.Net{old, new} {
			if class := result.Answers[k]; class != ir.Invalid {
				answers[k] = &net.Classes()[class]
			}
		}
		report.Examples = append(report.Examples, newDiffExample(0, answers[0], answers[1], result.Inputs, result.Row))
	}
	return result.Verdict, err
}

func (c *diffCommand) compareOnRows(con *console, old, new *ir.Net, report *diffReport) error {
	open, err := c.reopener(con)
	if err != nil {
		return err
	}
	var nets [2]*runtime.Net
	var rows [2]*dataset.Reader
	for k, net := range []*ir.Net{old, new} {
		if nets[k], err = runtime.New(net); err != nil {
			return err
		}
		if rows[k], err = open(net); err != nil {
			return err
		}
		defer rows[k].Close()
	}
	if report.Answers, err = diff.OnRows(nets[0], nets[1], rows[0], rows[1]); err != nil {
		return err
	}
	con.notef("%v", rows[1].Summary())
	for _, t := range report.Transitions {
		for _, e := range t.Examples {
			report.Examples = append(report.Examples, newDiffExample(e.Line, t.From, t.To, e.Inputs, e.Values))
		}
	}
	return nil
}

// reopener returns a function that opens the data for a net, and may be called again. A pipe is held in memory.
func (c *diffCommand) reopener(con *console) (func(*ir.Net) (*dataset.Reader, error), error) {
	if info, err := statInput(c.Data); err == nil && info.Mode().IsRegular() && c.Data != standardStream {
		return func(net *ir.Net) (*dataset.Reader, error) { return con.openRows(c.Data, net, c.options()) }, nil
	}
	text, err := con.readUpTo(c.Data, dsl.MaxFileSize, "a table that diff reads from a pipe")
	return func(net *ir.Net) (*dataset.Reader, error) {
		return dataset.NewReader(inputName(c.Data), bytes.NewReader(text), net, c.options())
	}, err
}
