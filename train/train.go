// Package train turns a table of labelled rows into a net.
//
// The default method, [Fit], learns a small net by gradient descent. The published methods grow
// dendrites until every training row is classified correctly. With any of them, the same table and
// options give the same net, whatever the number of cores.
package train

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// A Result is a trained net, which passes [ir.Net.Verify].
type Result struct {
	Net *ir.Net

	// Notes are sentences for the person who is training, such as which rows contradict each other.
	Notes []string
}

// Train learns a net from the table, which it does not change. It stops early, with the context's
// error, if that is cancelled.
func Train(ctx context.Context, table *dataset.Table, options Options) (*Result, error) {
	if err := Check(table, options); err != nil {
		return nil, err
	}
	options.Progress = neverFalling(options.Progress)
	j := &job{Options: options, table: table, net: problem.Declare(table, options.StandIns)}
	if options.Reject {
		name := freeName("unknown", table.Classes)
		j.net.Otherwise = &name
		if name != "unknown" {
			j.notef(`"unknown" is one of the labels, so rejected rows get the answer %q`, name)
		}
	}
	method, _ := options.method()
	if err := method.run(ctx, j); err != nil {
		return nil, err
	}
	j.net.DropUnusedDefs()
	if err := j.net.Verify(); err != nil {
		return nil, fmt.Errorf("training gave a net that is not sound: %w", err)
	}
	options.Progress(1)
	return &Result{Net: j.net, Notes: j.notes}, nil
}

// A job is one call of [Train].
type job struct {
	Options
	table *dataset.Table
	net   *ir.Net // at first, only its inputs
	notes []string
}

func (j *job) notef(format string, args ...any) {
	j.notes = append(j.notes, fmt.Sprintf(format, args...))
}

// neverFalling hides from report, which may be nil, the times when a method starts again.
func neverFalling(report func(done float64)) func(done float64) {
	var most float64
	return func(done float64) {
		if report != nil && done >= most {
			most = done
			report(done)
		}
	}
}

// freeName returns name, with a suffix if it is taken.
func freeName(name string, taken []string) string {
	free := name
	for k := 2; slices.Contains(taken, free); k++ {
		free = name + "_" + strconv.Itoa(k)
	}
	return free
}
