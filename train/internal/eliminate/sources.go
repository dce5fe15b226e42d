package eliminate

import (
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// sources writes shapes into the net, with one definition for each E neuron.
type sources struct {
	*problem.Problem
	vector   ir.Ref            // of all features
	summed   ir.Ref            // what E neurons sum: the vector, or all inputs if that is the same
	eNeurons map[uint64]ir.Ref // by index
}

func newSources(p *problem.Problem) *sources {
	s := &sources{Problem: p, summed: ir.AllInputs, eNeurons: map[uint64]ir.Ref{}}
	s.vector = p.Let("v", ir.Vector{Entries: slices.Clone(p.Features)})
	if !slices.Equal(p.Features, p.Net.Entries(ir.AllInputs)) {
		s.summed = s.vector
	}
	return s
}

// allENeurons returns E₁, E₂, … in order.
func (s *sources) allENeurons() []*geometry.Axis {
	n := len(s.Features)
	axes := make([]*geometry.Axis, 1<<(n-1))
	for i := range axes {
		signs := slices.Repeat([]float64{1}, n)
		for j := range signs {
			if (ir.Signed{Index: uint64(i + 1)}).Negates(j, n) {
				signs[j] = -1
			}
		}
		axes[i] = &geometry.Axis{Weights: signs}
	}
	return axes
}

// source returns an N or an E neuron. The language numbers E neurons only up to [ir.MaxSigned]
// features; a longer one is written out.
func (s *sources) source(axis *geometry.Axis) ir.Ref {
	if axis.Weights == nil {
		return s.Features[axis.Feature]
	}
	if len(axis.Weights) > ir.MaxSigned {
		return s.Net.Define("", s.Sum(axis.Weights))
	}
	var bits uint64
	for _, sign := range axis.Weights {
		if bits <<= 1; sign < 0 {
			bits |= 1
		}
	}
	ref, ok := s.eNeurons[bits+1]
	if !ok {
		ref = s.Net.Define("", ir.Signed{Index: bits + 1, Vector: s.summed})
		s.eNeurons[bits+1] = ref
	}
	return ref
}

// dendrites writes Eq. 11: the enclosure, then a dendrite of two inhibitory branches for each hole.
func (s *sources) dendrites(enclosure geometry.Polytope, holes []hole) []ir.Block {
	for _, h := range holes {
		for _, beyond := range h.beyond {
			face := geometry.Unbounded(beyond.Axis)
			if beyond.HasLo() {
				face.Hi = beyond.Lo
			} else {
				face.Lo = beyond.Hi
			}
			enclosure = append(enclosure, face)
		}
	}
	dendrites := []ir.Block{enclosure.Block(false, s.source)}
	for _, h := range holes {
		if h.box == nil {
			continue
		}
		branches := []ir.Block{h.box.Block(true, s.source)}
		if h.star != nil {
			branches = append(branches, h.star.slabs.Block(true, s.source))
		}
		if h.ball != nil {
			branches = append(branches, s.ballBranch(h.ball))
		}
		dendrites = append(dendrites, ir.Block{Blocks: branches})
	}
	return dendrites
}

func (s *sources) ballBranch(b *ball) ir.Block {
	point := make([]ir.Interval, len(b.centre))
	for j, v := range b.centre {
		point[j] = ir.Interval{Lo: v, Hi: v}
	}
	distance := s.Net.Define("", ir.Metric{Norm: ir.D1, Vector: s.vector, Point: point})
	return ir.Block{Inhibitory: true, Synapses: []ir.Synapse{ir.AtMost(distance, b.radius)}}
}
