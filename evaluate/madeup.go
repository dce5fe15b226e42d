package evaluate

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// madeUpRows draws each input by itself. A trainer puts thresholds where the rows are, so values
// beside them stand in for the training data.
func madeUpRows(net *ir.Net, count int, random *rand.Rand) []float64 {
	width, landmarks := len(net.Inputs), landmarks(net)
	rows := make([]float64, count*width)
	for at := range rows {
		input, marks := &net.Inputs[at%width], landmarks[at%width]
		gap := random.IntN(len(marks) + 1)
		switch {
		case input.Categorical():
			rows[at] = float64(1 + random.IntN(len(input.Categories)))
		case len(marks) == 0:
			rows[at] = typical(input) + float64(cmp.Or(input.Spread, 1)*random.NormFloat64())
		case gap == 0 || gap == len(marks):
			reach := cmp.Or(input.Spread, marks[len(marks)-1]-marks[0], math.Abs(marks[0]), 1) / float64(len(marks))
			if rows[at] = marks[0] - float64(reach*random.Float64()); gap > 0 {
				rows[at] = marks[gap-1] + float64(reach*random.Float64())
			}
		default:
			rows[at] = marks[gap-1] + float64((marks[gap]-marks[gap-1])*random.Float64())
		}
		if input.StandIn != nil && random.IntN(20) == 0 {
			rows[at] = math.NaN()
		}
	}
	return rows
}

func typical(input *ir.Input) float64 {
	switch {
	case input.StandIn != nil:
		return *input.StandIn
	case input.Range != nil:
		return input.Range.Lo/2 + input.Range.Hi/2
	}
	return 0
}

// landmarks returns the distinct numbers that the net compares each input with, rising.
func landmarks(net *ir.Net) [][]float64 {
	marks := make([][]float64, len(net.Inputs))
	add := func(source ir.Ref, values ...float64) {
		for _, value := range values {
			if int(source) < len(marks) && math.Abs(value) < ir.MaxMagnitude {
				marks[source] = append(marks[source], value)
			}
		}
	}
	for i, root := range net.Roots() {
		root.Walk(func(b *ir.Block) {
			for _, s := range b.Synapses {
				switch {
				case i >= len(net.Rules) || !root.Inhibitory || !s.HasLo() || !s.HasHi():
					add(s.Source, s.Lo, s.Hi)
				default: // a bound on all likely values, which lie in its middle third
					add(s.Source, (2*s.Lo+s.Hi)/3, (s.Lo+2*s.Hi)/3)
				}
			}
		})
	}
	for _, def := range net.Defs {
		switch e := def.Expr.(type) {
		case ir.Curve:
			for _, knot := range e.Knots {
				add(e.Source, knot.X)
			}
		case ir.Metric:
			for j, entry := range net.Entries(e.Vector) {
				add(entry, e.Point[j].Lo, e.Point[j].Hi)
			}
		}
	}
	for i := range marks {
		slices.Sort(marks[i])
		marks[i] = slices.CompactFunc(marks[i], func(a, b float64) bool { return max(a, b) <= ir.Above(min(a, b)) })
	}
	return marks
}
