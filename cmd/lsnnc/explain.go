package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"sync"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

type explainCommand struct {
	Net       string   `arg:"" help:"The .lnn file."`
	Data      string   `arg:"" help:"The rows to explain."`
	JSON      bool     `name:"json" help:"Print one JSON object a row, with every input and dendrite."`
	Top       uint     `default:"5" placeholder:"N" help:"How many inputs to show for a row (default: ${default})."`
	Dendrites uint     `default:"20" placeholder:"N" help:"How many dendrites of a sum to show; the rest are totalled (default: ${default})."`
	Change    []string `placeholder:"INPUT" help:"Find a small change to these inputs alone that flips the answer."`
	readFlags
}

func (*explainCommand) Help() string {
	return `For each row: the answer and the runner-up, the dendrite or rule that decides or the points that add up to the scores, the inputs that weigh most, and how far the inputs can move with no change to the answer.

	lsnnc explain iris.lnn iris.csv`
}

func (c *explainCommand) Run(ctx context.Context, con *console) error {
	definition, src, err := con.loadSource(c.Net)
	if err != nil {
		return err
	}
	net, err := runtime.New(definition)
	if err != nil {
		return err
	}
	change, err := changeFinder(ctx, definition, c.Change)
	if err != nil {
		return err
	}
	w := &explainer{ctx: ctx, change: change, net: net, words: newNetWords(definition), write: c.writer(&con.stdout, src, definition)}
	options := c.options()
	options.Unlabelled = true
	return failIfInvalid(con.streamRows(c.Data, net, options, func(rows *dataset.Reader, onFault func(*dataset.Error)) error {
		w.onFault = onFault
		return rows.Each(func() dataset.Worker { return w })
	}))
}

func (c *explainCommand) writer(out io.Writer, src []byte, net *ir.Net) func(explainedRow) error {
	if c.JSON {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		return func(r explainedRow) error { return encoder.Encode(r) }
	}
	layout := textLayout{netName: inputName(c.Net), openings: dsl.Openings(src, net), inputs: int(min(c.Top, ir.MaxInputs)), dendrites: int(min(c.Dendrites, math.MaxInt32))}
	return func(r explainedRow) error {
		_, err := fmt.Fprintln(out, layout.text(r))
		return err
	}
}

// An explainer does its work as batches are committed: a row takes so long that even a file of one
// batch should use every core, and show its first rows early.
type explainer struct {
	ctx     context.Context
	net     *runtime.Net
	words   *netWords
	change  func(row []float64) *explainedChange
	write   func(explainedRow) error
	onFault func(*dataset.Error)
	done    int
}

// explainTogether is how many rows are explained at once.
const explainTogether = 32

func (*explainer) Work(*dataset.Rows) {}

func (w *explainer) Commit(rows *dataset.Rows) error {
	faults := rows.Faults
	for first := 0; first < rows.Len() && w.ctx.Err() == nil; first += explainTogether {
		explained := make([]explainedRow, min(explainTogether, rows.Len()-first))
		var group sync.WaitGroup
		for i := range explained {
			group.Go(func() {
				explained[i] = explainRow(w.net, w.words, rows.Row(first+i))
				explained[i].explainedChange = w.change(rows.Row(first + i))
			})
		}
		group.Wait()
		for i, r := range explained {
			if len(faults) > 0 && faults[0].Row == first+i {
				w.onFault(faults[0].Err)
				r.Error, faults = faults[0].Err.Error(), faults[1:]
			}
			w.done++
			r.Row = w.done
			if err := w.write(r); err != nil {
				return err
			}
		}
	}
	return w.ctx.Err()
}
