package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/verify"
)

// An explainedChange is what --change adds to a row.
type explainedChange struct {
	Change    map[string]inputValue `json:"change"` // nil if there is none
	ChangedTo *string               `json:"changed_to,omitempty"`
	Undecided bool                  `json:"change_undecided,omitempty"`

	moves []string
}

// changeFinder returns a function that changes the named inputs of a row, or gives nil if there are no names.
func changeFinder(ctx context.Context, net *ir.Net, names []string) (func(row []float64) *explainedChange, error) {
	if len(names) == 0 {
		return func([]float64) *explainedChange { return nil }, nil
	}
	var inputs []int
	for _, name := range names {
		i := slices.IndexFunc(net.Inputs, func(in ir.Input) bool { return in.Name == name || in.Name == strings.TrimSpace(name) })
		if i < 0 {
			return nil, fmt.Errorf("--change: the net has no input %q", name)
		} else if !slices.Contains(inputs, i) {
			inputs = append(inputs, i)
		}
	}
	changer, classes := verify.NewChanger(net, inputs), net.Classes()
	return func(row []float64) *explainedChange {
		changed, verdict := changer.Change(ctx, row)
		c := &explainedChange{Undecided: verdict == verify.Undecided}
		if verdict != verify.Refuted {
			return c
		}
		class, _ := net.Evaluate(changed)
		c.Change, c.ChangedTo = map[string]inputValue{}, &classes[class]
		for _, i := range inputs {
			in := &net.Inputs[i]
			if math.IsNaN(changed[i]) || changed[i] == row[i] {
				continue
			}
			from := "missing"
			if !net.IsMissing(i, row[i]) {
				from = exactText(in, row[i])
			}
			c.Change[in.Name] = inputValue{in, changed[i]}
			c.moves = append(c.moves, fmt.Sprintf("%s from %s to %s", oneLine(in.Name), from, exactText(in, changed[i])))
		}
		return c
	}, nil
}

func exactText(in *ir.Input, x float64) string {
	if in.Categorical() {
		return oneLine(in.Category(in.Code(x)))
	}
	return numberText(x)
}

// line is the change in words, or nothing if none was asked for.
func (c *explainedChange) line() string {
	switch {
	case c == nil:
		return ""
	case c.Undecided:
		return "  no change was found, though there may be one\n"
	case c.Change == nil:
		return "  no change to these inputs gives another answer\n"
	}
	return fmt.Sprintf("  becomes %s with %s\n", oneLine(*c.ChangedTo), strings.Join(c.moves, ", and "))
}
