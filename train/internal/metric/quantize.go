package metric

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
)

// A quantizer maps entry d of z to the whole number (z - lo[d])/step. All entries share the step, as d1
// adds them. An entry that needs more than a byte is cut into pieces of 255 steps, a byte for each:
// the gaps in the pieces add up to the gap in the whole.
type quantizer struct {
	lo     []float64
	pieces []int
	step   float64
}

// quantize gives the model the coarsest quantizer that loses little on its training rows, or else
// the finest that the kernel and the budget have room for.
func (t *trainer) quantize(m *Model, data *matrix, f fold) error {
	reaches := m.model.reaches(data, f.training, t.Reject)
	m.quantizer = newQuantizer(reaches, 1)
	rows, boxes := first(2048, t.sample(f)), *m
	boxes.gaps = nil
	exact := heldout.Logits{Table: t.table, Rows: rows, Values: m.model.logits(data, rows)}.Loss(m.scale, 0).Mean()
	for bytes := 2; ; bytes *= 2 {
		boxes.quantizer = m.quantizer
		logits, err := boxes.run(t.net, t.table, rows)
		if err != nil || logits.Loss(m.scale, 0).Mean() <= float64(1.1*exact)+0.01 {
			return err
		}
		finer := *m
		finer.quantizer = newQuantizer(reaches, bytes)
		if sum(finer.quantizer.pieces) > 8*kernel.MaxChunks || bytes > 8*kernel.MaxChunks || t.checkBudget(&finer) != nil {
			return nil
		}
		*m = finer
	}
}

// newQuantizer gives the widest of the reaches so many bytes.
func newQuantizer(reaches []ir.Interval, bytes int) quantizer {
	q := quantizer{step: 1e-3}
	for _, reach := range reaches {
		q.step = max(q.step, (reach.Hi-reach.Lo)/float64(255*bytes))
	}
	for _, reach := range reaches {
		pieces := min(max(math.Ceil((reach.Hi-reach.Lo)/q.step/255), 1), float64(bytes))
		q.lo, q.pieces = append(q.lo, float64((reach.Lo+reach.Hi)/2)-float64(127.5*pieces*q.step)), append(q.pieces, int(pieces))
	}
	return q
}

// reaches returns what of each entry of z the bytes must cover. Far beyond the boxes' last faces, more
// distance changes no answer, so only a net that rejects needs to follow the rows all the way out.
func (m *model) reaches(data *matrix, rows []int32, rejects bool) (reaches []ir.Interval) {
	for d, seen := range m.spans(data, rows) {
		slack := float64((seen.Hi - seen.Lo) / 16) // new rows may lie a little further out
		reach := ir.Interval{Lo: seen.Lo - slack, Hi: seen.Hi + slack}
		if faces := m.faces(d, reach); !rejects && len(faces) > 0 {
			lo, hi := slices.Min(faces), slices.Max(faces)
			far := max(32, (hi-lo)/16) // in bits
			reach = ir.Interval{Lo: max(reach.Lo, lo-far), Hi: min(reach.Hi, hi+far)}
		}
		reaches = append(reaches, reach)
	}
	return reaches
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
func (q quantizer) box(m *model, k int, sums []ir.Linear) (box []ir.Interval, radius float64) {
	b := m.boxes.Slice(k, k+1)
	radius = float64(b.Radius[0]) / q.step
	toByte := func(v float64) float64 { return math.Round(min(max(v, 0), 255)) }
	for d, lo := range q.lo {
		from, to := (float64(b.Centre[d]-b.Half[d])-lo)/q.step, (float64(b.Centre[d]+b.Half[d])-lo)/q.step
		if !varies(sums[d]) {
			radius -= ir.Interval{Lo: from, Hi: to}.Gap(sums[d].Constant)
			continue
		}
		radius -= max(0, from-float64(255*q.pieces[d]), -to)
		for piece := range q.pieces[d] {
			box = append(box, ir.Interval{Lo: toByte(from - float64(255*piece)), Hi: toByte(to - float64(255*piece))})
		}
	}
	return box, math.Round(radius) + 0 // not -0
}
