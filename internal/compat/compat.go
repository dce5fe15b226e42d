// Package compat compares the interfaces of two nets: all that their callers can depend on, but
// for the answers themselves.
package compat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/goname"
	"github.com/lsnnc/lsnnc/ir"
)

// Changes returns a phrase for each difference between the interfaces, or none if they are the same.
func Changes(old, new *ir.Net) []string {
	var r report
	r.numbered("input", "inputs", "", "place", ir.InputNames(old.Inputs), ir.InputNames(new.Inputs), 0)
	before := map[string]ir.Input{}
	for _, in := range old.Inputs {
		before[in.Name] = in
	}
	var optional, required, standIns []string
	for _, is := range new.Inputs {
		was, kept := before[is.Name]
		switch name := strconv.Quote(is.Name); {
		case !kept:
			continue
		case was.Categorical() != is.Categorical():
			r.addf("%s held %s, and now holds %s", name, Kind(was), Kind(is))
			continue
		case was.StandIn == nil && is.StandIn != nil:
			optional = append(optional, name)
		case was.StandIn != nil && is.StandIn == nil:
			required = append(required, name)
		case was.StandIn != nil && standIn(was) != standIn(is):
			standIns = append(standIns, fmt.Sprintf("%s from %s to %s", name, standIn(was), standIn(is)))
		}
		r.numbered("category", "categories", fmt.Sprintf(" of %q", is.Name), "code", was.Categories, is.Categories, 1)
	}
	r.numbered("class", "classes", "", "code", old.Classes(), new.Classes(), 0)
	var renames []string
	for _, name := range goname.Renames(old, new) {
		renames = append(renames, name.From+" to "+name.To)
	}
	r.list("changed Go name", "changed Go names", renames)
	r.setting("the number of scores", strconv.Itoa(len(old.Neurons)), strconv.Itoa(len(new.Neurons)))
	if old.Otherwise != nil { // a new one is a new class
		r.setting("the answer where no neuron fires", otherwise(old), otherwise(new))
	}
	r.list("may now be missing", "may now be missing", optional)
	r.list("may no longer be missing", "may no longer be missing", required)
	r.list("changed stand-in", "changed stand-ins", standIns)
	r.setting("the numbers that mean a gap", sentinels(old), sentinels(new))
	r.setting("the limit on gaps in a row", gapLimit(old), gapLimit(new))
	if (old.Softmax == nil) != (new.Softmax == nil) {
		r.addf("probabilities are %s", map[bool]string{true: "no longer given", false: "now given"}[new.Softmax == nil])
	}
	return r
}

// Kind says what an input holds.
func Kind(in ir.Input) string {
	if in.Categorical() {
		return "categories"
	}
	return "numbers"
}

type report []string

func (r *report) addf(format string, args ...any) { *r = append(*r, fmt.Sprintf(format, args...)) }

func (r *report) list(one, many string, items []string) {
	const most = 12
	switch {
	case len(items) == 1:
		r.addf("%s: %s", one, items[0])
	case len(items) > most:
		r.addf("%s: %s and %d more", many, strings.Join(items[:most], ", "), len(items)-most)
	case len(items) > 1:
		r.addf("%s: %s", many, strings.Join(items, ", "))
	}
}

// numbered compares two lists whose names callers know by their numbers, which start at first.
func (r *report) numbered(one, many, of, number string, old, new []string, first int) {
	before := map[string]int{}
	for i, name := range old {
		before[name] = i
	}
	var added, moved, removed []string
	for i, name := range new {
		if was, kept := before[name]; !kept {
			added = append(added, fmt.Sprintf("%q (%s %d)", name, number, first+i))
		} else if was != i {
			moved = append(moved, fmt.Sprintf("%q (%s %d to %d)", name, number, first+was, first+i))
		}
		delete(before, name)
	}
	for _, name := range old {
		if _, gone := before[name]; gone {
			removed = append(removed, strconv.Quote(name))
		}
	}
	r.list("new "+one+of, "new "+many+of, added)
	r.list("removed "+one+of, "removed "+many+of, removed)
	r.list("moved "+one+of, "moved "+many+of, moved)
}

func (r *report) setting(what, old, new string) {
	if old != new {
		r.addf("%s changed from %s to %s", what, old, new)
	}
}

func standIn(in ir.Input) string {
	if in.Categorical() {
		return strconv.Quote(in.Category(in.Code(*in.StandIn)))
	}
	return fmt.Sprint(*in.StandIn)
}

func otherwise(net *ir.Net) string {
	if net.Otherwise == nil {
		return "the best one's"
	}
	return strconv.Quote(*net.Otherwise)
}

func sentinels(net *ir.Net) string {
	if len(net.Sentinels) == 0 {
		return "none"
	}
	return fmt.Sprint(slices.Sorted(slices.Values(net.Sentinels)))
}

func gapLimit(net *ir.Net) string {
	if net.MaxMissing == nil {
		return "none"
	}
	return strconv.Itoa(*net.MaxMissing)
}
