package main

import (
	"context"
	"fmt"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/prune"
)

type pruneCommand struct {
	Net    string `arg:"" help:"The .lnn file."`
	Output string `short:"o" required:"" placeholder:"NET" help:"The .lnn file to write. Name the same net to prune it in place."`
	Keep   string `enum:"answers,firing" default:"answers" help:"What must stay the same: answers, or firing for which neurons fire."`
	Data   string `placeholder:"DATA" help:"Keep that on these rows only, rather than for every input."`
	readFlags
}

func (*pruneCommand) Help() string {
	return `Deletes the synapses, dendrites and lets that make no difference, merges equal dendrites of a
sum, and keeps the names and comments of the rest. By default the net's answer stays the same for every
input. With --data more goes, and the answer stays the same on those rows.

Examples:

	lsnnc prune triangle.lnn -o small.lnn
	lsnnc prune iris.lnn -o iris.lnn --data iris.csv`
}

func (c *pruneCommand) Run(ctx context.Context, con *console) error {
	if err := con.checkOutput(c.Output, c.Data); err != nil {
		return err
	}
	net, source, err := con.loadSource(c.Net)
	if err != nil {
		return err
	}
	options, scope := prune.Options{}, "for every input"
	if c.Keep == "firing" {
		options.Keep = prune.Firing
	}
	if c.Data != "" {
		rows, err := con.readSampleRows(c.Data, net, c.options())
		if err != nil {
			return err
		}
		options.Rows, scope = rows.Values, "on "+plural.Count(rows.Len()-len(rows.Faults), "row")
	}
	result, err := prune.Run(net, options)
	if err != nil {
		return err
	}
	text, err := dsl.Rewrite(inputName(c.Net), source, result.Net, c.staleNotes(net, result.Net)...)
	if err != nil {
		return err
	}
	if err := con.writeFile(ctx, c.Output, text); err != nil {
		return err
	}

	summary := fmt.Sprintf("before: %s\nafter:  %s\nkept the %s %s", describeSize(net), describeSize(result.Net), c.Keep, scope)
	if con.streamAt(c.Output) == nil {
		con.printf("%s\n", summary)
	} else {
		con.notef("%s", summary)
	}
	c.noteLimits(con, net, result)
	return nil
}

// staleNotes returns words from the promises that train and memory store write at the top of a net, and
// that this pruning no longer keeps.
func (c *pruneCommand) staleNotes(net, pruned *ir.Net) []string {
	aboutAnswers := []string{"conflicting duplicates", "the nearest key is recalled"}
	switch {
	case pruned.Size() == net.Size():
	case c.Data != "":
		return append(aboutAnswers, "from every core", "recall is exact", "salt-and-pepper noise", "that is the radius of")
	case c.Keep == "firing":
		return aboutAnswers
	}
	return nil
}

// noteLimits says what the chosen guarantee leaves out, where this net makes that matter.
func (c *pruneCommand) noteLimits(con *console, net *ir.Net, result prune.Result) {
	switch {
	case result.Partial && c.Data != "":
		con.notef("note: parts that could go may remain, as there are too many rows for a net of this size; use a sample of them")
	case result.Partial:
		con.notef("note: the net is too large for the costliest passes, so parts that could go may remain; --data deletes far more")
	case c.Data != "" && c.Keep == "answers" && net.Softmax != nil:
		con.notef("note: those rows keep their probabilities too, to three decimals; lsnnc shrink trades them for a far smaller net")
	}
	if c.Keep != "firing" || result.Net.Size() == net.Size() {
		return
	}
	if len(net.Neurons) > 1 {
		con.notef("note: the answer may change where several neurons fire, or none does")
	}
	if net.Softmax != nil {
		con.notef("note: the pruned net has no probabilities, as they would no longer hold")
	}
	if net.Membership != nil {
		con.notef("note: memberships may change")
	}
}

func describeSize(net *ir.Net) string {
	size := net.Size()
	text := fmt.Sprintf("%s, %s on %s", plural.Count(size.Dendrites, "dendrite"), plural.Count(size.Synapses, "synapse"), plural.Count(size.Sites, "site"))
	if size.Rules > 0 {
		text += ", " + plural.Count(size.Rules, "rule")
	}
	return text
}
