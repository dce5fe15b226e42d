package verify_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/verify"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var seeds = flag.Uint64("seeds", 200, "how many random nets each property test takes")

// A scorecards makes small random nets whose thresholds lie among 1, 2 and 3, so that a grid holds a row
// of every kind that they can tell apart.
type scorecards struct{ *rand.Rand }

func newScorecards(seed uint64) scorecards { return scorecards{rand.New(rand.NewPCG(seed, 18))} }

func (g scorecards) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g scorecards) test() string {
	switch input := g.pick("x", "y", "z", "c"); {
	case input == "c":
		return "c " + g.pick("in", "not in") + " (" + g.pick("a", "b", "a, other", "other") + ")" + g.pick("", "", " or missing")
	case input != "z" && g.IntN(6) == 0:
		return input + g.pick(" is missing", " is not missing")
	case input != "z" && g.IntN(4) == 0:
		return input + g.pick(" < ", " >= ") + g.pick("1", "2", "3") + " or missing"
	default:
		return input + g.pick(" < ", " <= ", " > ", " >= ") + g.pick("1", "2", "3")
	}
}

func (g scorecards) block() string {
	text := g.test()
	for range g.IntN(3) {
		text += "; " + g.test()
	}
	if g.IntN(8) == 0 {
		closed := strings.NewReplacer(" < ", " <= ", " > ", " >= ").Replace(g.test()) // a hole's faces must be on the grid
		return "any { " + text + "; inhibitory branch { z in [1, 2]; " + closed + " } }"
	}
	return "{ " + text + " }"
}

func (g scorecards) lines() []string {
	lines := []string{
		"lnn 1", "input x missing " + g.pick("0", "2") + ", y missing 1, z, c in (a, b) missing " + g.pick("other", "a"),
		g.pick("", "", "missing { at most 1 }", "missing { sentinels (2) }"), g.pick("", "probabilities { scale 0.3 }"),
	}
	for i := range g.IntN(3) {
		lines = append(lines, fmt.Sprintf("rule %s r%d %s", g.pick("A", "B"), i, g.block()))
	}
	for _, class := range []string{"A", "B", "C"}[:2+g.IntN(2)] {
		lines = append(lines, fmt.Sprintf("neuron %s sum { base %d", class, g.IntN(7)-3))
		for range g.IntN(7) {
			lines = append(lines, fmt.Sprintf("dendrite adds %d %s", g.IntN(7)-3, g.block()))
		}
		lines = append(lines, "}")
	}
	return append(lines, g.pick("", "", "otherwise D", "otherwise A"))
}

func parse(t testing.TB, lines ...string) *ir.Net {
	t.Helper()
	text := ""
	for _, line := range lines {
		text += line + "\n"
	}
	net, err := dsl.Parse("net.lnn", []byte(text))
	require.NoError(t, err, text)
	return net
}

var numbers = []float64{0.5, 1, 1.5, 2, 2.5, 3, 3.5, math.NaN()}

func grid() (rows [][]float64) {
	for _, x := range numbers {
		for _, y := range numbers {
			for _, z := range numbers {
				for _, c := range []float64{0, 1, 2, math.NaN()} {
					rows = append(rows, []float64{x, y, z, c})
				}
			}
		}
	}
	return rows
}

// premise returns a random premise, and an independent test of it.
func (g scorecards) premise(t testing.TB, net *ir.Net) (ir.Block, func(row []float64) bool) {
	has := func(row []float64, i int) bool { return !net.IsMissing(i, row[i]) }
	premises := []struct {
		text  string
		holds func(row []float64) bool
	}{
		{"x < 2; c in (a)", func(r []float64) bool { return has(r, 0) && r[0] < 2 && r[3] == 1 }},
		{"y >= 1; c not in (b)", func(r []float64) bool { return has(r, 1) && r[1] >= 1 && r[3] <= 1 }},
		{"x is missing; z in [1, 3]", func(r []float64) bool { return !has(r, 0) && r[2] >= 1 && r[2] <= 3 }},
		{"x > 3 or missing; y <= 1; z > 2", func(r []float64) bool { return (!has(r, 0) || r[0] > 3) && r[1] <= 1 && r[2] > 2 }},
		{"branch any { x <= 1; x >= 3 }", func(r []float64) bool { return r[0] <= 1 || r[0] >= 3 }},
	}
	k := g.IntN(len(premises) + 1)
	if k == len(premises) {
		return ir.Block{}, func([]float64) bool { return true }
	}
	given, err := dsl.ParseBlock("given", premises[k].text, net)
	require.NoError(t, err)
	return given, premises[k].holds
}

// patient is a context that ends only for a search that would hang.
func patient(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	t.Cleanup(cancel)
	return ctx
}

func answer(net *ir.Net, row []float64) string {
	if class, _ := net.Evaluate(row); class != ir.Invalid {
		return net.Classes()[class]
	}
	return ""
}

// A tally counts verdicts, so that a test can show that it met both kinds.
type tally map[verify.Verdict]int

func (c tally) check(t *testing.T, seed uint64, refutable bool, got verify.Verdict) {
	t.Helper()
	require.Equal(t, map[bool]verify.Verdict{false: verify.Proved, true: verify.Refuted}[refutable], got, "seed %d", seed)
	c[got]++
}

