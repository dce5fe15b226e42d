package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode/utf8"
)

// text describes the row to a person. opening quotes the rule or dendrite that decides.
func (r explainedRow) text(netName, opening string, top uint) string {
	if r.Class == nil {
		return fmt.Sprintf("row %d: invalid\n", r.Row)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "row %d: %s", r.Row, oneLine(*r.Class))
	reason := "decided by"
	switch {
	case r.ByRule && r.RunnerUp != nil:
		fmt.Fprintf(&out, ", by a rule; the runner-up is %s", oneLine(*r.RunnerUp))
	case r.firesNone && !r.ByRule:
		fmt.Fprintf(&out, ", as no neuron fires; %s falls short by %.4g", oneLine(*r.RunnerUp), r.Margin)
		reason = "nearest is"
	case r.RunnerUp != nil:
		fmt.Fprintf(&out, ", ahead of %s by %.4g", oneLine(*r.RunnerUp), r.Margin)
	}
	fmt.Fprintf(&out, "\n  %s %s:%d: %s\n", reason, netName, r.Line, opening)
	fmt.Fprintf(&out, "  certified radius %s\n", roundedDown(r.Radius))
	if top > 0 {
		writeInputs(&out, r.Inputs[:min(top, uint(len(r.Inputs)))])
	}
	return out.String()
}

func writeInputs(out io.Writer, inputs []explainedInput) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  input\tvalue\tweight\ttoward\tradius")
	for _, in := range inputs {
		value, toward, radius := in.Value.String(), in.Toward.String(), roundedDown(in.Radius)
		if in.Missing {
			value = "missing, so " + value
		}
		if in.Weight == 0 {
			toward = "-"
		}
		if in.Missing || in.Value.of.Categorical() {
			radius = "-"
		}
		fmt.Fprintf(table, "  %s\t%s\t%.4g\t%s\t%s\n", oneLine(in.Name), value, in.Weight, toward, radius)
	}
	table.Flush()
}

func (v inputValue) String() string {
	if v.of.Categorical() {
		return oneLine(v.of.Category(int(v.value)))
	}
	return strconv.FormatFloat(v.value, 'g', 7, 64)
}

// roundedDown shortens a radius to three digits without making it larger.
func roundedDown(radius float64) string {
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(radius, 'e', 16, 64), "e")
	short, _ := strconv.ParseFloat(digits[:4]+"e"+exponent, 64)
	return strconv.FormatFloat(short, 'g', -1, 64)
}

// oneLine quotes text that would not show, break a line or steer the terminal.
func oneLine(text string) string {
	if text == "" || !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
