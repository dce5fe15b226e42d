//go:build !purego && gc

package kernel

func denseSums(weights, x, out []float64) {
	switch vectorLevel {
	case levelAVX512:
		denseSumsAVX512(&weights[0], &x[0], &out[0], len(x), len(out)/8)
	case levelAVX2:
		denseSumsAVX2(&weights[0], &x[0], &out[0], len(x), len(out)/8)
	default:
		portableDenseSums(weights, x, out)
	}
}

//go:noescape
func denseSumsAVX2(weights, x, out *float64, terms, chunks int)

//go:noescape
func denseSumsAVX512(weights, x, out *float64, terms, chunks int)
