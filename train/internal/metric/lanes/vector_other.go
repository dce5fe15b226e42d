//go:build (!amd64 && !arm64) || purego

package lanes

// Without vector kernels, their names stand for the portable ones.
var (
	vector = false

	productVector   = product
	mulAddVector    = mulAdd
	drainVector     = drain
	transposeVector = transpose
	scoreVector     = score
	softenVector    = soften
	pullVector      = pull
	adamVector      = adam
)