func (c tally) requireBoth(t *testing.T) {
	assert.Greater(t, min(c[verify.Proved], c[verify.Refuted]), int(*seeds/10), c)
}

func TestAnswersAgreeWithExhaustiveSearch(t *testing.T) {
	verdicts, rows := tally{}, grid()
	for seed := range *seeds {
		g := newScorecards(seed)
		net := parse(t, g.lines()...)
		given, holds := g.premise(t, net)
		class, always, decide := g.pick(net.Classes()...), seed%2 == 0, verify.Never
		if always {
			decide = verify.Always
		}
		refutes := func(row []float64) bool {
			got := answer(net, row)
			return holds(row) && got != "" && (got == class) != always
		}
		result, err := decide(patient(t), net, given, class)
		require.NoError(t, err)
		verdicts.check(t, seed, slices.ContainsFunc(rows, refutes), result.Verdict)
		require.True(t, result.Verdict == verify.Proved || refutes(result.Rows[0]), "seed %d", seed)
	}
	verdicts.requireBoth(t)
}

func TestEquivalenceAgreesWithExhaustiveSearch(t *testing.T) {
	verdicts, rows := tally{}, grid()
	for seed := range *seeds {
		g := newScorecards(seed)
		lines := g.lines()
		a := parse(t, lines...)
		switch k := 1 + g.IntN(len(lines)-1); {
		case k <= 3:
			lines[k] = g.lines()[k]
		case len(lines[k]) > 1 && lines[k][0] != 'n':
			lines[k] = ""
		}
		b := parse(t, lines...)
		given, holds := g.premise(t, a)
		differ := func(row []float64) bool {
			return answer(a, row) != answer(b, row) && (len(given.Synapses)+len(given.Blocks) == 0 || holds(row) && answer(a, row) != "")
		}
		result, err := verify.Equivalent(patient(t), a, b, given)
		require.NoError(t, err)
		verdicts.check(t, seed, slices.ContainsFunc(rows, differ), result.Verdict)
		require.True(t, result.Verdict == verify.Proved || differ(result.Row), "seed %d", seed)
	}
	verdicts.requireBoth(t)
}

// standing is the probability of a class or, without one, 1 if it is the answer. It is NaN for an invalid row.
func standing(net *ir.Net, class int, row []float64) float64 {
	got, scores := net.Evaluate(row)
	if got == ir.Invalid {
		return math.NaN()
	} else if net.Softmax == nil || class >= len(scores) {
		return map[bool]float64{true: 1}[got == class]
	}
	total := 0.0
	for _, score := range scores {
		total += math.Exp(net.Softmax.Scale * (score - scores[class]))
	}
	return 1 / total
}

func TestMonotoneAgreesWithExhaustiveSearch(t *testing.T) {
	verdicts, rows := tally{}, grid()
	for seed := range *seeds {
		g := newScorecards(seed)
		net := parse(t, g.lines()...)
		given, holds := g.premise(t, net)
		class, input, decreasing := g.IntN(len(net.Classes())), g.IntN(3), g.IntN(2) == 0
		breaks := func(low, high []float64) bool {
			if !(low[input] < high[input]) || net.IsMissing(input, low[input]) || net.IsMissing(input, high[input]) || !holds(low) || !holds(high) {
				return false
			}
			rise := standing(net, class, high) - standing(net, class, low)
			return decreasing && rise > 1e-12 || !decreasing && rise < -1e-12
		}
		refutable := slices.ContainsFunc(rows, func(low []float64) bool {
			return slices.ContainsFunc(numbers, func(x float64) bool {
				high := slices.Clone(low)
				high[input] = x
				return breaks(low, high)
			})
		})
		result, err := verify.Monotone(patient(t), net, given, ir.Monotone{Class: net.Classes()[class], Input: net.Inputs[input].Name, Decreasing: decreasing})
		require.NoError(t, err)
		verdicts.check(t, seed, refutable, result.Verdict)
		require.True(t, result.Verdict == verify.Proved || breaks(result.Rows[0], result.Rows[1]), "seed %d", seed)
	}
	verdicts.requireBoth(t)
}

func TestChangeAgreesWithExhaustiveSearch(t *testing.T) {
	verdicts, rows := tally{}, grid()
	for seed := range *seeds {
		g := newScorecards(seed)
		net, free := parse(t, g.lines()...), g.Perm(4)[:1+g.IntN(3)]
		row := rows[g.IntN(len(rows))]
		if answer(net, row) == "" {
			continue
		}
		flips := func(changed []float64) bool {
			for i := range row {
				gap, wasGap := net.IsMissing(i, changed[i]), net.IsMissing(i, row[i])
				if same := changed[i] == row[i] || gap && wasGap; !same && (gap || !slices.Contains(free, i)) {
					return false
				}
			}
			return answer(net, changed) != "" && answer(net, changed) != answer(net, row)
		}
		changed, verdict := verify.NewChanger(net, free).Change(patient(t), row)
		verdicts.check(t, seed, slices.ContainsFunc(rows, flips), verdict)
		require.True(t, verdict == verify.Proved || flips(changed), "seed %d", seed)
	}
	verdicts.requireBoth(t)
}
