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
	if err := options.Validate(); err != nil {
		return nil, err
	}
	if err := checkTable(table); err != nil {
		return nil, err
	}
	if err := checkClasses(table, options); err != nil {
		return nil, err
	}
	p := problem.New(table, options.StandIns)
	if err := checkLearnable(p, options); err != nil {
		return nil, err
	}
	options.Progress = neverFalling(options.Progress)
	result := &Result{Net: p.Net}
	if options.Reject {
		name := freeName("unknown", table.Classes)
		p.Net.Otherwise = &name
		if name != "unknown" {
			result.notef(`"unknown" is one of the labels, so rejected rows get the answer %q`, name)
		}
	}
	var err error
	if options.published() {
		err = result.runPublished(ctx, table, p, options)
	} else {
		err = runFit(ctx, p, options)
	}
	if err != nil {
		return nil, err
	}
	p.Net.DropUnusedDefs()
	if err := p.Net.Verify(); err != nil {
		return nil, fmt.Errorf("training gave a net that is not sound: %w", err)
	}
	options.Progress(1)
	return result, nil
}

func (r *Result) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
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
