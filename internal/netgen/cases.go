package netgen

import (
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// A Case is a net, rows that probe it, and what the reference evaluator makes of them.
type Case struct {
	Seed    uint64
	Net     *ir.Net
	Rows    [][]float64
	Classes []int
	Scores  [][]float64
}

// Cases returns the cases for the first seeds, with about so many rows each.
func Cases(seeds, rows int) []Case {
	cases := make([]Case, seeds)
	for i := range cases {
		cases[i] = NewCase(uint64(i), Net(uint64(i)), rows)
	}
	return cases
}

// OutlierCases returns the cases for the [Outliers] of a seed.
func OutlierCases(seed uint64, rows int) []Case {
	var cases []Case
	for i, net := range Outliers(seed) {
		cases = append(cases, NewCase(uint64(i), net, rows))
	}
	return cases
}

// NewCase probes any net.
func NewCase(seed uint64, net *ir.Net, rows int) Case {
	c := Case{Seed: seed, Net: net, Rows: Rows(seed, net, rows)}
	for _, row := range c.Rows {
		class, scores := net.Evaluate(row)
		c.Classes, c.Scores = append(c.Classes, class), append(c.Scores, scores)
	}
	return c
}

// Check compares a back end's results for one row with the reference.
func (c Case) Check(row, class int, scores []float64) error {
	if class != c.Classes[row] || !SameNumbers(scores, c.Scores[row]) {
		return fmt.Errorf("seed %d, row %v: got class %d and scores %v, want %d and %v",
			c.Seed, c.Rows[row], class, scores, c.Classes[row], c.Scores[row])
	}
	return nil
}

// SameNumbers reports whether two lists are equal as numbers, with NaN equal to itself.
func SameNumbers(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return x == y || math.IsNaN(x) && math.IsNaN(y) })
}
