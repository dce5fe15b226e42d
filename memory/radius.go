package memory

import (
	"math"
	goruntime "runtime"
	"slices"
	"strconv"
	"sync"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// nearestKeys returns each stored key's distance to the nearest other one. While the radii are 0, a
// neuron's score is minus its distance, so the net itself measures them, in its own arithmetic.
func nearestKeys(net *ir.Net, keys *Patterns, stored []int) ([]float64, error) {
	running, err := runtime.New(net)
	if err != nil {
		return nil, err
	}
	nearest := make([]float64, len(stored))
	var workers sync.WaitGroup
	cores := goruntime.GOMAXPROCS(0)
	for first := range cores {
		workers.Go(func() {
			scores := make([]float64, len(stored))
			for j := first; j < len(stored); j += cores {
				running.Scores(keys.rows[stored[j]], scores)
				scores[j] = math.Inf(-1)
				nearest[j] = -slices.Max(scores)
			}
		})
	}
	workers.Wait()
	return nearest, nil
}

// A radiusRule chooses radii. Half the distance to the nearest key keeps the balls apart, but says
// nothing of patterns that were never stored, and with one key nothing at all. So a radius also
// stays below the distance at which unrelated patterns begin.
type radiusRule struct {
	metric   ir.Norm
	span     float64 // of the values that an entry can take
	channels int
	bytes    bool
}

const (
	// longPattern is the length from which a key's own values show how far unrelated patterns lie.
	longPattern = 64

	// saltAndPepper is the mean difference, as a share of the span, that 20% salt-and-pepper noise
	// makes, a tenth, with four standard deviations to spare at 2,500 pixels.
	saltAndPepper = 1.0 / 8
)

func newRadiusRule(keys *Patterns, metric ir.Norm) radiusRule {
	if keys.image != nil {
		return radiusRule{metric, 255, keys.image.Channels, true}
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, key := range keys.rows {
		low, high = min(low, slices.Min(key)), max(high, slices.Max(key))
	}
	return radiusRule{metric, high - low, 1, false}
}

func (r radiusRule) radius(key []float64, nearest float64) float64 {
	reach := r.reach(key)
	if r.metric == ir.D1 {
		reach *= float64(len(key))
	}
	if r.bytes {
		return math.Floor(min(reach, (nearest-1)/2))
	}
	return roundDown(min(reach, 0.4999*nearest))
}

// reach is how far a pattern may lie from a key, for each entry, and still be related to it.
func (r radiusRule) reach(key []float64) float64 {
	if len(key) < longPattern {
		return r.span / 4
	}
	flat, shuffled := r.distances(key)
	switch {
	case flat <= r.span/256: // The key is itself blank.
		return r.span / 32
	case r.metric == ir.DInf:
		return min(0.9*flat, r.span/4)
	}
	// No pattern that is independent of the key is expected nearer than the nearest flat one.
	return min(max(shuffled/2, saltAndPepper*r.span), 0.9*flat, r.span/6)
}

// distances returns how far the key is, for each entry, from the nearest pattern of one flat colour,
// and on average in d1 from its own pixels in another order.
func (r radiusRule) distances(key []float64) (flat, shuffled float64) {
	n := len(key) / r.channels
	sorted := make([]float64, n)
	for channel := range r.channels {
		for i := range sorted {
			sorted[i] = key[i*r.channels+channel]
		}
		slices.Sort(sorted)
		if r.metric == ir.DInf {
			flat = max(flat, (sorted[n-1]-sorted[0])/2)
			continue
		}
		for i, value := range sorted {
			flat += math.Abs(value-sorted[n/2]) / float64(len(key))
			// Over all ordered pairs, the i-th smallest value is the larger 2i times and the smaller 2(n-1-i) times.
			shuffled += float64(2*(2*i-n+1)) * (value - sorted[0]) / float64(n) / float64(len(key))
		}
	}
	return flat, shuffled
}

// roundDown keeps four significant digits, so that a radius is easy to read and still safe.
func roundDown(value float64) float64 {
	text := strconv.FormatFloat(value, 'e', 15, 64) // d.ddddddddddddddde±dd
	rounded, _ := strconv.ParseFloat(text[:5]+text[17:], 64)
	return rounded
}
