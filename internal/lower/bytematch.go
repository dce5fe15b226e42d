package lower

import (
	"math"
	"math/bits"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A byteMatch is a net's neurons, found to be what kernel.ByteNet runs.
type byteMatch struct {
	balls    [][]ball // for each neuron
	dim      int
	boxed    bool
	shift    int
	features []feature
	weights  []float64 // empty if the features are the entries of z themselves
	raw      bool      // whether the features are all the inputs, in order
}

type ball struct {
	point  []ir.Interval
	radius float64
}

// A feature is a float that the kernel reads, and the curve that it applies, if any.
type feature struct {
	source ir.Ref
	curve  *ir.Curve
}

// matchByteNet returns nil unless each neuron is a union of d1 balls with whole numbers, all over
// one vector of bytes, and their keys fit 32 bits.
func matchByteNet(net *ir.Net) *byteMatch {
	m := &byteMatch{shift: bits.Len(uint(len(net.Neurons)))}
	z, widest := ir.Ref(-1), 0.0
	for i := range net.Neurons {
		neuron := &net.Neurons[i]
		if neuron.Inhibitory || !neuron.IsMax() && len(neuron.Blocks) > 1 {
			return nil
		}
		var balls []ball
		for _, dendrite := range neuron.Blocks {
			if dendrite.Inhibitory || len(dendrite.Blocks) > 0 || len(dendrite.Synapses) != 1 {
				return nil
			}
			s := &dendrite.Synapses[0]
			metric, ok := net.Defs[s.Source].Expr.(ir.Metric)
			if !ok || metric.Norm != ir.D1 || !isRadius(s) || s.Hi != math.Trunc(s.Hi) ||
				z >= 0 && metric.Vector != z || slices.ContainsFunc(metric.Point, notBytes) {
				return nil
			}
			z, widest, m.boxed = metric.Vector, max(widest, math.Abs(s.Hi)), m.boxed || hasIntervals(metric.Point)
			balls = append(balls, ball{metric.Point, s.Hi})
		}
		m.balls = append(m.balls, balls)
	}
	vector := net.Defs[z].Expr.(ir.Vector)
	m.dim = len(vector.Entries)
	reach := widest + 255*float64(m.dim)
	if m.boxed {
		reach *= 2
	}
	if !vector.Bytes || reach >= float64(int64(1)<<(31-m.shift)) {
		return nil
	}
	if !m.matchSums(net, vector.Entries) {
		for _, entry := range vector.Entries {
			m.features = append(m.features, feature{source: entry})
		}
	}
	return m
}

// notBytes reports whether an entry's gaps differ from those of every interval of bytes.
func notBytes(entry ir.Interval) bool {
	lo, hi := max(entry.Lo, 0), min(entry.Hi, 255)
	return lo > hi || lo != math.Trunc(lo) || hi != math.Trunc(hi)
}

// matchSums finds features of which the entries of z are dense sums, if there are any.
func (m *byteMatch) matchSums(net *ir.Net, entries []ir.Ref) bool {
	if len(entries) > 8*kernel.MaxChunks {
		return false
	}
	var sums []sum
	var columns []int64
	for _, entry := range entries {
		s := sumOf(net, entry)
		if !s.rises() {
			return false
		}
		sums, columns = append(sums, s), append(columns, s.columns...)
	}
	columns = distinct(columns)
	if all := withUnreadInputs(net, columns); all != nil {
		columns, m.raw = all, true
	}
	for _, column := range columns {
		f := feature{source: sourceOf(column)}
		if curve, ok := net.Defs[f.source].Expr.(ir.Curve); ok && len(columns) <= kernel.MaxCurved {
			f = feature{curve.Source, &curve}
		}
		m.raw = m.raw && int(f.source) == len(m.features)
		m.features = append(m.features, f)
	}
	m.weights = denseWeights(sums, columns)
	return true
}

// withUnreadInputs returns one column for each input, so that the kernel can read a row where it
// lies. It returns nil if some column is not an input's only one, or if most of a long row is unread.
func withUnreadInputs(net *ir.Net, columns []int64) []int64 {
	if len(net.Inputs) > max(kernel.MaxCurved, 2*len(columns)) {
		return nil
	}
	all := make([]int64, len(net.Inputs))
	for i := range all {
		all[i] = columnOf(net, ir.Ref(i))
		if len(columns) == 0 {
			continue
		}
		source := sourceOf(columns[0])
		if curve, ok := net.Defs[source].Expr.(ir.Curve); ok {
			source = curve.Source
		}
		if int(source) == i {
			all[i], columns = columns[0], columns[1:]
		}
	}
	if len(columns) > 0 {
		return nil
	}
	return all
}
