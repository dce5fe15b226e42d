package fit

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// A grid maps entry d of z to the byte (z - lo[d])/step. All entries share the step, as d1 adds them.
type grid struct {
	lo   []float64
	step float64
}

// newGrid returns the finest grid that changes no answer on the rows. Beyond the outermost box, an entry
// adds the same to every distance, so only a net that rejects needs the grid to reach further.
func newGrid(m *model, data *view, rows []int32, rejects bool) grid {
	dim := m.boxes.Dim
	lo, hi := slices.Repeat([]float32{math.MaxFloat32}, dim), slices.Repeat([]float32{-math.MaxFloat32}, dim)
	p := newPass(m)
	p.each(data, rows, func(block []int32) {
		for d := range dim {
			for _, z := range p.entries[d][:len(block)] {
				if z < lo[d] {
					lo[d] = z
				}
				if z > hi[d] {
					hi[d] = z
				}
			}
		}
	})
	g := grid{step: 1e-3}
	for d := range dim {
		from, to := float32(math.MaxFloat32), float32(-math.MaxFloat32)
		for k := d; k < len(m.boxes.Centre); k += dim {
			centre, half := m.boxes.Centre[k], m.boxes.Half[k]
			from, to = min(from, centre+half), max(to, centre-half)
			if centre-half > lo[d] {
				from = min(from, centre-half)
			}
			if centre+half < hi[d] {
				to = max(to, centre+half)
			}
		}
		// New rows may lie a little beyond these.
		slack := (hi[d] - lo[d]) / 16
		if rejects {
			from, to = lo[d]-slack, hi[d]+slack
		}
		from, to = min(max(from, lo[d]-slack), hi[d]), min(max(to, lo[d]), hi[d]+slack)
		g.lo, g.step = append(g.lo, float64(from+to)/2), max(g.step, float64(to-from)/254)
	}
	for d, middle := range g.lo {
		g.lo[d] = middle - float64(127.5*g.step)
	}
	return g
}

// emit rounds the model to the grid, and writes it into a net that has p's inputs and features.
// The scale and the offsets are those of the probabilities, with the scores in bits.
func emit(net *ir.Net, let func(string, ir.Expr) ir.Ref, p *problem.Problem, m *model, columns []column, g grid, scale float64, offsets []float64) {
	z := ir.Vector{Bytes: true}
	sums := g.sums(net, let, p, m, columns)
	if !slices.ContainsFunc(sums, varies) {
		sums[0].Terms = []ir.Term{{Source: p.Features[0]}} // z needs an entry, and that a term
	}
	for _, sum := range sums {
		if varies(sum) {
			z.Entries = append(z.Entries, net.Define("", sum))
		}
	}
	vector := let("z", z)
	for c, name := range p.Classes {
		neuron := ir.Block{Name: name, Any: true}
		for k := m.first[c]; k < m.first[c+1]; k++ {
			box, radius := g.box(m, k, sums)
			distance := net.Define("", ir.Metric{Norm: ir.D1, Vector: vector, Point: box})
			neuron.Blocks = append(neuron.Blocks, ir.Block{Synapses: []ir.Synapse{ir.AtMost(distance, radius)}})
		}
		net.Neurons = append(net.Neurons, ir.Neuron{Block: neuron})
	}
	scale *= g.step * math.Ln2
	net.Softmax = &ir.Softmax{Scale: geometry.Shortest(scale, scale/1000)}
	for _, offset := range offsets {
		net.Softmax.Offsets = append(net.Softmax.Offsets, geometry.Shortest(offset, 0.001))
	}
}

// sums returns the entries of z, with coefficients as short as they can be while each moves its entry
// by a small part of a step.
func (g grid) sums(net *ir.Net, let func(string, ir.Expr) ir.Ref, p *problem.Problem, m *model, columns []column) []ir.Linear {
	const tolerance = 0.02 // of a step, for each standard deviation of a column
	sums := make([]ir.Linear, m.boxes.Dim)
	for j, c := range columns {
		source, unbent := p.Features[c.feature], c.curve.Knots != nil
		for d, weight := range m.column(j) {
			coefficient := geometry.Shortest(float64(weight)*c.scale/g.step, tolerance*c.scale)
			if coefficient == 0 {
				continue
			}
			if unbent {
				c.curve.Source = source
				source, unbent = let(curveName(net, source), c.curve), false
			}
			sums[d].Terms = append(sums[d].Terms, ir.Term{Coefficient: coefficient, Source: source})
			sums[d].Constant -= float64(coefficient * c.centre)
		}
	}
	for d := range sums {
		sums[d].Constant = geometry.Shortest(sums[d].Constant-g.lo[d]/g.step, tolerance)
	}
	return sums
}

func curveName(net *ir.Net, input ir.Ref) string { return net.Inputs[input].Name + "_curved" }

func varies(sum ir.Linear) bool { return len(sum.Terms) > 0 }

// box returns box k in bytes. Its radius pays for what the bytes leave out: the way to the grid, where
// the box lies off it, and the gaps in the entries that do not vary.
func (g grid) box(m *model, k int, sums []ir.Linear) (box []ir.Interval, radius float64) {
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
