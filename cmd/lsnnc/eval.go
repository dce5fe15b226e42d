package main

import (
	"bytes"
	"context"
	"fmt"
	"math"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/plot"
)

type evalCommand struct {
	Net  string `arg:"" help:"The .lnn file."`
	Data string `arg:"" help:"The labelled rows."`
	JSON bool   `help:"Write the report as JSON."`
	Plot string `placeholder:"FILE" help:"Draw the ROC, precision–recall and calibration curves in FILE.svg or FILE.png."`
	labelledFlags
}

// labelledFlags read rows whose labels are compared with a net's classes.
type labelledFlags struct {
	readFlags
	MergeCase bool   `group:"Reading data" help:"Match labels to the net's classes in any letter case."`
	Weights   string `group:"Reading data" placeholder:"COLUMN" help:"The column that says how much each row counts."`
}

func (f *labelledFlags) options() dataset.Options {
	options := f.readFlags.options()
	options.MergeCase, options.Weights = f.MergeCase, f.Weights
	return options
}

func (*evalCommand) Help() string {
	return `Reports accuracy, AUC, average precision, log-loss and calibration, each class's precision and
recall, the confusion matrix, and each rule's hits. A row that can get no answer counts as wrong, and
its cell is named.

Example:

	lsnnc eval iris.lnn held-out.csv --plot curves.svg`
}

func (c *evalCommand) Run(ctx context.Context, con *console) error {
	encode, err := pictureEncoder(c.Plot)
	if c.Plot != "" {
		if err != nil {
			return err
		}
		if err := con.checkOutput(c.Plot, c.Net, c.Data); err != nil {
			return err
		}
	}
	net, err := con.loadRunnable(c.Net)
	if err != nil {
		return err
	}
	var report *evaluate.Report
	_, err = con.streamRows(c.Data, net, c.options(), func(rows *dataset.Reader, onFault func(*dataset.Error)) (err error) {
		report, err = evaluate.Stream(net, rows, onFault)
		return err
	})
	if err != nil {
		return err
	}
	if err := con.printReport(report, c.JSON, c.Plot); err != nil || c.Plot == "" {
		return err
	}
	picture, err := plot.Curves(curvesOf(report))
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := encode(picture, &file); err != nil {
		return err
	}
	return con.writeFile(ctx, c.Plot, file.Bytes())
}

// printReport prints to standard error if the command's output file takes standard output.
func (c *console) printReport(report fmt.Stringer, asJSON bool, output string) error {
	switch {
	case c.streamAt(output) == &c.stdout:
		c.notef("%v", report)
	case asJSON:
		return c.printJSON(report)
	default:
		c.printf("%v", report)
	}
	return nil
}

func curvesOf(report *evaluate.Report) (curves []plot.ClassCurves) {
	for _, class := range report.Classes {
		if class.AUC == nil {
			continue
		}
		c := plot.ClassCurves{Name: class.Name, AUC: *class.AUC, Decision: [3]float64{2: math.NaN()}}
		if class.Precision != nil && class.FalsePositiveRate != nil {
			c.Decision = [3]float64{*class.FalsePositiveRate, *class.Recall, *class.Precision}
		}
		for _, p := range class.Curve {
			c.ROC = append(c.ROC, [2]float64{p.FalsePositiveRate, p.Recall})
			c.PrecisionRecall = append(c.PrecisionRecall, [2]float64{p.Recall, p.Precision})
		}
		for _, bin := range class.Calibration {
			c.Calibration = append(c.Calibration, [2]float64{bin.Probability, bin.Frequency})
		}
		curves = append(curves, c)
	}
	return curves
}
