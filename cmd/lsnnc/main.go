// Lsnnc trains, prunes and compiles lattice neural networks. Run "lsnnc --help" for its commands.
package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
)

const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130 // what shells give for Ctrl-C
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
	return exitFailure
}

func newParser() *kong.Kong {
	return kong.Must(&commands{},
		kong.Name("lsnnc"),
		kong.Description(description),
		kong.Vars{"version": "lsnnc " + buildVersion()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 100}),
	)
}

// runUntilInterrupted exits on Ctrl-C even if the command is waiting for input or deep in its work.
// It waits only for files that are being written to be finished or cleared away.
func runUntilInterrupted(parsed *kong.Context, con *console) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	parsed.BindTo(ctx, (*context.Context)(nil))
	done := make(chan error, 1)
	go func() { done <- parsed.Run(con) }()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return err
		}
	case <-ctx.Done():
	}
	stop()
	con.writing.Lock()
	con.notef("\nlsnnc: interrupted")
	os.Exit(exitInterrupted)
	return nil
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
