package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/importer"
	"github.com/lsnnc/lsnnc/internal/outfile"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

type importCommand struct {
	Model      string   `arg:"" help:"A classifier in LightGBM's text format, or in XGBoost's JSON or UBJSON."`
	Output     string   `short:"o" placeholder:"NET" help:"The .lnn file to write."`
	Classes    []string `placeholder:"NAME" help:"Names for the classes 0, 1, …, in the order of predict_proba."`
	Inputs     []string `placeholder:"NAME" help:"Names for the inputs, in place of the model's."`
	Categories string   `placeholder:"FILE" help:"A JSON object with the categories of each pandas column, where the model lacks them."`
	Check      string   `placeholder:"DATA" help:"Rows on which to compare the net with --expect."`
	Expect     string   `placeholder:"FILE" help:"The library's predict_proba for those rows, as CSV."`
	readFlags
}

func (*importCommand) Help() string {
	return `Writes a net whose probabilities are within 0.00001 of the library's on every row.
For a model that was trained with XGBoost's missing=-999, say --missing=-999.

Examples:

	lsnnc import model.txt -o churn.lnn --classes stays,leaves
	lsnnc import model.json -o churn.lnn --check rows.csv --expect probabilities.csv`
}

func (c *importCommand) Run(ctx context.Context, con *console) error {
	switch {
	case (c.Check == "") != (c.Expect == ""):
		return errors.New("--check and --expect go together: the rows, and the library's probabilities for them")
	case c.Output == "" && c.Check == "":
		return errors.New("name the net to write with -o")
	case c.Output != "":
		if err := con.checkOutput(c.Output, c.Model, c.Categories, c.Check, c.Expect); err != nil {
			return err
		}
		if err := c.refuseLosingRules(con); err != nil {
			return err
		}
	}
	model, err := con.readUpTo(c.Model, importer.MaxFileSize, "a model")
	if err != nil {
		return err
	}
	options := importer.Options{Classes: c.Classes, Inputs: c.Inputs, Sentinels: c.sentinels()}
	if options.Categories, err = c.readCategories(con); err != nil {
		return err
	}
	result, err := importer.Import(model, options)
	if err != nil {
		return fmt.Errorf("%s: %w", inputName(c.Model), err)
	}
	for _, note := range result.Notes {
		con.notef("note: %s", note)
	}
	if c.Check != "" {
		if err := c.compare(con, result); err != nil {
			return err
		}
	}
	if c.Output == "" {
		return nil
	}
	origin := fmt.Sprintf("%s of %s", plural.Count(result.Trees, "tree"), result.Library)
	text := dsl.Print(result.Net, append([]string{"Imported by lsnnc from " + origin + "."}, result.Notes...)...)
	if len(text) > dsl.MaxFileSize {
		return fmt.Errorf("the net would be over %d MiB, the limit for a net", dsl.MaxFileSize>>20)
	}
	if err := con.writeFile(ctx, c.Output, text); err != nil {
		return err
	}
	con.notef("imported %s as %s", origin, plural.Count(result.Net.Size().Dendrites, "dendrite"))
	return nil
}

func (c *importCommand) refuseLosingRules(con *console) error {
	if !isRegular(c.Output) || con.streamAt(c.Output) != nil || outfile.IsStream(c.Output) {
		return nil
	}
	old, err := readOldNet(con, c.Output, false)
	if err != nil {
		return fmt.Errorf("%w\n%s cannot be read, and may have hand-written rules; delete it, or write to another file", err, c.Output)
	}
	if old != nil && old.binding {
		return fmt.Errorf("%s has hand-written rules, and they would be lost; write to another file", c.Output)
	}
	return nil
}

func (c *importCommand) readCategories(con *console) (categories map[string]importer.Categories, err error) {
	if c.Categories == "" {
		return nil, nil
	}
	text, err := con.readUpTo(c.Categories, importer.MaxFileSize, "the categories")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &categories); err != nil {
		return nil, fmt.Errorf(`%s: this is no JSON object such as {"size": ["S", "M"]}: %w`, inputName(c.Categories), err)
	}
	return categories, nil
}

// sentinels are the words of --missing that are numbers.
func (c *importCommand) sentinels() (numbers []float64) {
	for _, word := range c.Missing {
		if number, err := strconv.ParseFloat(word, 64); err == nil && math.Abs(number) <= ir.MaxMagnitude {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func (c *importCommand) compare(con *console, result *importer.Result) error {
	net, err := runtime.New(result.Net)
	if err != nil {
		return err
	}
	options := c.options()
	options.Unlabelled = true
	rows, err := con.readAllRows(c.Check, result.Net, options)
	if err != nil {
		return err
	}
	if len(rows.Faults) > 0 {
		return rows.Faults[0].Err
	}
	expected, err := con.readUpTo(c.Expect, importer.MaxFileSize, "the probabilities")
	if err != nil {
		return err
	}
	found, err := importer.Compare(net, rows.Values, expected)
	if err != nil {
		return fmt.Errorf("%s: %w", inputName(c.Expect), err)
	}
	if found.Differing > 0 {
		if result.Library == "XGBoost" && result.Net.Sentinels == nil {
			con.notef("note: XGBoost does not save which number meant a gap. After missing=-999 say --missing=-999, and after a sparse matrix --missing=0.")
		}
		return fmt.Errorf("the probabilities differ on %d of %s, and most at %s:%d, where the net gives %q %.6f and %s has %.6f",
			found.Differing, plural.Count(rows.Len(), "row"), inputName(c.Check), rows.Lines[found.Row],
			net.Label(found.Class), found.Got, inputName(c.Expect), found.Expected)
	}
	con.notef("the probabilities agree on %s, to within %.1e", plural.Count(rows.Len(), "row"), math.Abs(found.Got-found.Expected))
	return nil
}
