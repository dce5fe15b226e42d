//go:build !purego && gc

package kernel

func denseSums(weights, x, out []float64) {
	if vectorLevel == levelNEON {
		denseSumsNEON(&weights[0], &x[0], &out[0], len(x), len(out)/8)
	} else {
		portableDenseSums(weights, x, out)
	}
}

//go:noescape
func denseSumsNEON(weights, x, out *float64, terms, chunks int)
