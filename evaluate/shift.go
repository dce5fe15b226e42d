package evaluate

import (
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
)

// shortestBetween returns a number of few digits between lo and hi, near the middle unless it is 0.
func shortestBetween(lo, hi float64) float64 {
	switch {
	case lo < 0 && 0 < hi:
		return 0
	case math.IsInf(lo, -1):
		return math.Ceil(hi) - 1
	case math.IsInf(hi, 1):
		return math.Floor(lo) + 1
	}
	middle := lo/2 + hi/2
	for decimals := range 20 {
		if x, _ := strconv.ParseFloat(strconv.FormatFloat(middle, 'f', decimals, 64), 64); lo < x && x < hi {
			return x
		}
	}
	return middle
}

// shifted returns a copy of a net in which one neuron gains shift on the others, with the same
// probabilities. Where the net rejects rows that no neuron fires for, no score falls: else ordinary
// rows would be rejected.
func shifted(net *ir.Net, class int, shift float64) *ir.Net {
	net = net.Clone()
	if shift == 0 {
		return net
	}
	offsets := make([]float64, len(net.Neurons))
	copy(offsets, net.Softmax.Offsets)
	net.Softmax = &ir.Softmax{Scale: net.Softmax.Scale, Offsets: offsets}
	if shift > 0 || net.Otherwise == nil || len(net.Neurons) == 1 {
		addToScore(net, class, shift)
		return net
	}
	for other := range net.Neurons {
		if other != class {
			addToScore(net, other, -shift)
		}
	}
	return net
}

// addToScore leaves a trained neuron its form, and so its speed.
func addToScore(net *ir.Net, class int, shift float64) {
	net.Softmax.Offsets[class] -= float64(net.Softmax.Scale * shift)
	neuron := &net.Neurons[class].Block
	if neuron.Join != ir.Sum {
		if moved := neuron.Clone(); moveBounds(net, &moved, shift) {
			*neuron = moved
			return
		}
		inner := *neuron
		inner.Name, inner.Blocks = "", slices.Clone(inner.Blocks)
		for i := range inner.Blocks {
			inner.Blocks[i].Name = "" // they are branches now
		}
		*neuron = ir.Block{Name: neuron.Name, Pos: neuron.Pos, Join: ir.Sum, Blocks: []ir.Block{inner}}
	}
	if neuron.Inhibitory {
		shift = -shift
	}
	if base := float64(neuron.Weight) + shift; base == math.Trunc(base) && math.Abs(base) <= ir.MaxWeight {
		neuron.Weight = int32(base)
	} else {
		neuron.Blocks = append(neuron.Blocks, ir.Block{Synapses: []ir.Synapse{ir.AtLeast(zero(net), -shift)}})
	}
}

// moveBounds adds shift to every synapse of a lattice block, and so to the block. It reports false
// if one is a test, which has no bound to move, or an interval that would be left empty.
func moveBounds(net *ir.Net, b *ir.Block, shift float64) bool {
	if b.Inhibitory {
		shift = -shift
	}
	for i := range b.Synapses {
		s := &b.Synapses[i]
		lo, hi := s.Slopes()
		s.Lo, s.Hi = s.Lo-shift/lo, s.Hi+shift/hi
		switch net.Defs[s.Source].Expr.(type) {
		case ir.Member, ir.Missing:
			return false
		}
		if s.Lo > s.Hi {
			return false
		}
	}
	for i := range b.Blocks {
		if !moveBounds(net, &b.Blocks[i], shift) {
			return false
		}
	}
	return true
}

// zero defines a source that is 0 on every row.
func zero(net *ir.Net) ir.Ref {
	source := ir.Ref(0)
	if net.Inputs[0].Categorical() {
		source = net.Define("", ir.Indicator{})
	}
	return net.Define("", ir.Linear{Terms: []ir.Term{{Source: source}}})
}
