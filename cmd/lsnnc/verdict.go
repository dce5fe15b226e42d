package main

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/internal/csvout"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/verify"
)

// proofFlags are for the commands that prove or refute.
type proofFlags struct {
	Given   []string      `sep:"none" placeholder:"TESTS" help:"Consider only the rows that pass these tests, written as in a rule."`
	Timeout time.Duration `default:"30s" placeholder:"TIME" help:"How long to search before giving up, such as 10s or 5m (default: ${default})."`
}

const vacuousWarning = "warning: no valid row passes the tests of --given, so any claim holds"

// premise parses --given, which may add definitions to the net. Its text is to end a claim.
func (f *proofFlags) premise(net *ir.Net) (given ir.Block, text string, err error) {
	if len(f.Given) == 0 {
		return ir.Block{}, "", nil
	}
	tests := strings.Join(f.Given, "; ")
	given, err = dsl.ParseBlock("--given", tests, net)
	return given, ", given " + tests, err
}

// exitWith ends a command that proves or refutes. As status 1 means refuted there, an error gives 2.
func exitWith(verdict verify.Verdict, err error) error {
	switch {
	case err != nil:
		return exitError{err, exitUsage}
	case verdict == verify.Refuted:
		return errReported
	case verdict == verify.Undecided:
		return exitError{errReported, exitUndecided}
	}
	return nil
}

// rowsAsCSV writes rows so that each net with these inputs reads back the very same values.
func rowsAsCSV(inputs []ir.Input, rows ...[]float64) []byte {
	cells := make([]string, len(inputs))
	for i, in := range inputs {
		cells[i] = inert(in.Name)
	}
	text := csvout.AppendRow(nil, cells...)
	for _, row := range rows {
		for i := range inputs {
			cells[i] = cellText(&inputs[i], row[i])
		}
		text = csvout.AppendRow(text, cells...)
	}
	return text
}

// looksGrouped matches a number that would be a thousand times larger with a decimal comma.
var looksGrouped = regexp.MustCompile(`^-?[1-9]\d{0,2}\.\d{3}$`)

func cellText(in *ir.Input, x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	if !in.Categorical() {
		text := numberText(x)
		if looksGrouped.MatchString(text) {
			text += "0"
		}
		return text
	}
	categories := cell.NewCategories(in.Categories, nil)
	text := in.Category(in.Code(x))
	for in.Code(x) == 0 && categories.Code(text) != 0 {
		text += "_"
	}
	return inert(text)
}

// inert keeps a spreadsheet from running text as a formula. The usual apostrophe would make it another
// name, but a zero-width space is dropped when a table is read.
func inert(text string) string {
	if written := csvout.AppendCell(nil, text); bytes.Count(written, []byte("'")) > strings.Count(text, "'") {
		return "\u200b" + text
	}
	return text
}

// numberText has all the digits that x needs, and an exponent only if it is very large or small.
func numberText(x float64) string {
	if size := math.Abs(x); size != 0 && size < 1e-6 || size >= 1e15 {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x+0, 'f', -1, 64)
}
