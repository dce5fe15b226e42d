package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/codegen"
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/godir"
	"github.com/lsnnc/lsnnc/internal/outfile"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
)

type compileCommand struct {
	Net     string `arg:"" help:"The .lnn file."`
	Output  string `short:"o" required:"" placeholder:"DIR|FILE.go" help:"A folder, for a package with vector kernels; or one portable file."`
	Package string `placeholder:"NAME" help:"The package's name. The default is that of the Go files in the folder, or else the folder's."`
	Prefix  string `placeholder:"NAME" help:"Start every name with this, so that several nets can share a package."`
	Minimal bool   `help:"Only Classify, Scores, Input and the types. A small net then reads as plain Go."`
	Check   bool   `help:"Write nothing, and fail if the code that is there differs from what these flags give."`
	Test    string `placeholder:"DATA" help:"Add a test that holds the code to the net's answers on these rows, an example and a benchmark."`
	readFlags
}

func (*compileCommand) Help() string {
	return `The code needs only the standard library. It replaces only files that it generated for the same prefix.

	lsnnc compile iris.lnn -o iris`
}

func (c *compileCommand) Run(ctx context.Context, con *console) error {
	options, dir := codegen.Options{Package: c.Package, Prefix: c.Prefix, Minimal: c.Minimal}, c.Output
	isStream := con.streamAt(c.Output) != nil || outfile.IsStream(c.Output)
	switch {
	case isStream && c.Test != "":
		return errors.New("--test makes a second file, so it cannot go to standard output")
	case isStream && c.Check:
		return errors.New("--check compares files, so it needs a folder or a file as -o")
	case isStream:
		dir, options.File = ".", "net.go"
	case strings.HasSuffix(c.Output, ".go"):
		dir, options.File = filepath.Dir(c.Output), filepath.Base(c.Output)
	}
	if info, err := os.Stat(dir); dir == "" || err == nil && !info.IsDir() {
		return fmt.Errorf("cannot write to %q: the output must be a folder, or a file whose name ends in .go", c.Output)
	}
	if options.Package == "" {
		options.Package = godir.DefaultPackage(dir, options)
	}
	net, err := con.loadNet(c.Net)
	if err != nil {
		return err
	}
	if c.Test != "" {
		if options.TestRows, err = c.testRows(con, net); err != nil {
			return err
		}
	}
	files, err := codegen.Generate(net, options)
	if err != nil {
		return err
	}
	if isStream {
		return con.writeFile(ctx, c.Output, files[0].Content)
	}
	return c.install(ctx, con, dir, options, files)
}

func (c *compileCommand) testRows(con *console, net *ir.Net) ([][]float64, error) {
	if err := con.claim(c.Test); err != nil {
		return nil, err
	}
	options := c.options()
	options.Unlabelled = true
	rows, err := dataset.ReadAll(c.Test, net, options)
	if err != nil {
		return nil, err
	}
	if rows.Len() == 0 {
		return nil, fmt.Errorf("%s has no rows to test", inputName(c.Test))
	}
	con.notef("%v", rows.Summary)
	if len(rows.Faults) > 0 {
		con.notef("the test expects Invalid for %s, starting with %v", plural.Count(len(rows.Faults), "row"), rows.Faults[0].Err)
	}
	return slices.Collect(slices.Chunk(rows.Values, len(net.Inputs))), nil
}

func (c *compileCommand) install(ctx context.Context, con *console, dir string, options codegen.Options, files []codegen.File) error {
	changes, err := godir.Compare(dir, options, files)
	if err != nil {
		return err
	}
	if c.Check {
		if stale := slices.Concat(changes.Stale, changes.Obsolete); len(stale) > 0 {
			return fmt.Errorf("the code for %s is stale in %s: compile it again", inputName(c.Net), strings.Join(stale, ", "))
		}
		return nil
	}
	placed := make([]outfile.File, len(files))
	for i, file := range files {
		placed[i] = outfile.File{Path: filepath.Join(dir, file.Name), Data: file.Content}
	}
	if err := con.writeFiles(ctx, dir, placed, c.Net, c.Test); err != nil {
		return err
	}
	for _, path := range changes.Obsolete {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}
