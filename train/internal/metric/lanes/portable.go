package lanes

import "math"

const (
	sign     = 1 << 31
	mantissa = 1 << 23   // the change in a float32's bits when it doubles
	oneBits  = 127 << 23 // the bits of 1
	lowPower = -40       // shares stop falling at 2^lowPower, which keeps them clear of denormals

	// tiny is added to each gradient, so that the running means of an idle value do not decay into
	// denormals, which are slow.
	tiny = 1e-15
)

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ sign) }

// larger is VMAXPS. It is also quicker than the built-in max, which minds NaN and signed zeros.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func product(out, a, b []float32, m, k, n, down, across int) {
	for i := range m {
		for d := 0; d < n; d += Width {
			var s0, s1, s2, s3, s4, s5, s6, s7 float32
			for j := range k {
				f, v := a[i*down+j*across], (*[Width]float32)(b[j*n+d:])
				s0, s1, s2, s3 = s0+float32(f*v[0]), s1+float32(f*v[1]), s2+float32(f*v[2]), s3+float32(f*v[3])
				s4, s5, s6, s7 = s4+float32(f*v[4]), s5+float32(f*v[5]), s6+float32(f*v[6]), s7+float32(f*v[7])
			}
			*(*[Width]float32)(out[i*n+d:]) = [Width]float32{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}

func mulAdd(out, a, b, c []float32) {
	for i := range out {
		out[i] = a[i] + float32(b[i]*c[i])
	}
}

func drain(sum, part []float32) {
	for i := range sum {
		sum[i] += part[i]
	}
	clear(part)
}

func transpose(out []Block, rows []float32) {
	for d := range out {
		for i := range Rows {
			out[d][i] = rows[i*len(out)+d]
		}
	}
}

// score uses max(0, |z-c| - h) = max(|z-c|, h) - h, which takes a step out of the inner loop.
func score(out, z []Block, boxes Boxes) {
	for k := range out {
		box := boxes.Slice(k, k+1)
		reach, centres, halves := box.Radius[0], box.Centre[:len(z)], box.Half[:len(z)]
		for _, half := range halves {
			reach += half
		}
		for i := 0; i < Rows; i += 4 {
			var s0, s1, s2, s3 float32
			for d := range z {
				v, centre, half := (*[4]float32)(z[d][i:]), centres[d], math.Float32bits(abs(halves[d]))
				s0, s1 = s0+atLeast(v[0]-centre, half), s1+atLeast(v[1]-centre, half)
				s2, s3 = s2+atLeast(v[2]-centre, half), s3+atLeast(v[3]-centre, half)
			}
			*(*[4]float32)(out[k][i:]) = [4]float32{reach - s0, reach - s1, reach - s2, reach - s3}
		}
	}
}

// atLeast is the larger of |v| and the float with these bits. Floats that are not negative order as
// their bits do, and integers compare without a branch.
func atLeast(v float32, bits uint32) float32 {
	return math.Float32frombits(max(math.Float32bits(v)&^sign, bits))
}

func soften(top *Block, scores []Block, sharpness float32) {
	for i := range Rows {
		best := scores[0][i]
		for k := range scores {
			best = larger(best, scores[k][i])
		}
		var sum float32
		for k := range scores {
			power := larger((scores[k][i]-best)*sharpness, lowPower)
			scores[k][i] = math.Float32frombits(uint32(int32(power*mantissa) + oneBits))
			sum += scores[k][i]
		}
		inverse := 1 / sum
		for k := range scores {
			scores[k][i] *= inverse
		}
		top[i] = best + float32(int32(math.Float32bits(sum))-oneBits)/(sharpness*mantissa)
	}
}

func pull(grad, boxes Boxes, zGrad, z []float32, shares []Block, blame *Block, least float32) {
	dim := boxes.Dim
	for k := range shares {
		box, boxGrad := boxes.Slice(k, k+1), grad.Slice(k, k+1)
		centres, halves, centreGrads, halfGrads := box.Centre[:dim], box.Half[:dim], boxGrad.Centre[:dim], boxGrad.Half[:dim]
		for i, share := range &shares[k] {
			weight := float32(share * blame[i])
			if abs(weight) <= least {
				continue
			}
			boxGrad.Radius[0] += weight
			row, rowGrad, weightBits := z[i*dim:][:dim], zGrad[i*dim:][:dim], math.Float32bits(weight)
			for d, v := range row {
				// The difference is negative, and its sign fills the mask, where the row is outside the box.
				offset := math.Float32bits(v - centres[d])
				outside := weightBits & uint32(int32(math.Float32bits(halves[d])&^sign-offset&^sign)>>31)
				signed := math.Float32frombits(outside ^ offset&sign)
				halfGrads[d] += math.Float32frombits(outside)
				centreGrads[d] += signed
				rowGrad[d] -= signed
			}
		}
	}
}

func adam(values, grad, mean, square []float32, step *AdamStep) {
	for i := range values {
		g := grad[i] + tiny
		grad[i] = 0
		mean[i] += float32((g - mean[i]) * step.Mean)
		square[i] += float32((float32(g*g) - square[i]) * step.Square)
		move := mean[i] * step.Rate / (float32(math.Sqrt(float64(square[i]))) + step.Epsilon)
		values[i] = larger(values[i]-move, step.Floor)
	}
}
