package kernel

import "math"

// Exp returns e**x for x ≤ 709, and 0 below -708. Unlike math.Exp it gives the same bits on every
// processor: it uses only sums and separately rounded products.
func Exp(x float64) float64 {
	if x < -708 {
		return 0
	}
	// With x = k·ln 2 + r and |r| ≤ ½·ln 2, the series to r¹² is exact to within rounding.
	const ln2High, ln2Low = 0x1.62e42fp-1, math.Ln2 - 0x1.62e42fp-1
	k := math.Floor(float64(x*math.Log2E) + 0.5)
	r := x - float64(k*ln2High) - float64(k*ln2Low)
	r2 := r * r
	even := 1./2 + float64(r2*(1./24+float64(r2*(1./720+float64(r2*(1./40320+float64(r2*(1./3628800+float64(r2*(1./479001600))))))))))
	odd := 1 + float64(r2*(1./6+float64(r2*(1./120+float64(r2*(1./5040+float64(r2*(1./362880+float64(r2*(1./39916800))))))))))
	return float64((1 + (float64(r*odd) + float64(r2*even))) * math.Float64frombits(uint64(int64(k)+1023)<<52))
}
