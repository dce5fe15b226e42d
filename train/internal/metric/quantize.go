package metric

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// A quantizer maps entry d of z to the byte (z - lo[d])/step. All entries share the step, as d1 adds them.
type quantizer struct {
	lo   []float64
	step float64
}

// newQuantizer returns a fine grid for the rows. Far beyond the boxes' last faces, more distance changes
// no answer, so only a net that rejects needs the grid to follow the rows all the way out.
func newQuantizer(m *model, data *matrix, rows []int32, rejects bool) quantizer {
	g := quantizer{step: 1e-3}
	var middles []float64
	for d, seen := range m.spans(data, rows) {
		slack := float64((seen.Hi - seen.Lo) / 16) // new rows may lie a little further out
		reach := ir.Interval{Lo: seen.Lo - slack, Hi: seen.Hi + slack}
		if faces := m.faces(d, reach); !rejects && len(faces) > 0 {
			lo, hi := slices.Min(faces), slices.Max(faces)
			far := max(32, (hi-lo)/16) // in bits
			reach = ir.Interval{Lo: max(reach.Lo, lo-far), Hi: min(reach.Hi, hi+far)}
		}
		middles, g.step = append(middles, float64((reach.Lo+reach.Hi)/2)), max(g.step, (reach.Hi-reach.Lo)/255)
	}
	for _, middle := range middles {
		g.lo = append(g.lo, middle-float64(127.5*g.step))
	}
	return g
}

// spans returns the range of each entry of z over the rows.
func (m *model) spans(data *matrix, rows []int32) []ir.Interval {
	spans := slices.Repeat([]ir.Interval{{Lo: math.Inf(1), Hi: math.Inf(-1)}}, m.boxes.Dim)
	p := newPass(m)
	p.each(data, rows, func(block []int32) {
		for d := range spans {
			lo, hi := extremes(p.entries[d][:len(block)])
			spans[d] = ir.Interval{Lo: min(spans[d].Lo, float64(lo)), Hi: max(spans[d].Hi, float64(hi))}
		}
	})
	return spans
}

// faces returns where the boxes end in entry d, moved into reach. It leaves out the ends that are
// open as far as the reach goes.
func (m *model) faces(d int, reach ir.Interval) (faces []float64) {
	for k := d; k < len(m.boxes.Centre); k += m.boxes.Dim {
		centre, half := m.boxes.Centre[k], m.boxes.Half[k]
		if lo := float64(centre - half); lo > reach.Lo {
			faces = append(faces, min(lo, reach.Hi))
		}
		if hi := float64(centre + half); hi < reach.Hi {
			faces = append(faces, max(hi, reach.Lo))
		}
	}
	return faces
}

// box returns box k in bytes. Its radius pays for what the bytes leave out: the way to the grid, where
// the box lies off it, and the gaps in the entries that do not vary.
func (g quantizer) box(m *model, k int, sums []ir.Linear) (box []ir.Interval, radius float64) {
	b := m.boxes.Slice(k, k+1)
	radius = float64(b.Radius[0]) / g.step
	toByte := func(v float64) float64 { return math.Round(min(max(v, 0), 255)) }
	for d, lo := range g.lo {
		from, to := (float64(b.Centre[d]-b.Half[d])-lo)/g.step, (float64(b.Centre[d]+b.Half[d])-lo)/g.step
		if !varies(sums[d]) {
			radius -= ir.Interval{Lo: from, Hi: to}.Gap(sums[d].Constant)
			continue
		}
		radius -= max(0, from-255, -to)
		box = append(box, ir.Interval{Lo: toByte(from), Hi: toByte(to)})
	}
	return box, math.Round(radius) + 0 // not -0
}
