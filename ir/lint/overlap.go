package lint

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// overlaps finds the pairs of neurons that fire together. Facets are closed, so regions that were meant
// to be neighbours share one; only a point inside both counts. Trainers let regions overlap by design.
func (l *linter) overlaps() {
	if l.trained() {
		return
	}
	neurons := l.nodes(l.net.Roots()[len(l.net.Rules):])
	solver := l.space.NewSolver()
	for k := range neurons {
		for j := range k {
			if l.done() {
				return
			}
			first, second := &l.net.Neurons[j], &l.net.Neurons[k]
			if first.Join == ir.Sum || second.Join == ir.Sum { // totals are there to be compared
				continue
			}
			if row := l.insideBoth(solver, neurons[j], neurons[k], &first.Block, &second.Block); row != nil {
				l.warn(second.Pos, "neurons %q and %q overlap: both fire at %s", first.Name, second.Name, l.describe(row))
			}
		}
	}
}

// insideBoth returns a row on which both neurons fire, or nil. It looks for one deep inside first.
func (l *linter) insideBoth(solver *proof.Solver, a, b *proof.Node, blocks ...*ir.Block) []float64 {
	// score is the lesser of the neurons' scores, by the reference evaluator.
	score := func(row []float64) float64 {
		l.space.Work += 200 * int64(len(l.net.Defs))
		sources, valid := l.net.Sources(row)
		if !valid {
			return -1
		}
		return min(blocks[0].Value(sources), blocks[1].Value(sources))
	}
	inside := proof.Claim{Strict: true, Lenient: true}
	for _, solver.Margin = range []float64{1e-1, 1e-3, 1e-6, 1e-9} {
		switch solver.Solve(questionWork, inside.Of(a), inside.Of(b)) {
		case proof.Infeasible:
			return nil
		case proof.Feasible:
			row := solver.Row()
			if l.shorten(row, score); score(row) >= 0 {
				return row
			}
		}
	}
	return nil
}

// shorten rounds each input to the fewest digits that leave the score's sign no lower.
func (l *linter) shorten(row []float64, score func([]float64) float64) {
	for i, exact := range row {
		if exact == 0 || math.IsNaN(exact) || l.done() {
			continue
		}
		inside := score(row) > 0
		for digits := range 17 {
			row[i] = math.Round(exact) + 0 // which turns -0 into 0
			if digits > 0 {
				row[i], _ = strconv.ParseFloat(strconv.FormatFloat(exact, 'g', digits, 64), 64)
			}
			if now := score(row); now > 0 || now == 0 && !inside {
				break
			}
			row[i] = exact
		}
	}
}

// describe spells out a row. Of a long one it leaves out the zeros.
func (l *linter) describe(row []float64) string {
	const short = 12
	var parts []string
	for i, in := range l.net.Inputs {
		value := strconv.FormatFloat(row[i], 'g', -1, 64)
		switch {
		case math.IsNaN(row[i]):
			value = "missing"
		case in.Categorical():
			value = quoteIfOdd(in.Category(int(row[i])))
		case row[i] == 0 && len(row) > short:
			continue
		}
		parts = append(parts, fmt.Sprintf("%s = %s", quoteIfOdd(in.Name), value))
	}
	if len(parts) < len(row) {
		parts = append(parts, "every other input = 0")
	}
	return strings.Join(parts, ", ")
}

func quoteIfOdd(name string) string {
	isOdd := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit) && !strings.ContainsRune("_[]", r)
	}
	if name == "" || strings.ContainsFunc(name, isOdd) {
		return strconv.Quote(name)
	}
	return name
}
