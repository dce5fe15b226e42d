package netgen

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// Rows returns about n rows that probe a net: random ones, ones on a grid where ties are common,
// ones exactly on a bound and a float to each side, pairs a float apart with different answers,
// and ones with gaps, infinities and huge values.
func Rows(seed uint64, net *ir.Net, n int) [][]float64 {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 2)), net: net}
	var direct []ir.Synapse
	net.EachSynapse(func(s *ir.Synapse) {
		if int(s.Source) < len(net.Inputs) {
			direct = append(direct, *s)
		}
	})
	rows := g.acrossBoundary()
	for len(rows) < n {
		row := g.row()
		switch kind := g.IntN(8); {
		case kind == 0:
			row[g.IntN(len(row))] = pick(g.Rand, math.NaN(), math.NaN(), math.Inf(1), math.Inf(-1), 1e100, -1e100,
				math.Nextafter(1e100, 1e200), math.Nextafter(-1e100, -1e200), math.Copysign(0, -1), 5e-324)
		case kind <= 2 && len(direct) > 0:
			s := pick(g.Rand, direct...)
			bound := s.Lo
			if !s.HasLo() || s.HasHi() && g.chance(0.5) {
				bound = s.Hi
			}
			rows = appendAround(rows, row, int(s.Source), bound)
			continue
		case kind == 3:
			i := g.IntN(len(row))
			rows = appendAround(rows, row, i, row[i])
			continue
		}
		rows = append(rows, row)
	}
	return rows
}

func (g *generator) row() []float64 {
	g.onGrid = g.chance(0.5)
	row := g.numbers(len(g.net.Inputs))
	for i, in := range g.net.Inputs {
		if in.Categorical() && g.chance(0.8) {
			row[i] = float64(g.IntN(len(in.Categories) + 2))
		}
	}
	if g.net.MaxMissing != nil || len(g.net.Sentinels) > 0 || slices.ContainsFunc(g.net.Defs, testsGap) {
		g.addGaps(row)
	}
	return row
}

// addGaps leaves out some of the inputs that have stand-ins.
func (g *generator) addGaps(row []float64) {
	share := pick(g.Rand, 0, 0.2, 0.7)
	for i, in := range g.net.Inputs {
		if in.StandIn != nil && g.chance(share) {
			row[i] = pick(g.Rand, append([]float64{math.NaN()}, g.net.Sentinels...)...)
		}
	}
}

// appendAround appends the row with input i at v, and at the floats on each side of v.
func appendAround(rows [][]float64, row []float64, i int, v float64) [][]float64 {
	for _, near := range []float64{v, ir.Above(v), ir.Below(v)} {
		row = slices.Clone(row)
		row[i] = near
		rows = append(rows, row)
	}
	return rows
}

// acrossBoundary bisects between two rows with different answers, if it finds such a pair.
func (g *generator) acrossBoundary() [][]float64 {
	answer := func(row []float64) int {
		class, _ := g.net.Evaluate(row)
		return class
	}
	a := g.row()
	class := answer(a)
	for range 8 {
		b := g.row()
		if answer(b) == class {
			continue
		}
		for range 60 {
			middle := make([]float64, len(a))
			for i := range middle {
				middle[i] = (a[i] + b[i]) / 2
			}
			if answer(middle) == class {
				a = middle
			} else {
				b = middle
			}
		}
		return [][]float64{a, b}
	}
	return nil
}

func testsGap(def ir.Def) bool {
	_, is := def.Expr.(ir.Missing)
	return is
}
