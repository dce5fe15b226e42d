package fit

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// emit rounds the model to bytes and writes it into the problem's net.
func emit(p *problem.Problem, m *model, rows []int32) {
	dim := m.boxes.Dim
	lo, hi := slices.Repeat([]float64{math.Inf(1)}, dim), slices.Repeat([]float64{math.Inf(-1)}, dim)
	pass := newPass(m)
	pass.each(m, rows, func(block []int32) {
		for i, z := range pass.z[:len(block)*dim] {
			lo[i%dim], hi[i%dim] = min(lo[i%dim], float64(z)), max(hi[i%dim], float64(z))
		}
	})
	step := 1e-6
	for d := range dim {
		boxLo, boxHi := math.Inf(1), math.Inf(-1)
		for k := range m.count() {
			c, h := float64(m.boxes.Centre[k*dim+d]), float64(m.boxes.Half[k*dim+d])
			boxLo, boxHi = min(boxLo, c-h), max(boxHi, c+h)
		}
		lo[d], hi[d] = min(max(boxLo, lo[d]), hi[d]), min(max(boxHi, lo[d]), hi[d])
		step = max(step, (hi[d]-lo[d])/255)
	}
	z := ir.Vector{Bytes: true}
	for d := range dim {
		sum := ir.Linear{Constant: -lo[d] / step}
		for j, c := range m.data.columns {
			coefficient := float64(m.weights[j*dim+d]) * c.scale / step
			sum.Terms = append(sum.Terms, ir.Term{Coefficient: coefficient, Source: p.Features[c.feature]})
			sum.Constant -= float64(coefficient * c.centre)
		}
		if len(sum.Terms) == 0 {
			sum.Terms = []ir.Term{{Source: p.Features[0]}}
		}
		z.Entries = append(z.Entries, p.Net.Define("", sum))
	}
	vector := p.Let("z", z)
	for c, name := range p.Classes {
		neuron := ir.Block{Name: name, Any: true}
		for k := m.first[c]; k < m.first[c+1]; k++ {
			box, radius := make([]ir.Interval, dim), float64(m.boxes.Radius[k])/step
			for d := range box {
				centre, half := float64(m.boxes.Centre[k*dim+d]), float64(m.boxes.Half[k*dim+d])
				from, to := (centre-half-lo[d])/step, (centre+half-lo[d])/step
				radius -= max(0, from-255, -to)
				box[d] = ir.Interval{Lo: math.Round(min(max(from, 0), 255)), Hi: math.Round(min(max(to, 0), 255))}
			}
			distance := p.Net.Define("", ir.Metric{Norm: ir.D1, Vector: vector, Point: box})
			neuron.Blocks = append(neuron.Blocks, ir.Block{Synapses: []ir.Synapse{ir.AtMost(distance, math.Round(radius)+0)}})
		}
		p.Net.Neurons = append(p.Net.Neurons, ir.Neuron{Block: neuron})
	}
	p.Net.Softmax = &ir.Softmax{Scale: step * math.Ln2}
}
