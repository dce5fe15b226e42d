package problem

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// maxFactor leaves room for sums and slopes above a scaled input of 1e100, so that none overflows.
const maxFactor = 1e150

// Standardise replaces each numeric feature by a source with mean 0 and standard deviation 1, to
// three digits. A constant one is left alone.
func (p *Problem) Standardise() {
	p.Values, p.Standardised = slices.Clone(p.Values), true
	column := make([]float64, p.Len())
	for j, feature := range p.Features {
		if p.IsIndicator(j) {
			continue
		}
		for r := range column {
			column[r] = p.Row(r)[j]
		}
		slices.Sort(column)
		factor, offset, ok := standardiser(column)
		if !ok {
			continue
		}
		scaled := ir.Linear{Terms: []ir.Term{{Coefficient: factor, Source: feature}}, Constant: offset}
		p.Features[j] = p.Let(p.Net.Inputs[feature].Name+"_z", scaled)
		for r := range column {
			p.Row(r)[j] = float64(factor*p.Row(r)[j]) + offset
		}
	}
}

// standardiser returns a map that standardises the sorted values and keeps different ones apart.
func standardiser(sorted []float64) (factor, offset float64, ok bool) {
	if isConstant(sorted) {
		return 0, 0, false
	}
	mean, deviation := moments(sorted)
	factor = min(1/deviation, maxFactor)
	factor = geometry.Shortest(factor, factor/2000)
	offset = geometry.Shortest(-factor*mean, 1.0/2000)
	if keepsApart(sorted, factor, offset) {
		return factor, offset, true
	}
	// Rounding would join values that are a float apart. A power of two does not round.
	_, exponent := math.Frexp(factor * math.Sqrt2)
	factor = math.Ldexp(1, exponent-1)
	return factor, 0, keepsApart(sorted, factor, 0)
}

func keepsApart(sorted []float64, factor, offset float64) bool {
	for i, v := range sorted[1:] {
		if v != sorted[i] && float64(factor*v)+offset == float64(factor*sorted[i])+offset {
			return false
		}
	}
	return true
}
