package boost

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

const (
	maxSources = 300
	slopeRows  = 512 // from which spreads, correlations and slopes are estimated
)

// A source is a number that may become part of a sum, with its values on the screened rows.
type source struct {
	terms          []term
	values         []float64
	median, spread float64
	standard       []float64 // the first values in spreads from the median, with outliers drawn in
}

func newSource(terms []term, values []float64) source {
	s := source{terms: terms, values: values}
	few := values[:min(len(values), slopeRows)]
	s.median, s.spread = middle(few)
	for _, v := range few {
		s.standard = append(s.standard, min(max((v-s.median)/s.spread, -2), 2))
	}
	mean := sum(s.standard) / float64(len(few))
	for i := range s.standard {
		s.standard[i] -= mean
	}
	return s
}

// middle returns the median, and half the width of the middle nine tenths.
func middle(values []float64) (median, spread float64) {
	sorted := slices.Sorted(slices.Values(values))
	n := len(sorted)
	return sorted[n/2], float64((sorted[n-1-n/20] - sorted[n/20]) / 2)
}

func (a *source) correlation(b *source) float64 {
	return dot(a.standard, b.standard) / math.Sqrt(dot(a.standard, a.standard)*dot(b.standard, b.standard))
}

// slope regresses a on b, without the rows that lie far off the line, and rounds the result as far
// as the scatter about that line allows.
func (a *source) slope(b *source, start float64) float64 {
	slope, tolerance := start, 0.0
	rest := make([]float64, len(a.standard))
	for range 4 {
		for i := range rest {
			rest[i] = a.values[i] - a.median - float64(slope*(b.values[i]-b.median))
		}
		centre, spread := middle(rest)
		var n, x, y, xx, xy float64
		for i, v := range rest {
			if u := (b.values[i] - b.median) / b.spread; math.Abs(v-centre) <= 2*spread && math.Abs(u) < 4 {
				n, x, y, xx, xy = n+1, x+u, y+v, xx+square(u), xy+float64(u*v)
			}
		}
		if scatter := xx - x*x/n; scatter > 0 {
			slope += (xy - x*y/n) / scatter / b.spread
		}
		tolerance = 0.15 * spread / b.spread
	}
	return geometry.Shortest(slope, tolerance)
}

// factors returns the numbers f for which a + f·b may be worth a try.
func (a *source) factors(b *source, correlation float64) (factors []float64) {
	short := func(x float64) float64 { return geometry.Shortest(x, math.Abs(x)/16) }
	ratio := a.spread / b.spread
	if ratio > 0.2 && ratio < 5 { // they may well have one unit
		factors = append(factors, -1, 1)
	}
	if math.Abs(correlation) > 0.6 {
		return append(factors, -a.slope(b, math.Copysign(ratio, correlation)))
	}
	return append(factors, short(ratio), -short(ratio))
}

// sources returns the numbers that have no gaps and no constraints, the most useful first.
func (t *trainer) sources(d *data, gains []float64, rows []int32) (sources []source) {
	order := upTo[int](len(d.columns))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(gains[j], gains[i]) })
	for _, j := range order {
		c := d.columns[j]
		constrained := slices.ContainsFunc(t.Monotone, func(m Monotone) bool { return m.Input == c.input() })
		if c.categorical() || c.hasGaps || len(c.cuts) < 4 || constrained || len(sources) == maxSources {
			continue
		}
		values := make([]float64, len(rows))
		for i, r := range rows {
			values[i] = value(d.table.Row(int(r)), c.terms)
		}
		if s := newSource(c.terms, values); s.spread > 0 {
			sources = append(sources, s)
		}
	}
	return sources
}
