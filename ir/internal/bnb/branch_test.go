package bnb

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// follow splits boxes as the search does, and goes down the side that has the row. It reports whether
// the row was ruled out, or else whether the case was found to hold all over its box.
func follow(t *testing.T, p *Problem, c Case, row []float64, random *rand.Rand) (ruledOut, met bool) {
	alone, within := p.everything(), p.everything()
	for i, x := range row {
		require.True(t, p.bound(alone, []Bound{{i, point(x)}}))
		if reach := math.Pow(10, float64(random.IntN(5)-3)); p.variables[i].cellOf == nil && !math.IsNaN(x) && random.IntN(4) > 0 {
			within.narrow(i, ir.Interval{Lo: x - reach*random.Float64(), Hi: x + reach*random.Float64()})
		}
	}
	exact := &intervals{Problem: p}
	exact.need(c.Inequalities)
	require.True(t, exact.update(alone))
	has := func(s *subproblem) bool {
		for i := range p.variables {
			if i < len(row) && !s.holds(i, row[i]) || i >= len(row) && !s.cells(i).Meets(alone.cells(i)) {
				return false
			}
		}
		return true
	}

	b := &brancher{intervals: &intervals{Problem: p}, ctx: t.Context(), start: p.Typical()}
	s := b.root(c.Inequalities, within, 1<<random.IntN(8))
	for range 40 {
		if s == nil || !b.propagate(s) || !has(s) {
			return true, false
		}
		if !slices.Contains(s.met, false) {
			return false, true
		}
		first, second, _ := b.split(s)
		if first == nil {
			break
		}
		require.NotEqual(t, has(first), has(second), "the halves must share out the rows")
		if s = first; has(second) {
			s = second
		}
	}
	return false, false
}

// Local search finds most rows before a faulty bound could hide them, so the bounds are tested alone.
func TestBoundsAgreeWithTheReferenceEvaluator(t *testing.T) {
	ruledOut, met := 0, 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		for _, net := range []*ir.Net{netgen.Net(seed), netgen.GridNet(seed), netgen.SumNet(seed)} {
			p := New(net)
			for _, row := range netgen.Rows(seed, net, 8) {
				if slices.ContainsFunc(row, func(x float64) bool { return math.Abs(x) > ir.MaxMagnitude }) {
					continue
				}
				for i, in := range net.Inputs {
					if in.Categorical() && !math.IsNaN(row[i]) {
						row[i] = float64(in.Code(row[i]))
					}
				}
				answer, _ := net.Evaluate(row)
				survives := func(c Case) bool { out, _ := follow(t, p, c, row, random); return !out }
				require.True(t, slices.ContainsFunc(p.Models[0].Answers(answer), survives), "seed %d, row %v", seed, row)

				other := random.IntN(len(net.Classes()))
				for _, c := range p.Models[0].Answers(other) {
					out, holds := follow(t, p, c, row, random)
					require.False(t, holds && other != answer, "seed %d, row %v", seed, row)
					if out {
						ruledOut++
					} else if holds {
						met++
					}
				}
			}
		}
	}
	assert.Greater(t, ruledOut, 500)
	assert.Greater(t, met, 300)
}

func TestShortest(t *testing.T) {
	for want, span := range map[float64]ir.Interval{
		0: {Lo: -3, Hi: 7}, 0.3: {Lo: 0.25, Hi: 0.37}, 90010: {Lo: ir.Above(90000), Hi: 90015}, -2e-7: {Lo: -2.5e-7, Hi: -1.1e-7}, 1.0 / 3: point(1.0 / 3),
	} {
		assert.Equal(t, want, shortest(span.Lo, span, nil))
	}
}
