package main

import "github.com/alecthomas/kong"

// commands is the command line, in the order that help lists it.
//
// Each command is a struct of flags in a file of its own. Its Help method ends with an example, and
// its Run method takes a context.Context, a *console, or both.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Train    trainCommand    `cmd:"" help:"Train a net on a table."`
	Predict  predictCommand  `cmd:"" help:"Classify the rows of a table."`
	Eval     evalCommand     `cmd:"" help:"Measure a net on labelled rows."`
	Crossval crossvalCommand `cmd:"" help:"Estimate accuracy on unseen rows."`
	Tune     tuneCommand     `cmd:"" help:"Move a net's decision to a precision, recall or false-positive rate."`
	Import   importCommand   `cmd:"" help:"Turn a LightGBM or XGBoost model into a net."`
	Shrink   shrinkCommand   `cmd:"" help:"Fit a smaller summing net to any net."`
	Prune    pruneCommand    `cmd:"" help:"Delete the parts of a net that make no difference."`

	Compile compileCommand `cmd:"" help:"Compile a net to standalone Go."`
	Explain explainCommand `cmd:"" help:"Say why a net answers each row as it does."`

	Verify verifyCommand `cmd:"" help:"Prove or refute a claim about a net, for every row."`
	Diff   diffCommand   `cmd:"" help:"Say how two nets differ."`

	Check checkCommand `cmd:"" help:"Find the mistakes in nets."`
	Fmt   fmtCommand   `cmd:"" help:"Lay nets out in the standard way."`
	Info  infoCommand  `cmd:"" help:"Count a net's parts, and rank its inputs."`
	Plot  plotCommand  `cmd:"" help:"Draw a net's regions or its structure."`

	Memory memoryCommand `cmd:"" help:"Store and recall patterns."`
}

const description = `Trains, prunes and compiles lattice neural networks.

From a table to a Go package:

	lsnnc train iris.csv -o iris.lnn
	lsnnc compile iris.lnn -o iris

A file named - is standard input or output.`
