package main

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
)

// A textLayout describes rows to a person.
type textLayout struct {
	netName           string
	openings          map[ir.Pos]string // the start of each rule and dendrite, as it is written
	inputs, dendrites int               // the most to show
}

// maxENeurons is the most that the text spells out. A rotated box may read hundreds.
const maxENeurons = 16

func (l textLayout) text(r explainedRow) string {
	if r.Class == nil {
		return fmt.Sprintf("row %d: invalid\n", r.Row)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "row %d: %s%s\n", r.Row, oneLine(*r.Class), r.verdict())
	if opening, ok := l.openings[r.decidedAt]; ok {
		reason := "decided by"
		if r.firesNone && !r.ByRule {
			reason = "nearest is"
		}
		fmt.Fprintf(&out, "  %s %s:%d: %s\n", reason, l.netName, r.Line, opening)
	}
	for _, sum := range r.Sums {
		l.writeSum(&out, sum)
	}
	if r.Sums == nil && !r.ByRule { // else they are among the lines above
		writeReasons(&out, "for", r.For)
		writeReasons(&out, "against", r.Against)
	}
	for _, e := range r.ENeurons[:min(len(r.ENeurons), maxENeurons)] {
		fmt.Fprintf(&out, "  %s = %s = %.7g\n", oneLine(e.Name), oneLine(e.Sum), e.Value)
	}
	if more := len(r.ENeurons) - maxENeurons; more > 0 {
		fmt.Fprintf(&out, "  and %s\n", plural.Count(more, "more E neuron"))
	}
	out.WriteString(r.explainedChange.line())
	radiusText := roundedDown
	if r.Radius > 0.99*ir.MaxMagnitude { // only the end of the valid values stops it
		radiusText = func(float64) string { return "unlimited" }
	}
	fmt.Fprintf(&out, "  certified radius %s\n", radiusText(r.Radius))
	if l.inputs > 0 {
		writeInputs(&out, r.Inputs[:min(l.inputs, len(r.Inputs))], radiusText)
	}
	return out.String()
}

// verdict follows the answer's name.
func (r explainedRow) verdict() string {
	rule := ", by a rule"
	if r.Rule != "" {
		rule = ", by the rule " + oneLine(r.Rule)
	}
	switch {
	case r.ByRule && r.RunnerUp != nil:
		return fmt.Sprintf("%s; the runner-up is %s", rule, oneLine(*r.RunnerUp))
	case r.ByRule:
		return rule
	case r.Line == 0:
		return ", as no rule holds"
	case r.RunnerUp == nil:
		return ""
	case r.firesNone:
		return fmt.Sprintf(", as no neuron fires; %s falls short by %s", oneLine(*r.RunnerUp), score(r.Margin))
	}
	return fmt.Sprintf(", ahead of %s by %s", oneLine(*r.RunnerUp), score(r.Margin))
}

// score keeps every digit of a whole number, since points add up exactly.
func score(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) < ir.MaxPoints {
		return strconv.FormatInt(int64(v), 10)
	}
	return strconv.FormatFloat(v, 'g', 4, 64)
}

// writeSum lists points that add up to the score.
func (l textLayout) writeSum(out io.Writer, sum explainedSum) {
	fmt.Fprintf(out, "  %s scores %s\n", oneLine(sum.Class), strconv.FormatFloat(sum.Score, 'f', -1, 64))
	if len(sum.Dendrites) == 0 {
		return
	}
	table := tabwriter.NewWriter(out, 0, 0, 4, ' ', tabwriter.AlignRight)
	item := func(points float64, what string) {
		fmt.Fprintf(table, "%s\t  %s\n", strconv.FormatFloat(points, 'f', -1, 64), what)
	}
	item(sum.Base, "base")
	weighted := len(sum.Dendrites)
	for weighted > 0 && !sum.Dendrites[weighted-1].Weighted {
		weighted--
	}
	shown, rest := min(weighted, l.dendrites), 0.0
	for _, d := range sum.Dendrites[:shown] {
		item(d.Points, d.text())
	}
	for _, d := range sum.Dendrites[shown:weighted] {
		rest += d.Points
	}
	if shown < weighted {
		item(rest, plural.Count(weighted-shown, "more dendrite"))
	}
	for _, d := range sum.Dendrites[weighted:] {
		item(d.Points, "the value of "+d.text())
	}
	table.Flush()
}

func (d explainedDendrite) text() string {
	if d.Name == "" {
		return oneLine(d.Tests)
	}
	return oneLine(d.Name) + ": " + oneLine(d.Tests)
}

func writeReasons(out io.Writer, side string, reasons []explainedReason) {
	var texts []string
	for _, reason := range reasons {
		texts = append(texts, oneLine(reason.Text))
	}
	if texts != nil {
		fmt.Fprintf(out, "  %s: %s\n", side, strings.Join(texts, ", "))
	}
}

func writeInputs(out io.Writer, inputs []explainedInput, radiusText func(float64) string) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  input\tvalue\tweight\ttoward\tradius")
	for _, in := range inputs {
		value, toward, radius := in.Value.String(), in.Toward.String(), radiusText(in.Radius)
		if in.Missing {
			value = "missing, so " + value
		}
		if in.Weight == 0 {
			toward = "-"
		}
		if in.Missing || in.Value.of.Categorical() {
			radius = "-"
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\t%s\n", oneLine(in.Name), value, score(in.Weight), toward, radius)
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
