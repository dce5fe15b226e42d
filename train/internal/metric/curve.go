package metric

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// A curve gets knots until it strays from the normal scores, which span about 2, by at most the
// tolerance. Each knot costs time, so past usualKnots only a gross miss earns one.
const (
	usualKnots, maxKnots      = 8, 48
	curveTolerance, grossMiss = 0.04, 0.1
)

// levels are the quantiles where a knot may stand. They crowd into the tails, where rare rows live.
var levels = []float64{0, .001, .003, .01, .02, .04, .07, .1, .15, .2, .3, .4, .5, .6, .7, .8, .85, .9, .93, .96, .98, .99, .997, .999, 1}

// clusterEdges returns the values on both sides of the empty stretches that take up most of the range
// of sorted values, as a lump at -999 leaves. It returns nil if the clusters have no fine structure.
func clusterEdges(sorted []float64) (edges []float64) {
	const maxGaps, minDistinct, emptyToFull = 15, 32, 4
	// A stretch with hardly any rows beyond it is a tail.
	trim := len(sorted) / 100
	distinct := slices.Compact(slices.Clone(sorted[trim : len(sorted)-trim]))
	if len(distinct) < minDistinct {
		return nil
	}
	width := func(i int32) float64 { return distinct[i+1] - distinct[i] }
	gaps := upTo(len(distinct) - 1)
	slices.SortStableFunc(gaps, func(a, b int32) int { return cmp.Compare(width(b), width(a)) })
	var full float64
	for _, i := range gaps[maxGaps:] {
		full += width(i)
	}
	var empty float64
	for _, i := range gaps[:maxGaps] {
		if width(i) > full/2 {
			edges, empty = append(edges, distinct[i], distinct[i+1]), empty+width(i)
		}
	}
	if empty < emptyToFull*full {
		return nil
	}
	return edges
}

// normalCurve returns a few knots that give sorted values about the shape of a normal distribution,
// or nil if a straight line would do as well. A knot may also stand at one of the edges.
func normalCurve(sorted, edges []float64) []ir.Knot {
	places := slices.Clone(edges)
	for _, level := range levels {
		places = append(places, sorted[int(level*float64(len(sorted)-1))])
	}
	slices.Sort(places)
	var all []ir.Knot
	for _, x := range places {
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
		if miss <= curveTolerance || miss <= grossMiss && len(curve.Knots) >= usualKnots+len(edges) {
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
