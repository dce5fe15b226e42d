package kernel

// portableDenseSums computes len(out) sums over x, each from left to right. The weights come in
// chunks of 8 sums: 8 weights for each entry of x, then 8 constants.
func portableDenseSums(weights, x, out []float64) {
	for i := 0; i < len(out); i += 4 {
		out[i], out[i+1], out[i+2], out[i+3] = fourSums(weights, x, i)
	}
}

// fourSums computes the sums from first on, which is a multiple of 4.
func fourSums(weights, x []float64, first int) (a, b, c, d float64) {
	at := first/8*8*(len(x)+1) + first%8
	for _, v := range x {
		w := weights[at : at+4 : at+4]
		a += float64(w[0] * v)
		b += float64(w[1] * v)
		c += float64(w[2] * v)
		d += float64(w[3] * v)
		at += 8
	}
	w := weights[at : at+4 : at+4]
	return a + w[0], b + w[1], c + w[2], d + w[3]
}

// denseBounds bounds the sums on x's side, given x and the opposite bounds on it.
func denseBounds(weights, x, opposite, out []float64) {
	for i := range out {
		w := weights[i/8*8*(len(x)+1)+i%8:]
		sum := 0.0
		for j, v := range x {
			sum += product(w[8*j], v, opposite[j])
		}
		out[i] = sum + w[8*len(x)]
	}
}

// product is weight·v, or weight·opposite for a negative weight, which turns a bound around.
func product(weight, v, opposite float64) float64 {
	if weight < 0 {
		v = opposite
	}
	return float64(weight * v)
}
