package metric

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// emit rounds the model to the grid, and writes it into a net that has p's inputs and features.
// The scale and the offsets are those of the probabilities, with the scores in bits.
func emit(net *ir.Net, let func(string, ir.Expr) ir.Ref, p *problem.Problem, m *model, columns []column, g quantizer, scale float64, offsets []float64) {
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
		neuron := ir.Block{Name: name, Join: ir.Max}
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
func (g quantizer) sums(net *ir.Net, let func(string, ir.Expr) ir.Ref, p *problem.Problem, m *model, columns []column) []ir.Linear {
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
