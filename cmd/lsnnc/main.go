// Lsnnc trains, prunes and compiles lattice neural networks. Run "lsnnc --help" for its commands.
package main

import (
	"cmp"
	"errors"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"
)

const (
	exitFailure   = 1
	exitUsage     = 2
	exitUndecided = 3
)

// version is set when a release is linked. Other builds take theirs from the module.
var version string

func main() {
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	con := newConsole()
	parsed, err := newParser().Parse(attachNegatives(helpAsFlag(args)))
	if usage, ok := errors.AsType[*kong.ParseError](err); ok {
		con.report(err)
		con.notef("Run %q for usage and an example.", helpCommand(usage.Context))
		return exitUsage
	}
	if err == nil {
		err = runUntilInterrupted(parsed, con)
	}
	switch err = cmp.Or(con.stdout.err, err); {
	case err == nil:
		return 0
	case !errors.Is(err, errReported):
		con.report(err)
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.status
	}
	return exitFailure
}

// An exitError fails a command with a status of its own.
type exitError struct {
	error
	status int
}

func (e exitError) Unwrap() error { return e.error }

func newParser() *kong.Kong {
	return kong.Must(&commands{}, append(valueMappers(),
		kong.Name("lsnnc"),
		kong.Description(description),
		kong.Vars{"version": "lsnnc " + buildVersion()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 100}),
	)...)
}

func helpCommand(parsed *kong.Context) string {
	if parsed == nil || parsed.Selected() == nil {
		return "lsnnc --help"
	}
	return parsed.Selected().FullPath() + " --help"
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
