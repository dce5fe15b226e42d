package boost

// A pair packs a gradient, in its high half, and a curvature as whole numbers. So one addition sums
// both, and sums are exact: a node's histogram is its parent's less its sibling's.
type pair int64

func (p pair) gradient() float64 { return float64(p >> 32) }

func (p pair) curvature() float64 { return float64(uint32(p)) }

// The derivatives of the loss by one class's score. Gradients point to where the loss falls.
type derivatives struct {
	gradient, curvature []float32

	// Set by draw.
	rows  []int32
	pairs []pair // by row; 0 for one that was not drawn
	total pair
	unit  float64 // what a pair's 1 stands for
}

func newDerivatives(rows int) *derivatives {
	return &derivatives{
		gradient: make([]float32, rows), curvature: make([]float32, rows),
		rows: make([]int32, rows), pairs: make([]pair, rows),
	}
}

// draw samples at most about size rows, each with a chance in proportion to its importance, and
// weights it up to match: this is minimal-variance sampling. Importance is the gradient's magnitude
// plus blend times the curvature.
func (d *derivatives) draw(size float64, blend float32, seed uint64) {
	var gradients, curvatures float64
	gradient := d.gradient
	curvature, pairs, rows := d.curvature[:len(gradient)], d.pairs[:len(gradient)], d.rows[:len(gradient)]
	for r, g := range gradient {
		gradients += float64(abs32(g))
		curvatures += float64(curvature[r])
	}
	importance := gradients + float64(float64(blend)*curvatures) + 1e-20
	certain := float32(importance / size)
	d.unit = importance / float64(min(blend, 1)) / (1 << 28) // leaves room for a sample's luck
	drawn, step := 0, float32(certain/(1<<24))
	for r, g := range gradient {
		seed = seed*6364136223846793005 + 1442695040888963407
		rows[drawn] = int32(r)
		if abs32(g)+float32(blend*curvature[r]) > float32(int32(seed>>40))*step {
			drawn++
		}
	}
	clear(pairs)
	d.rows, d.total = rows[:drawn], 0
	scale := float32(1 / d.unit)
	for _, r := range d.rows {
		g, h := gradient[r], curvature[r]
		weight := scale * max(1, certain/(abs32(g)+float32(blend*h)))
		pairs[r] = pair(g*weight)<<32 + pair(h*weight) + 1
		d.total += pairs[r]
	}
}

// A histogram sums pairs by bin, for each of some columns in turn.
type histogram []pair

// newHistogram has room to spare, so that the last column's bins can be indexed by any byte.
func newHistogram(bins int) histogram { return make(histogram, bins+maxBins) }

func totalBins(columns []column) (bins int) {
	for _, c := range columns {
		bins += c.bins
	}
	return bins
}

// fill takes four columns at a time. They share the load of a row's pair, and a run of rows in one
// bin then holds the processor up less.
func (h histogram) fill(columns []column, rows []int32, pairs []pair) {
	clear(h[:totalBins(columns)])
	next := func() (*[maxBins]pair, []uint8) {
		sums, c := (*[maxBins]pair)(h), columns[0]
		h, columns = h[c.bins:], columns[1:]
		return sums, c.bin[:len(pairs)]
	}
	for len(columns) >= 4 {
		sums0, bin0 := next()
		sums1, bin1 := next()
		sums2, bin2 := next()
		sums3, bin3 := next()
		fillFour(sums0, sums1, sums2, sums3, bin0, bin1, bin2, bin3, rows, pairs)
	}
	for len(columns) > 0 {
		sums, bin := next()
		for _, r := range rows {
			sums[bin[r]] += pairs[r]
		}
	}
}

func fillFour(sums0, sums1, sums2, sums3 *[maxBins]pair, bin0, bin1, bin2, bin3 []uint8, rows []int32, pairs []pair) {
	bin0, bin1, bin2, bin3 = bin0[:len(pairs)], bin1[:len(pairs)], bin2[:len(pairs)], bin3[:len(pairs)]
	_, _, _, _ = sums0[0], sums1[0], sums2[0], sums3[0]
	for _, r := range rows {
		p := pairs[r]
		sums0[bin0[r]] += p
		sums1[bin1[r]] += p
		sums2[bin2[r]] += p
		sums3[bin3[r]] += p
	}
}

func (h histogram) subtract(other histogram) {
	h = h[:len(other)]
	for i, p := range other {
		h[i] -= p
	}
}
