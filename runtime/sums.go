package runtime

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// A Sum is the score of a summing neuron, item by item. Base and then each of Dendrites, added in
// that order, give exactly Score.
type Sum struct {
	Class int
	Score float64
	Base  float64

	// The dendrites that fired, the weightiest first; and then those that add their own values.
	Dendrites []Contribution
}

// A Contribution is what one dendrite adds to a score.
type Contribution struct {
	Points   float64
	Weighted bool   // whether Points is the dendrite's weight, rather than its own value
	Tests    string // as in the .lnn file: "age < 25; home in (rent)". Of a union's, the one that sets its value.
	Name     string // the dendrite's, if it has one
	Line     int
	Column   int
}

// sums itemises the scores of those classes that are summing neurons.
func (n *Net) sums(x []float64, classes ...int) []Sum {
	p := n.program
	var sums []Sum
	for _, class := range classes {
		if len(p.Summands) > 0 && class >= 0 && class < p.Neurons && n.definition.Neurons[class].Join == ir.Sum {
			sums = append(sums, Sum{Class: class})
		}
	}
	if sums == nil {
		return nil
	}
	p.EachSummand(x, make([]float64, p.Slots), func(origin, neuron int, points float64) {
		i, b := slices.IndexFunc(sums, func(s Sum) bool { return s.Class == neuron }), p.Origins[origin]
		if i < 0 {
			return
		}
		if sums[i].Score += points; b.Join == ir.Sum {
			sums[i].Base = points
			return
		}
		sums[i].Dendrites = append(sums[i].Dendrites, Contribution{
			Points: points, Weighted: b.Adds, Tests: n.tests(b, x), Name: b.Name, Line: int(b.Pos.Line), Column: int(b.Pos.Column),
		})
	})
	for _, sum := range sums {
		weighted := sum.Dendrites
		if own := slices.IndexFunc(weighted, func(c Contribution) bool { return !c.Weighted }); own >= 0 {
			weighted = weighted[:own]
		}
		slices.SortStableFunc(weighted, func(a, b Contribution) int {
			return cmp.Or(cmp.Compare(math.Abs(b.Points), math.Abs(a.Points)), a.Line-b.Line)
		})
	}
	return sums
}

// tests words a dendrite. A union that adds its own value may have hundreds of members, of which one counts.
func (n *Net) tests(dendrite *ir.Block, x []float64) string {
	if dendrite.Adds || !dendrite.IsMax() || dendrite.Inhibitory || len(dendrite.Blocks) > 0 {
		return n.wording().Block(dendrite)
	}
	sources, _ := n.definition.Sources(x)
	best := slices.MaxFunc(dendrite.Synapses, func(a, b ir.Synapse) int {
		return cmp.Compare(a.Value(sources[a.Source]), b.Value(sources[b.Source]))
	})
	return n.wording().Synapse(&best)
}
