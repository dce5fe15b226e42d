// Package lanes holds the inner loops of gradient descent on a lattice net.
//
// Each kernel has a portable form and forms for AVX2 and NEON, with the same bits: all round every
// product before adding it, and add in the same order. Rows of a matrix are padded to [Width].
package lanes

// Width is the number of floats in the longest vector. Lengths marked "padded" are multiples of it.
const Width = 8

// Rows is the number of rows that the kernels work on at once.
const Rows = 64

// A Block holds one number for each of [Rows] rows.
type Block [Rows]float32

// Pad rounds n up to a multiple of [Width].
func Pad(n int) int { return (n + Width - 1) / Width * Width }

// Boxes are dendrites over vectors of Dim entries, or the gradients of such dendrites.
// Box k reaches Half[k·Dim+d] to each side of Centre[k·Dim+d].
type Boxes struct {
	Dim                  int // padded
	Centre, Half, Radius []float32
}

// Slice returns the boxes from first up to end, without copying them.
func (b Boxes) Slice(first, end int) Boxes {
	return Boxes{b.Dim, b.Centre[first*b.Dim : end*b.Dim], b.Half[first*b.Dim : end*b.Dim], b.Radius[first:end]}
}

// An AdamStep holds the constants of one step of Adam (Kingma and Ba, 2015), without its correction for bias.
type AdamStep struct {
	Rate    float32
	Floor   float32 // no value goes below it
	Mean    float32 // the weight of a new gradient in the running mean
	Square  float32 // and in the running mean of squares
	Epsilon float32
}

// Product sets out (m × n) to a·b, where b is k × n and entry (i, j) of a is a[i·down + j·across].
// m and n are padded.
func Product(out, a, b []float32, m, k, n, down, across int) {
	out, a, b = out[:m*n], a[:(m-1)*down+(k-1)*across+1], b[:k*n]
	if vector {
		productVector(out, a, b, m, k, n, down, across)
		return
	}
	product(out, a, b, m, k, n, down, across)
}

// MulAdd sets out[i] to a[i] + b[i]·c[i]. The length of out is padded.
func MulAdd(out, a, b, c []float32) {
	a, b, c = a[:len(out)], b[:len(out)], c[:len(out)]
	if vector {
		mulAddVector(out, a, b, c)
		return
	}
	mulAdd(out, a, b, c)
}

// Drain adds part to sum, and clears it. The length of sum is padded.
func Drain(sum, part []float32) {
	part = part[:len(sum)]
	if vector {
		drainVector(sum, part)
		return
	}
	drain(sum, part)
}

// Transpose turns [Rows] rows of len(out) entries, which is padded, into one block for each entry.
func Transpose(out []Block, rows []float32) {
	rows = rows[:Rows*len(out)]
	if vector {
		transposeVector(out, rows)
		return
	}
	transpose(out, rows)
}

// Score sets out[k] to the radius of box k less its distance from z, which has a block for each entry.
func Score(out, z []Block, boxes Boxes) {
	z, boxes = z[:boxes.Dim], boxes.Slice(0, len(out))
	if vector {
		scoreVector(out, z, boxes)
		return
	}
	score(out, z, boxes)
}

// Soften sets top to the smooth maximum log₂(Σ 2^(sharpness·s)) / sharpness of the scores s, and
// replaces each score by its share of that sum. Powers and logarithms are interpolated linearly
// between whole powers of two: 6% is close enough for a gradient.
func Soften(top *Block, scores []Block, sharpness float32) {
	_ = scores[0]
	if vector {
		softenVector(top, scores, sharpness)
		return
	}
	soften(top, scores, sharpness)
}

// Pull is the gradient of [Score]. Box k and row i have the weight shares[k][i]·blame[i], and are
// skipped unless its size exceeds least. It adds to grad and to zGrad; z and zGrad go row by row.
func Pull(grad, boxes Boxes, zGrad, z []float32, shares []Block, blame *Block, least float32) {
	grad, boxes = grad.Slice(0, len(shares)), boxes.Slice(0, len(shares))
	zGrad, z = zGrad[:Rows*boxes.Dim], z[:Rows*boxes.Dim]
	if vector {
		pullVector(grad, boxes, zGrad, z, shares, blame, least)
		return
	}
	pull(grad, boxes, zGrad, z, shares, blame, least)
}

// Adam moves values against grad, updates the two running means, and clears grad.
// The length of values is padded.
func Adam(values, grad, mean, square []float32, step *AdamStep) {
	grad, mean, square = grad[:len(values)], mean[:len(values)], square[:len(values)]
	if vector {
		adamVector(values, grad, mean, square, step)
		return
	}
	adam(values, grad, mean, square, step)
}
