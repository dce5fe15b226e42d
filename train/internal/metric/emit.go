package metric

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// A Model is ready to be written into a net.
type Model struct {
	model     *model
	columns   []column
	classes   []string
	gaps      []gapEffect
	quantizer quantizer
	scale     float64   // that calibrates the model's logits
	offsets   []float64 // of the probabilities, where classes have weights
}

// Unit is the natural logarithm of the odds that one step of z is worth.
func (m *Model) Unit() float64 { return m.scale * m.quantizer.step * math.Ln2 }

// AddTo gives the net a neuron for each class, and what turns their scores into probabilities.
func (m *Model) AddTo(net *ir.Net, let problem.Let) {
	for _, name := range m.classes {
		net.Neurons = append(net.Neurons, ir.Neuron{Block: ir.Block{Name: name, Join: ir.Sum}})
	}
	if len(m.gaps) > 0 {
		m.AddToSums(net, let, 1)
	} else {
		for c, boxes := range m.Boxes(net, let) {
			net.Neurons[c].Join = ir.Max
			for _, box := range boxes {
				net.Neurons[c].Blocks = append(net.Neurons[c].Blocks, ir.Block{Synapses: []ir.Synapse{box}})
			}
		}
	}
	net.Softmax = &ir.Softmax{Scale: geometry.Shortest(m.Unit(), m.Unit()/1000)}
	for _, offset := range m.offsets {
		net.Softmax.Offsets = append(net.Softmax.Offsets, geometry.Shortest(offset, 0.001))
	}
}

// AddToSums adds the model's scores, times a whole slope, to the net's summing neurons.
func (m *Model) AddToSums(net *ir.Net, let problem.Let, slope float64) {
	for _, gap := range m.gaps {
		missing := ir.IsTrue(net.Define("", ir.Missing{Input: gap.input}))
		for c, logit := range gap.logits {
			if points := min(math.Round(logit/m.quantizer.step*slope), ir.MaxWeight); points != 0 {
				net.Neurons[c].Blocks = append(net.Neurons[c].Blocks, ir.Block{Adds: true, Weight: int32(points), Synapses: []ir.Synapse{missing}})
			}
		}
	}
	for c, boxes := range m.Boxes(net, let) {
		for k := 0; k < len(boxes) && slope != 1; k++ {
			boxes[k].HiSlope = slope
		}
		net.Neurons[c].Blocks = append(net.Neurons[c].Blocks, ir.Block{Join: ir.Max, Synapses: boxes})
	}
}

// Boxes defines z in the net, and returns each class's synapses d1(z, box) <= r.
func (m *Model) Boxes(net *ir.Net, let problem.Let) [][]ir.Synapse {
	z, sums := ir.Vector{Bytes: true}, m.sums(net, let)
	if !slices.ContainsFunc(sums, varies) {
		first, _ := (&feature{categories: len(net.Inputs[0].Categories)}).define(net, let)
		sums[0].Terms = []ir.Term{{Source: first}} // z needs an entry, and that a term
	}
	for d, sum := range sums {
		for piece := 0; piece < m.quantizer.pieces[d] && varies(sum); piece++ {
			constant := geometry.Shortest(sum.Constant-float64(255*piece), tolerance)
			z.Entries = append(z.Entries, net.Define("", ir.Linear{Terms: sum.Terms, Constant: constant}))
		}
	}
	vector, boxes := let("z", z), make([][]ir.Synapse, len(m.classes))
	for c := range boxes {
		for k := m.model.first[c]; k < m.model.first[c+1]; k++ {
			box, radius := m.quantizer.box(m.model, k, sums)
			boxes[c] = append(boxes[c], ir.AtMost(net.Define("", ir.Metric{Norm: ir.D1, Vector: vector, Point: box}), radius))
		}
	}
	return boxes
}

// tolerance is the share of a step by which shortening a number may move an entry of z, for each
// standard deviation of a column.
const tolerance = 0.02

// sums returns the entries of z in steps, with coefficients as short as they can be.
func (m *Model) sums(net *ir.Net, let problem.Let) []ir.Linear {
	q, sums := m.quantizer, make([]ir.Linear, m.model.boxes.Dim)
	for j, c := range m.columns {
		source := ir.Ref(-1)
		for d, weight := range m.model.column(j) {
			coefficient := geometry.Shortest(float64(weight)*c.scale/q.step, tolerance*c.scale)
			if coefficient == 0 {
				continue
			}
			if source < 0 {
				source = c.source(net, let)
			}
			sums[d].Terms = append(sums[d].Terms, ir.Term{Coefficient: coefficient, Source: source})
			sums[d].Constant -= float64(coefficient * c.centre)
		}
	}
	for d := range sums {
		sums[d].Constant -= q.lo[d] / q.step
	}
	return sums
}

// source defines the column's feature, and its curve if it has one.
func (c column) source(net *ir.Net, let problem.Let) ir.Ref {
	feature, name := c.define(net, let)
	if c.curve.Knots == nil {
		return feature
	}
	c.curve.Source = feature
	return let(name+"_curved", c.curve)
}

func varies(sum ir.Linear) bool { return len(sum.Terms) > 0 }

// Written returns a copy of a net that has no neurons yet, with the model's.
func (m *Model) Written(net *ir.Net) *ir.Net {
	net = net.Clone()
	m.AddTo(net, problem.NewLet(net))
	return net
}

// run returns the uncalibrated logits that the written net gives for some rows.
func (m *Model) run(base *ir.Net, table *dataset.Table, rows []int32) (heldout.Logits, error) {
	return heldout.Run(m.Written(base), table, rows, m.quantizer.step)
}
