package kernel_test

import (
	"math"
	"slices"
	"testing"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/require"
)

// referenceMargin is the margin of an explanation, for the same answer on another row.
func referenceMargin(net *ir.Net, p *lower.Program, e kernel.Explanation, noneFires bool, row []float64) float64 {
	if e.Origin >= 0 && e.Origin < len(net.Rules) {
		sources, _ := net.Sources(row)
		return p.Origins[e.Origin].Value(sources)
	}
	_, scores := net.Evaluate(row)
	own := 0.0
	if !noneFires {
		own = scores[e.Class]
	}
	if e.Class < len(scores) {
		scores = slices.Delete(scores, e.Class, e.Class+1)
	}
	if len(scores) == 0 || net.Otherwise != nil && e.Class != net.OtherwiseClass() {
		scores = append(scores, 0)
	}
	return own - slices.Max(scores)
}

func TestAWeightIsTheFallInTheMargin(t *testing.T) {
	small := slices.Concat(netgen.Cases(120, 3), netgen.SumCases(120, 3), netgen.ShapedCases(70, 3))
	checkWeights(t, small, false)
	checkWeights(t, slices.Concat(netgen.WideCases(44, 2), small), true)
}

func checkWeights(t *testing.T, cases []netgen.Case, wide bool) {
	for _, c := range cases {
		require.NoError(t, c.Net.Verify())
		p, infos := lower.Lower(c.Net), lower.InputInfos(c.Net)
		explain := p.Explain
		if wide {
			explain = p.ExplainWide
		}
		influences := make([]kernel.Influence, p.Inputs)
		for i, row := range c.Rows[:2] {
			e := explain(p.Model(), row, infos, make([]float64, p.ExplainScratch(p.Model(), infos, wide)), influences)
			if e.Class == ir.Invalid {
				continue
			}
			noneFires := e.Class == c.Net.OtherwiseClass() && (e.Class == p.Neurons || c.Scores[i][e.Class] < 0)
			for k := 0; k < len(influences); k += 1 + k/8 {
				in, want := influences[k], 0.0
				moves := []float64{in.Value - infos[in.Input].Scale, in.Value + infos[in.Input].Scale}
				if categories := infos[in.Input].Categories; categories > 0 {
					moves = nil
					for code := range categories + 1 {
						moves = append(moves, float64(code))
					}
				}
				for _, to := range moves {
					moved := slices.Clone(row)
					if moved[in.Input] = to; math.Abs(to) <= ir.MaxMagnitude && !c.Net.IsMissing(in.Input, to) {
						want = max(want, e.Margin-referenceMargin(c.Net, p, e, noneFires, moved))
					}
				}
				require.InDelta(t, want, in.Weight, 1e-9*(1+math.Abs(e.Margin)), "seed %d, %d inputs, input %d", c.Seed, p.Inputs, in.Input)
			}
		}
	}
}
