package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

// runUntilInterrupted ends on Ctrl-C even if the command is waiting for input or deep in its work.
// It waits only for files that are being written to be finished or cleared away.
func runUntilInterrupted(parsed *kong.Context, con *console) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // nohup ignores it.
		signal.Notify(signals, syscall.SIGHUP)
	}
	defer signal.Stop(signals)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	parsed.BindTo(ctx, (*context.Context)(nil))
	done := make(chan error, 1)
	go func() { done <- parsed.Run(con) }()
	var received os.Signal
	select {
	case received = <-signals:
	case err := <-done:
		// Ctrl-C also ends the program that feeds a pipe, and so may seem to be the end of the input.
		if signal.Stop(signals); len(signals) == 0 {
			return err
		}
		received = <-signals
	}
	cancel()
	signal.Stop(signals)
	con.writing.Lock()
	con.notef("\nlsnnc: interrupted")
	dieOf(received.(syscall.Signal))
	return nil
}

// dieOf ends the process by a signal, since a shell stops its loop only for a program that died of
// Ctrl-C. Where that cannot be, it exits with the status that a shell would give.
func dieOf(received syscall.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(received) == nil {
		time.Sleep(time.Second / 2) // It may come to another thread.
	}
	os.Exit(128 + int(received))
}
