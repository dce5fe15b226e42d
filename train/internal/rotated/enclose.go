package rotated

import (
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

const (
	// maxEnclosed is the most numeric features for which the enclosure is rotated, as that takes n² weights.
	maxEnclosed = 128
	// maxTurned is how many of the longest axes get Givens rotations, and maxSampled on how many rows.
	maxTurned, maxSampled = 12, 4096
)

// turns are the tangents of the rotations that are tried, from 22° down to 0.01°.
var turns = []float64{0.4, 0.2, 0.1, 0.05, 0.025, 0.012, 0.006, 0.003, 0.0015, 0.0008, 0.0004, 0.0002}

// enclose returns the smaller of two boxes around the class: one along the features, and one along
// the class's principal axes after Givens rotations have shrunk it. Categories are not turned.
func (t *trainer) enclose(ctx context.Context) (geometry.Polytope, error) {
	upright, err := t.Enclose(ctx, t.features, t.margin)
	if err != nil || len(t.numeric) < 2 || len(t.numeric) > maxEnclosed || len(t.Own.Entries) < 2 {
		return upright, err
	}
	var rows [][]float64
	for i := 0; i < len(t.Own.Entries); i += 1 + len(t.Own.Entries)/maxSampled {
		row := make([]float64, len(t.numeric))
		for k, j := range t.numeric {
			row[k] = t.Own.Entries[i].Lo[j]
		}
		rows = append(rows, row)
	}
	basis := principalAxes(rows)
	shrink(basis[:min(len(basis), maxTurned)], rows, 2*t.margin)
	axes := slices.Clone(t.features)
	for i, unit := range basis {
		weights := make([]float64, len(axes))
		for k, j := range t.numeric {
			weights[j] = unit[k]
		}
		axes[t.numeric[i]] = newAxis(weights)
	}
	turned, err := t.Enclose(ctx, axes, t.margin)
	if err != nil || !smaller(turned, upright) {
		return upright, err
	}
	t.fitted = axes
	return turned, nil
}

// shrink turns each pair of axes in their plane while that lessens the area of the rectangle around
// the rows, each of whose sides is longer than the rows need by padding.
func shrink(basis, rows [][]float64, padding float64) {
	coordinates := make([][]float64, len(basis))
	for i, unit := range basis {
		for _, row := range rows {
			coordinates[i] = append(coordinates[i], geometry.Dot(unit, row))
		}
	}
	for i := range basis {
		for j := i + 1; j < len(basis); j++ {
			least := area(coordinates[i], coordinates[j], 0, padding)
			for _, turn := range turns {
				for _, tangent := range [2]float64{turn, -turn} {
					if a := area(coordinates[i], coordinates[j], tangent, padding); a < least {
						least = a
						givens(coordinates[i], coordinates[j], tangent)
						givens(basis[i], basis[j], tangent)
						break
					}
				}
			}
		}
	}
}

func rotation(tangent float64) (cos, sin float64) {
	cos = 1 / math.Sqrt(1+float64(tangent*tangent))
	return cos, tangent * cos
}

// givens rotates each point (xs[k], ys[k]).
func givens(xs, ys []float64, tangent float64) {
	cos, sin := rotation(tangent)
	for k, x := range xs {
		xs[k], ys[k] = float64(cos*x)+float64(sin*ys[k]), float64(cos*ys[k])-float64(sin*x)
	}
}

// area is that of the padded rectangle around the points, were they rotated.
func area(xs, ys []float64, tangent, padding float64) float64 {
	cos, sin := rotation(tangent)
	return (width(xs, ys, cos, sin) + padding) * (width(ys, xs, cos, -sin) + padding)
}

func width(xs, ys []float64, cos, sin float64) float64 {
	lo, hi := math.Inf(1), math.Inf(-1)
	for k, x := range xs {
		v := float64(cos*x) + float64(sin*ys[k])
		if v < lo {
			lo = v
		}
		if v > hi {
			hi = v
		}
	}
	return hi - lo
}

// smaller reports whether a is flat along more axes than b or else has less volume, by enough to be
// worth its weights.
func smaller(a, b geometry.Polytope) bool {
	const enough = 0.990049833749168 // e^-0.01
	// The volume is fraction·2^exponent. Logarithms would round otherwise on some processors.
	measure := func(box geometry.Polytope) (flat int, fraction float64, exponent int) {
		fraction = 1
		for _, slab := range box {
			if slab.Lo == slab.Hi {
				flat++
				continue
			}
			var more int
			fraction, more = math.Frexp(fraction * (slab.Hi - slab.Lo))
			exponent += more
		}
		return flat, fraction, exponent
	}
	flatA, fractionA, exponentA := measure(a)
	flatB, fractionB, exponentB := measure(b)
	return flatA > flatB || flatA == flatB && math.Ldexp(fractionA/fractionB, exponentA-exponentB) < enough
}
