package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/memory"
)

type memoryCommand struct {
	Store  storeCommand  `cmd:"" help:"Store patterns or pictures in an associative memory."`
	Recall recallCommand `cmd:"" help:"Recall from a memory, by keys that may be noisy."`
}

type storeCommand struct {
	Keys      string   `arg:"" help:"A table with one pattern a row, or a folder of PNG pictures."`
	Values    string   `placeholder:"VALUES" help:"What each key recalls: rows in the same order, or pictures of the same names. By default, the key itself."`
	Output    string   `short:"o" required:"" placeholder:"NET" help:"The .lnn file to write."`
	Metric    string   `enum:"d1,dinf" default:"d1" help:"d1 adds the differences up, and survives wild pixels; dinf takes the largest."`
	Hausdorff bool     `help:"For drawings in two tones: measure how far the strokes have moved, in pixels and in that metric."`
	Radius    *float64 `placeholder:"R" help:"How far from a key its value is recalled. By default, as far as is safe."`
	readFlags
	Ignore []string `group:"Reading data" placeholder:"COLUMN" help:"Columns of the keys to leave out."`
	Use    []string `group:"Reading data" placeholder:"COLUMN" help:"Columns of the keys to keep, though they look like identifiers or dates."`
}

func (*storeCommand) Help() string {
	return `Writes a net with one neuron for each pair, and states the radius within which recall is exact.

Examples:

	lsnnc memory store faces --values names -o faces.lnn
	lsnnc memory store patterns.csv -o patterns.lnn --metric dinf`
}

func (c *storeCommand) Run(ctx context.Context, con *console) error {
	valueOptions := c.options()
	valueOptions.Unlabelled, valueOptions.Admit = true, memory.Admit
	keyOptions := valueOptions
	if keyOptions.Ignore, keyOptions.Use = c.Ignore, c.Use; c.Label != "" {
		keyOptions.Ignore = append(slices.Clip(c.Ignore), c.Label)
	}
	keys, err := c.loadPatterns(con, c.Keys, keyOptions)
	if err != nil {
		return err
	}
	var values *memory.Patterns
	if c.Values != "" {
		if values, err = c.loadPatterns(con, c.Values, valueOptions); err != nil {
			return err
		}
	}
	options := memory.Options{Hausdorff: c.Hausdorff, Radius: c.Radius}
	if c.Metric == "dinf" {
		options.Metric = ir.DInf
	}
	result, err := memory.Store(keys, values, options)
	if err != nil {
		return err
	}
	net := result.Net
	about := fmt.Sprintf("%s, with keys of %s and values of %d", plural.Count(len(net.Neurons), "pair"), plural.Count(len(net.Inputs), "number"), len(net.Memory.Outputs))
	if err := con.writeFile(ctx, c.Output, dsl.Print(net, append([]string{"A memory of " + about + "."}, result.Notes...)...)); err != nil {
		return err
	}
	con.notef("stored %s", about)
	for _, note := range result.Notes {
		con.notef("  %s", note)
	}
	return nil
}

func (c *storeCommand) loadPatterns(con *console, path string, options dataset.Options) (*memory.Patterns, error) {
	files, err := memory.ImageFiles(path)
	if err != nil {
		return nil, err
	}
	if err := con.checkOutput(c.Output, append(files, path)...); err != nil {
		return nil, err
	}
	if files != nil {
		collectEagerly()
		return memory.LoadImages(files)
	}
	table, err := con.loadTable(path, options)
	if err != nil {
		return nil, err
	}
	patterns, err := memory.FromTable(table)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", inputName(path), err)
	}
	return patterns, nil
}
