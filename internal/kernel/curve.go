package kernel

import "math"

// CurveAt is the value at v of a curve whose table has one lane.
func CurveAt(table []float64, v float64) float64 {
	values := [1]float64{v}
	applyCurves(table, 1, values[:])
	return values[0]
}

// applyCurves puts each value through the curve in its lane. The table has a row for the least
// value that each curve follows, then rows for each knot's x, y and slope. No branch is on the data.
func applyCurves(table []float64, lanes uint, values []float64) {
	for lane, v := range values {
		bits, least, knot := math.Float64bits(v), math.Float64bits(table[lane]), uint(lane)+lanes
		if v < table[lane] {
			bits = least
		}
		for at := knot + 3*lanes; at < uint(len(table)); at += 3 * lanes {
			knot += 3 * lanes & -uint(bit(v >= table[at]))
		}
		values[lane] = table[knot+lanes] + float64(table[knot+2*lanes]*(math.Float64frombits(bits)-table[knot]))
	}
}
