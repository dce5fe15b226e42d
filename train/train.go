// Package train turns a table of labelled rows into a net.
//
// The default method, [Fit], learns a net of each kind and takes the one that does best on held-out
// rows. The published methods grow dendrites until every training row is classified correctly. With
// any of them, the same table and options give the same net, whatever the number of cores.
package train

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
)

// A Result is a trained net, which passes [ir.Net.Verify].
type Result struct {
	Net *ir.Net

	// Methods made the neurons. For [Fit] they are what it chose: [Boost], [Metric], or both for their mix.
	Methods []Method

	// HeldOut is nil for the published methods, which hold no rows out, and for a table too small to.
	HeldOut *Estimate

	// Notes are sentences for the person who is training, such as which rows contradict each other.
	// Warnings are those that put the net's worth in doubt.
	Notes, Warnings []string
}

// Train learns a net from the table, which it does not change. It stops early, with the context's
// error, if that is cancelled.
func Train(ctx context.Context, table *dataset.Table, options Options) (*Result, error) {
	j, err := newJob(table, options)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if j.hashes, err = rowHashes(ctx, j.table); err != nil {
		return nil, err
	}
	provenance := &ir.Provenance{}
	if provenance.Data, err = dataHash(ctx, j.table, j.hashes); err != nil {
		return nil, err
	}
	method, _ := j.method()
	j.result.Methods = []Method{method.name}
	if err := method.run(ctx, j); err != nil {
		return nil, err
	}
	if j.Like != nil {
		keepClassCodes(j.net, j.Like)
	}
	j.net.DropUnusedDefs()
	j.net.Provenance, j.result.Net = provenance, j.net
	if err := j.net.Verify(); err != nil {
		return nil, fmt.Errorf("training gave a net that is not sound: %w", err)
	}
	j.Progress(1)
	return j.result, nil
}

// A job is one call of [Train].
type job struct {
	Options
	table  *dataset.Table
	hashes []uint64 // of the rows, before they are shuffled
	folds  []heldout.Fold
	net    *ir.Net // from [job.declare]
	result *Result
}

func (j *job) notef(format string, args ...any) {
	j.result.Notes = append(j.result.Notes, fmt.Sprintf(format, args...))
}

func (j *job) warnf(format string, args ...any) {
	j.result.Warnings = append(j.result.Warnings, fmt.Sprintf(format, args...))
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
