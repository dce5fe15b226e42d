package boost

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

const (
	pairedSources = 12  // the most useful, each of which is paired with each
	screenedInput = 300 // among which the strongly correlated are paired too
	screenRows    = 8192
	slopeRows     = 512
	screenBins    = 20
	screenClasses = 8
	maxTerms      = 4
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

// A proposal is a sum, and how far the errors of a pilot vary along it, in standard deviations.
type proposal struct {
	terms    []term
	evidence float64
}

// proposeSums returns the sums of two sources along which the pilot's held-out errors vary most.
func (t *trainer) proposeSums(d *data, pilot *committee, held []int32) ([][]term, error) {
	// The rows may be sorted, and the first few must stand for all.
	places := upTo[int32](len(held))
	newRand(t.Seed, stageBins, 1).Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	places = places[:min(len(places), screenRows)]
	if len(places) < 5*screenBins {
		return nil, nil
	}
	rows, errors := gather(held, places), make([][]float32, d.classes)
	predicted := newSoftmax(pilot.held)
	for class := range errors {
		for i, r := range rows {
			miss := -predicted.probability(class, int(places[i]))
			if int(d.labels[r]) == class {
				miss++
			}
			errors[class] = append(errors[class], miss*d.weights[r])
		}
	}
	errors = errors[firstLearned(d.classes):min(d.classes, screenClasses)]
	sources := t.sources(d, pilot.gains, rows)
	best, err := parallel.Map(t.ctx, len(sources), func(j int) (found []proposal) {
		for i := range j {
			a, b := &sources[i], &sources[j]
			correlation := a.correlation(b)
			if j >= pairedSources && math.Abs(correlation) < 0.9 || len(found) > pairedSources {
				continue
			}
			var best proposal
			for _, factor := range a.factors(b, correlation) {
				if p := propose(a, b, factor, errors); p.evidence > best.evidence && !d.has(p.terms) {
					best = p
				}
			}
			found = append(found, best)
		}
		return found
	})
	proposals := slices.Concat(best...)
	slices.SortStableFunc(proposals, func(a, b proposal) int { return cmp.Compare(b.evidence, a.evidence) })
	var sums [][]term
	for _, p := range proposals[:min(len(proposals), sumsTried)] {
		if p.evidence > sumEvidence {
			sums = append(sums, p.terms)
		}
	}
	return sums, err
}

func (d *data) has(terms []term) bool {
	return slices.ContainsFunc(d.columns, func(c column) bool { return slices.Equal(c.terms, terms) })
}

// sources returns the numbers that have no gaps and no constraints, the most useful first.
func (t *trainer) sources(d *data, gains []float64, rows []int32) (sources []source) {
	order := upTo[int](len(d.columns))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(gains[j], gains[i]) })
	for _, j := range order {
		c := d.columns[j]
		constrained := slices.ContainsFunc(t.Monotone, func(m Monotone) bool { return m.Input == c.input() })
		if c.categorical() || c.hasGaps || len(c.cuts) < 4 || constrained || len(sources) == screenedInput {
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

// propose bins a + factor·b, and takes the χ² of the errors over those bins.
func propose(a, b *source, factor float64, errors [][]float32) proposal {
	terms := slices.Clone(a.terms)
	for _, t := range b.terms {
		product := float64(t.factor * factor)
		repeated := slices.ContainsFunc(a.terms, func(u term) bool { return u.input == t.input })
		if repeated || !(math.Abs(product) > 1e-30 && math.Abs(product) < 1e30) {
			return proposal{}
		}
		terms = append(terms, term{t.input, geometry.Shortest(product, math.Abs(product)*1e-9)})
	}
	values := slices.Clone(a.values)
	addScaled(values, b.values, factor)
	median, spread := middle(values[:min(len(values), slopeRows/2)])
	if len(terms) > maxTerms || !(spread > 0) {
		return proposal{}
	}
	var excess, bins float64
	for _, misses := range errors {
		var totals, squares [screenBins]float64
		for i, v := range values {
			bin := int(min(max(float64((v-median)/spread*(screenBins/2))+screenBins/2, 0), screenBins-1))
			totals[bin] += float64(misses[i])
			squares[bin] += square(float64(misses[i]))
		}
		for bin, total := range totals {
			if squares[bin] > 0 {
				excess, bins = excess+square(total)/(squares[bin]+0.1)-1, bins+1
			}
		}
	}
	return proposal{terms, excess / math.Sqrt(2*bins+1)}
}
