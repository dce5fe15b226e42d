package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
	"golang.org/x/sync/errgroup"
)

type explainCommand struct {
	Net  string `arg:"" help:"The .lnn file."`
	Data string `arg:"" help:"The rows to explain."`
	JSON bool   `name:"json" help:"Print one JSON object a row, with every input."`
	Top  uint   `default:"5" placeholder:"N" help:"How many inputs to show for a row (default: ${default})."`
	readFlags
}

func (*explainCommand) Help() string {
	return `For each row: the answer and the runner-up, the dendrite or rule that decides, the inputs that weigh most, and how far the inputs can move with no change to the answer.

	lsnnc explain iris.lnn iris.csv`
}

// explainTogether is how many rows are explained at once, on all cores.
const explainTogether = 32

func (c *explainCommand) Run(ctx context.Context, con *console) error {
	definition, src, err := con.loadSource(c.Net)
	if err != nil {
		return err
	}
	net, err := runtime.New(definition)
	if err != nil {
		return err
	}
	rows, err := con.loadRows(c.Data, definition, c.options())
	if err != nil {
		return err
	}
	lines, faults := bytes.Split(src, []byte("\n")), rows.Faults
	for first := 0; first < rows.Len() && ctx.Err() == nil && con.stdout.err == nil; first += explainTogether {
		for _, r := range explainRows(net, rows, first) {
			if len(faults) > 0 && faults[0].Row == r.Row-1 {
				con.report(faults[0].Err)
				r.Error, faults = faults[0].Err.Error(), faults[1:]
			}
			if !c.JSON {
				con.printf("%s\n", r.text(inputName(c.Net), lines, int(c.Top)))
				continue
			}
			encoder := json.NewEncoder(&con.stdout)
			encoder.SetEscapeHTML(false)
			if err := encoder.Encode(r); err != nil {
				return err
			}
		}
	}
	if len(rows.Faults) > 0 {
		return errReported
	}
	return ctx.Err()
}

// An explainedRow is a runtime.Explanation in the data's own words.
type explainedRow struct {
	Row      int              `json:"row"`
	Class    *string          `json:"class"`
	RunnerUp *string          `json:"runner_up"`
	Margin   float64          `json:"margin"`
	ByRule   bool             `json:"by_rule"`
	Dendrite string           `json:"dendrite,omitempty"`
	Line     int              `json:"line,omitempty"`
	Radius   float64          `json:"radius"`
	Inputs   []explainedInput `json:"inputs,omitempty"`
	Error    string           `json:"error,omitempty"`

	firesNone bool
}

type explainedInput struct {
	Name    string     `json:"name"`
	Value   inputValue `json:"value"`
	Missing bool       `json:"missing,omitempty"`
	Weight  float64    `json:"weight"`
	Toward  inputValue `json:"toward"`
	Radius  float64    `json:"radius"`
}

// An inputValue is a number or a category.
type inputValue struct {
	of    *ir.Input
	value float64
}

func (v inputValue) category() string {
	if v.value == 0 {
		return ir.OtherCategory
	}
	return v.of.Categories[int(v.value)-1]
}

func (v inputValue) MarshalJSON() ([]byte, error) {
	if v.of.Categorical() {
		return json.Marshal(v.category())
	}
	return json.Marshal(v.value)
}

func (v inputValue) String() string {
	if v.of.Categorical() {
		return oneLine(v.category())
	}
	return strconv.FormatFloat(v.value, 'g', 7, 64)
}

func explainRows(net *runtime.Net, rows *dataset.Rows, first int) []explainedRow {
	explained := make([]explainedRow, min(explainTogether, rows.Len()-first))
	var group errgroup.Group
	for i := range explained {
		group.Go(func() error {
			explained[i] = explainRow(net, rows.Row(first+i))
			explained[i].Row = first + i + 1
			return nil
		})
	}
	group.Wait()
	return explained
}

func explainRow(net *runtime.Net, row []float64) explainedRow {
	e := net.Explain(row)
	if e.Class == runtime.Invalid {
		return explainedRow{}
	}
	r := explainedRow{Class: new(net.Label(e.Class)), Margin: e.Margin, ByRule: e.ByRule, Dendrite: e.Dendrite, Line: e.Line, Radius: e.Radius}
	r.firesNone = e.Class == net.NumNeurons()
	if e.RunnerUp != runtime.Invalid {
		r.RunnerUp = new(net.Label(e.RunnerUp))
	}
	for _, in := range e.Inputs {
		of := &net.Definition().Inputs[in.Input]
		r.Inputs = append(r.Inputs, explainedInput{in.Name, inputValue{of, in.Value}, math.IsNaN(row[in.Input]), in.Weight, inputValue{of, in.Toward}, in.Radius})
	}
	return r
}

func (r explainedRow) text(netName string, lines [][]byte, top int) string {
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
	fmt.Fprintf(&out, "\n  %s %s:%d: %s\n", reason, netName, r.Line, excerpt(lines[min(r.Line, len(lines))-1:]))
	fmt.Fprintf(&out, "  certified radius %s\n", roundedDown(r.Radius))

	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for i, in := range r.Inputs[:min(top, len(r.Inputs))] {
		if i == 0 {
			fmt.Fprintln(table, "  input\tvalue\tweight\ttoward\tradius")
		}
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
	return out.String()
}

// excerpt puts the start of a block, which opens on the first of these lines, on one short line.
func excerpt(lines [][]byte) string {
	const width = 72
	var text []rune
	for open := 0; len(lines) > 0 && len(text) <= width && (open > 0 || len(text) == 0); lines = lines[1:] {
		open += bytes.Count(lines[0], []byte("{")) - bytes.Count(lines[0], []byte("}"))
		text = append(text, bytes.Runes(bytes.Join(append(bytes.Fields(lines[0]), nil), []byte(" ")))...)
	}
	if len(text) > width {
		text = append(text[:width-1], '…')
	}
	return oneLine(strings.TrimSpace(string(text)))
}

// roundedDown shortens a radius to three digits without making it larger.
func roundedDown(radius float64) string {
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(radius, 'e', 16, 64), "e")
	short, _ := strconv.ParseFloat(digits[:4]+"e"+exponent, 64)
	return strconv.FormatFloat(short, 'g', -1, 64)
}

// oneLine quotes text that would break a line or steer the terminal.
func oneLine(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
