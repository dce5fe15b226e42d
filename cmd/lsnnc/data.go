package main

import (
	"github.com/lsnnc/lsnnc/dataset"
	_ "github.com/lsnnc/lsnnc/dataset/parquet"
	_ "github.com/lsnnc/lsnnc/dataset/xlsx"
)

// readFlags override the guesses about a data file. Every command that reads one embeds them.
type readFlags struct {
	Label      string   `group:"Reading data" placeholder:"COLUMN" help:"The column of classes: a name, or a position from 1."`
	Separator  string   `group:"Reading data" placeholder:"S" help:"What stands between cells: a character, tab or space."`
	Decimal    string   `group:"Reading data" placeholder:"MARK" help:"The decimal mark: . or ,"`
	Header     *bool    `group:"Reading data" negatable:"" help:"Whether the first row names the columns."`
	SkipLines  int      `group:"Reading data" placeholder:"N" help:"Lines to pass over before the table."`
	Sheet      string   `group:"Reading data" placeholder:"NAME" help:"The worksheet of a workbook: a name, or a position from 1."`
	Missing    []string `group:"Reading data" placeholder:"WORD" help:"Further words that mean a missing value."`
	NotMissing []string `group:"Reading data" placeholder:"WORD" help:"Words such as NA that are real values in this file."`
}

func (f *readFlags) options() dataset.Options {
	return dataset.Options{
		Label: f.Label, Separator: f.Separator, Decimal: f.Decimal, Header: f.Header,
		SkipLines: f.SkipLines, Sheet: f.Sheet, Missing: f.Missing, NotMissing: f.NotMissing,
	}
}

// tableFlags also choose the columns of a table that a net is made from.
type tableFlags struct {
	readFlags
	Ignore      []string `group:"Reading data" placeholder:"COLUMN" help:"Columns to leave out."`
	Use         []string `group:"Reading data" placeholder:"COLUMN" help:"Columns to keep, though they are counters, identifiers or dates."`
	Categorical []string `group:"Reading data" placeholder:"COLUMN" help:"Columns of categories, though they hold numbers."`
	MergeCase   bool     `group:"Reading data" help:"Take labels that differ only in letter case as one class."`
	Weights     string   `group:"Reading data" placeholder:"COLUMN" help:"The column that says how much each row counts."`
	Group       string   `group:"Reading data" placeholder:"COLUMN" help:"The column that says which rows are held out together, such as a customer's."`
	Time        string   `group:"Reading data" placeholder:"COLUMN" help:"The column of dates or numbers by which the latest rows are held out."`
}

func (f *tableFlags) options() dataset.Options {
	options := f.readFlags.options()
	options.Ignore, options.Use, options.Categorical = f.Ignore, f.Use, f.Categorical
	options.MergeCase, options.Weights, options.Group, options.Time = f.MergeCase, f.Weights, f.Group, f.Time
	return options
}

// loadTable reads a table for training, and says how the file was understood.
func (c *console) loadTable(path string, options dataset.Options) (*dataset.Table, error) {
	if err := c.claim(path); err != nil {
		return nil, err
	}
	table, summary, err := dataset.Load(path, options)
	if err != nil {
		return nil, err
	}
	c.notef("%v", summary)
	return table, nil
}
