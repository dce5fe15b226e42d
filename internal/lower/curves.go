package lower

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// addCurves adds the steps for curves of which none reads another. A summing net has them in eights
// for its vector routine, those with like numbers of knots together.
func (l *lowering) addCurves(sources []ir.Ref) {
	curveOf := func(r ir.Ref) *ir.Curve { return new(l.net.Defs[r].Expr.(ir.Curve)) }
	lanes := 1
	if l.summing {
		lanes = 8
		slices.SortStableFunc(sources, func(a, b ir.Ref) int { return cmp.Compare(len(curveOf(b).Knots), len(curveOf(a).Knots)) })
	}
	for some := range slices.Chunk(sources, lanes) {
		curves, slots := make([]*ir.Curve, lanes), make([]int32, lanes)
		for lane, r := range some {
			curves[lane], slots[lane] = curveOf(r), l.slot[curveOf(r).Source]
		}
		table, knots := interleaved(curves)
		step := kernel.Step{Op: kernel.StepCurves, In: l.addInts(slots), Count: int32(knots), Values: l.addFloats(table), Chunks: int32(lanes)}
		first := l.addStep(step, lanes)
		for lane, r := range some {
			l.slot[r] = first + int32(lane)
		}
	}
}

// interleaved lays out curves side by side, each with the most knots that any has. nil is the identity.
func interleaved(curves []*ir.Curve) (table []float64, knots int) {
	for _, curve := range curves {
		if curve != nil {
			knots = max(knots, len(curve.Knots))
		}
	}
	if knots == 0 {
		return nil, 0
	}
	table = make([]float64, len(curves)*(1+3*knots))
	for lane, curve := range curves {
		for row, v := range CurveTable(curve, knots) {
			table[len(curves)*row+lane] = v
		}
	}
	return table, knots
}

// CurveTable lays out a curve for kernel.CurveAt, repeating its last knot to make up the count.
// For nil it gives the identity.
func CurveTable(curve *ir.Curve, knots int) []float64 {
	table := []float64{-math.MaxFloat64}
	for k := range knots {
		if curve == nil {
			table = append(table, 0, 0, 1)
			continue
		}
		k = min(k, len(curve.Knots)-1)
		table[0] = curve.Knots[0].X
		table = append(table, curve.Knots[k].X, curve.Knots[k].Y, curve.Slope(k))
	}
	return table
}
