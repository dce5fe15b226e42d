package boost

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

const (
	pairedSources = 12 // the most useful are all paired; the others only if they are strongly correlated
	maxTerms      = 4
	screenRows    = 6000
	screenBins    = 20
	screenClasses = 6

	sumsTried   = 4   // in a round, for each of a proposal's two reasons
	sumEvidence = 3.0 // in standard deviations, for a sum to be tried
)

// A proposal is a sum of two sources, with two reasons to try it, each in standard deviations.
type proposal struct {
	terms  []term
	errors float64 // how far a pilot's errors vary along it
	lift   float64 // how much more the labels vary along it than along either source
}

// proposeSums screens sums of two sources on the pilot's held-out rows, and returns the best few.
func (t *trainer) proposeSums(d *data, pilot *committee, held []int32) ([][]term, error) {
	// The rows may be sorted, and the first few must stand for all.
	places := upTo[int32](len(held))
	newRand(t.Seed, stageBins, 1).Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	places = places[:min(len(places), screenRows)]
	if len(places) < 5*screenBins {
		return nil, nil
	}
	rows := gather(held, places)
	errors := d.misses(rows, newSoftmax(pilot.held), places)
	labels := d.misses(rows, newSoftmax(level(d.priors(d.weights), 1)), make([]int32, len(rows)))
	sources := t.sources(d, pilot.gains, rows)
	alone := make([]float64, len(sources))
	for i, s := range sources {
		alone[i] = labels.along(binEvenly(s.values))
	}
	found, err := parallel.Map(t.ctx, len(sources), func(j int) (found []proposal) {
		for i := 0; i < j && (j < pairedSources || len(found) < 4); i++ {
			a, b := &sources[i], &sources[j]
			correlation := a.correlation(b)
			if j >= pairedSources && math.Abs(correlation) < 0.9 {
				continue
			}
			var byErrors, byLift proposal
			for _, factor := range a.factors(b, correlation) {
				terms, values := a.plus(b, factor)
				if terms == nil || d.has(terms) {
					continue
				}
				bins := binEvenly(values)
				if evidence := errors.along(bins); evidence > byErrors.errors {
					byErrors = proposal{terms: terms, errors: evidence}
				}
				if lift := labels.along(bins) - max(alone[i], alone[j]); lift > byLift.lift {
					byLift = proposal{terms: terms, lift: lift}
				}
			}
			found = append(found, byErrors, byLift)
		}
		return found
	})
	proposals := slices.Concat(found...)
	var sums [][]term
	for _, reason := range []func(proposal) float64{func(p proposal) float64 { return p.errors }, func(p proposal) float64 { return p.lift }} {
		slices.SortStableFunc(proposals, func(a, b proposal) int { return cmp.Compare(reason(b), reason(a)) })
		for _, p := range proposals[:min(len(proposals), sumsTried)] {
			if reason(p) > sumEvidence && !slices.ContainsFunc(sums, func(terms []term) bool { return slices.Equal(terms, p.terms) }) {
				sums = append(sums, p.terms)
			}
		}
	}
	return sums, err
}

func (d *data) has(terms []term) bool {
	return slices.ContainsFunc(d.columns, func(c column) bool { return slices.Equal(c.terms, terms) })
}

// plus returns a + factor·b, or nil if that is too long, reads an input twice, or might overflow.
func (a *source) plus(b *source, factor float64) (terms []term, values []float64) {
	terms = slices.Clone(a.terms)
	for _, t := range b.terms {
		product := float64(t.factor * factor)
		repeated := slices.ContainsFunc(a.terms, func(u term) bool { return u.input == t.input })
		if size := math.Abs(product); repeated || len(terms) == maxTerms || !(size > 1e-30 && size < 1e30) {
			return nil, nil
		}
		terms = append(terms, term{t.input, geometry.Shortest(product, math.Abs(product)*1e-9)})
	}
	values = slices.Clone(a.values)
	addScaled(values, b.values, factor)
	return terms, values
}

// binEvenly divides the range of the usual values into bins of one width.
func binEvenly(values []float64) []uint8 {
	bins := make([]uint8, len(values))
	median, spread := middle(values[:min(len(values), slopeRows/4)])
	for i := 0; i < len(values) && spread > 0; i++ {
		if at := float64((values[i]-median)/spread*(screenBins/2)) + screenBins/2; at >= screenBins {
			bins[i] = screenBins - 1
		} else if at > 0 {
			bins[i] = uint8(at)
		}
	}
	return bins
}

// A miss is by how much a row's label lay above its probability, and the variance that this should have.
type miss struct{ size, variance float32 }

// Misses are by class, then row.
type misses [][]miss

// misses compares the labels of some rows with the predictions at the given places.
func (d *data) misses(rows []int32, predicted *softmax, places []int32) (all misses) {
	for class := firstLearned(d.classes); class < min(d.classes, screenClasses); class++ {
		own := make([]miss, len(rows))
		for i, r := range rows {
			p, weight := predicted.probability(class, int(places[i])), d.weights[r]
			own[i] = miss{-p * weight, p * (1 - p) * weight * weight}
			if int(d.labels[r]) == class {
				own[i].size = (1 - p) * weight
			}
		}
		all = append(all, own)
	}
	return all
}

// along returns the χ² of the misses over the bins, in standard deviations above its mean.
func (all misses) along(bins []uint8) float64 {
	var excess, freedom float64
	for _, own := range all {
		var totals [screenBins]miss
		for i, bin := range bins {
			totals[bin].size += own[i].size
			totals[bin].variance += own[i].variance
		}
		for _, total := range totals {
			if total.variance > 0 {
				excess, freedom = excess+square(float64(total.size))/float64(total.variance+1)-1, freedom+1
			}
		}
	}
	return excess / math.Sqrt(2*freedom+1)
}
