package metric

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

const (
	maxKnots = 8

	// A curve strays from the normal scores by at most this much, unless it runs out of knots.
	// The scores span about 2.
	curveTolerance = 0.04
)

// levels are the quantiles where a knot may stand. They crowd into the tails, where rare rows live.
var levels = []float64{0, .001, .003, .01, .02, .04, .07, .1, .15, .2, .3, .4, .5, .6, .7, .8, .85, .9, .93, .96, .98, .99, .997, .999, 1}

// normalCurve returns a few knots that give sorted values about the shape of a normal distribution,
// or nil if a straight line would do as well.
func normalCurve(sorted []float64) []ir.Knot {
	var all []ir.Knot
	for _, level := range levels {
		x := sorted[int(level*float64(len(sorted)-1))]
		if len(all) > 0 && x-all[len(all)-1].X < narrowest {
			continue
		}
		below, _ := slices.BinarySearch(sorted, x)
		upToX, _ := slices.BinarySearch(sorted, math.Nextafter(x, math.Inf(1)))
		all = append(all, ir.Knot{X: x, Y: normalScore(float64(below+upToX) / float64(2*len(sorted)))})
	}
	if len(all) < 3 {
		return nil
	}
	// As Douglas and Peucker do, keep adding the knot that is furthest from the curve so far.
	curve := ir.Curve{Knots: []ir.Knot{all[0], all[len(all)-1]}}
	for len(curve.Knots) < maxKnots {
		worst, miss := ir.Knot{}, 0.0
		for _, knot := range all {
			if e := math.Abs(curve.At(knot.X) - knot.Y); e > miss {
				worst, miss = knot, e
			}
		}
		if miss <= curveTolerance {
			break
		}
		after := slices.IndexFunc(curve.Knots, func(k ir.Knot) bool { return k.X > worst.X })
		curve.Knots = slices.Insert(curve.Knots, after, worst)
	}
	if len(curve.Knots) == 2 {
		return nil
	}
	return shortened(curve.Knots)
}

// shortened moves each knot, by a small share of the way to its neighbours, to a number with fewer digits.
func shortened(knots []ir.Knot) []ir.Knot {
	for k := range knots {
		room := math.Inf(1)
		if k > 0 {
			room = knots[k].X - knots[k-1].X
		}
		if k+1 < len(knots) {
			room = min(room, knots[k+1].X-knots[k].X)
		}
		knots[k].X = geometry.Shortest(knots[k].X, room/200)
	}
	return knots
}

// normalScore is Tukey's q^¼ - (1-q)^¼ to three decimals: nearly a multiple of the normal quantile.
func normalScore(q float64) float64 {
	return math.Round(1000*(math.Sqrt(math.Sqrt(q))-math.Sqrt(math.Sqrt(1-q))))/1000 + 0 // not -0
}
