package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/compat"
	"github.com/lsnnc/lsnnc/internal/outfile"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

// An oldNet is a net that is being trained again. Its methods take nil for none.
type oldNet struct {
	text dsl.Text
	net  *ir.Net

	// binding says that it is kept even if the table looks unrelated: --like named it, or replacing
	// it would lose a person's rules.
	binding bool
}

var startsAsNet = regexp.MustCompile(`(?m)^\W*lnn +\d`)

// readOldNet reads the net of --like, or else the one that -o would replace.
func (c *trainCommand) readOldNet(con *console) (*oldNet, error) {
	info, err := os.Stat(c.Output)
	replaces := !c.Fresh && err == nil && info.Mode().IsRegular() && con.streamAt(c.Output) == nil && !outfile.IsStream(c.Output)
	var there *oldNet
	if replaces {
		if there, err = readOldNet(con, c.Output, false); err != nil {
			return nil, fmt.Errorf("%w\n%s cannot be read, so its interface and rules cannot be kept; mend it, or start anew with --fresh", err, c.Output)
		}
	}
	if c.Like == "" {
		return there, nil
	}
	like, err := readOldNet(con, c.Like, true)
	if err == nil && there != nil && there.binding && !like.hasRulesOf(there) {
		return nil, fmt.Errorf("%s has hand-written rules that %s lacks, and they would be lost; write to another file", c.Output, like.text.Name)
	}
	return like, err
}

// readOldNet returns nil for a file that is no net at all, unless it was asked for by name.
func readOldNet(con *console, path string, named bool) (_ *oldNet, err error) {
	old := &oldNet{text: dsl.Text{Name: inputName(path)}}
	if old.text.Source, err = con.readFile(path); err != nil {
		return nil, err
	}
	if old.net, err = dsl.Parse(old.text.Name, old.text.Source); err != nil {
		if !named && !startsAsNet.Match(old.text.Source) {
			return nil, nil
		}
		return nil, err
	}
	rules, err := dsl.ReadRules(nil, &old.text)
	old.binding = named || rules.Len() > 0
	return old, err
}

// hasRulesOf reports whether merging in the other net's rules would add none.
func (o *oldNet) hasRulesOf(other *oldNet) bool {
	own, _ := dsl.ReadRules(nil, &o.text)
	if own.Len() == 0 {
		return false
	}
	both, err := dsl.ReadRules(&o.text, &other.text)
	return err == nil && both.Len() == own.Len()
}

// loadJob reads the table as the old net has it, or as a new one if they are unrelated.
func (o *oldNet) loadJob(con *console, data string, load func(*oldNet) (*trainingJob, error)) (*trainingJob, error) {
	job, err := load(o)
	switch {
	case o == nil || err == nil && (o.binding || o.isRelatedTo(job.table)):
		return job, err
	case isRegular(data):
		fresh, freshErr := load(nil)
		if freshErr != nil {
			return nil, freshErr
		}
		if err != nil && (o.binding || o.isRelatedTo(fresh.table)) {
			return nil, o.explain(&train.InterfaceError{Reason: err})
		}
		job = fresh
	case err != nil: // a pipe cannot be read again
		return nil, o.explain(&train.InterfaceError{Reason: err})
	}
	job.options.Like = nil
	con.notef("%s is the net of another table, and is replaced", o.text.Name)
	return job, nil
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return path != standardStream && err == nil && info.Mode().IsRegular()
}

// isRelatedTo reports whether the table has half of the net's inputs, and one of its classes or the
// same name for its label.
func (o *oldNet) isRelatedTo(table *dataset.Table) bool {
	names := map[string]bool{}
	for _, in := range table.Inputs {
		names[in.Name] = true
	}
	shared := slices.DeleteFunc(ir.InputNames(o.net.Inputs), func(name string) bool { return !names[name] })
	was, is := cmp.Or(o.net.Table, &ir.Table{Headerless: true}), cmp.Or(table.Layout, &ir.Table{})
	classes := o.net.Classes()
	return 2*len(shared) >= len(o.net.Inputs) && (!was.Headerless && was.Label.Name == is.Label.Name ||
		slices.ContainsFunc(table.Classes, func(class string) bool { return slices.Contains(classes, class) }))
}

// explain says what to do about a table and a net that cannot agree.
func (o *oldNet) explain(err error) error {
	if _, disagree := errors.AsType[*train.InterfaceError](err); !disagree || o == nil {
		return err
	}
	return fmt.Errorf("%w\nthe interface and rules of %s cannot be kept; --fresh starts anew", err, o.text.Name)
}

func (o *oldNet) reportChanges(con *console, job *trainingJob, net *ir.Net) (err error) {
	kept := "the interface"
	if job.rules.Len() > 0 {
		if net, err = job.withRules(net); err != nil {
			return err
		}
		own, _ := dsl.ReadRules(nil, &o.text)
		if own.Len() > 0 {
			kept += " and the hand-written rules"
		}
	}
	changes := compat.Changes(o.net, net)
	// Without its --ignore or --monotone, a net has the same interface and is not what was approved.
	if was := o.net.Provenance; was != nil && was.Flags != net.Provenance.Flags {
		changes = append(changes, fmt.Sprintf("the flags changed from %s to %s", cmp.Or(was.Flags, "none"), cmp.Or(net.Provenance.Flags, "none")))
	}
	if tuned := tunedComment.FindSubmatch(o.text.Source); tuned != nil {
		changes = append(changes, fmt.Sprintf("the decision is no longer tuned so that %s; run tune again", tuned[1]))
	}
	if len(changes) == 0 {
		con.notef("kept %s of %s", kept, o.text.Name)
		return nil
	}
	con.notef("kept %s of %s, with %s:", kept, o.text.Name, plural.Count(len(changes), "change"))
	for _, change := range changes {
		con.notef("  %s", change)
	}
	return nil
}
