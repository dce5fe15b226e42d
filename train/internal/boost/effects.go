package boost

import (
	"math"
	"slices"
)

// Effects are what each level of a [factor] adds to the score of one class. Trees would learn the
// noise of categories with few rows. Effects are instead taken as drawn from a normal distribution,
// whose variance the data show, and so shrink to 0 where the categories do not differ.
type effects []float32

// step moves the effects, and with them the scores, some of the way to their posterior means.
func (e effects) step(f *factor, d *derivatives, scores []float32) {
	const share = 0.6
	gradients, curvatures := make([]float64, len(e)), make([]float64, len(e))
	for r, level := range f.level {
		gradients[level] += float64(d.gradient[r])
		curvatures[level] += float64(d.curvature[r])
	}
	// A level's evidence has mean 0 and variance h + h²·variance, for its curvature h.
	var excess, information, variance float64
	for range 3 {
		excess, information = 0, 1e-12
		for level, h := range curvatures {
			evidence := gradients[level] + float64(h*float64(e[level]))
			weight := 1 / square(1+float64(h*variance))
			excess += float64(weight * (square(evidence) - h))
			information += float64(weight * square(h))
		}
		variance = min(max(excess/information, 0), maxVariance)
	}
	if excess < 3*math.Sqrt(2*information) && slices.Max(e) == 0 && slices.Min(e) == 0 { // no more than chance
		variance = 0
	}
	moves := make([]float32, len(e))
	for level, h := range curvatures {
		evidence := gradients[level] + float64(h*float64(e[level]))
		move := float64(share * (evidence*variance/(1+float64(h*variance)) - float64(e[level])))
		moves[level] = float32(min(max(move, -maxLeafValue), maxLeafValue))
		e[level] += moves[level]
	}
	effects(moves).addTo(scores, 1, f)
}

const maxVariance = 16

func (e effects) addTo(scores []float32, weight float32, f *factor) {
	for r, level := range f.level {
		scores[r] += float32(weight * e[level])
	}
}
