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
	summed   ir.Ref            // what E neurons sum: the vector, or all inputs if that is the same
	eNeurons map[uint64]ir.Ref // by index
}

func newSources(p *problem.Problem) *sources {
	s := &sources{Problem: p, summed: ir.AllInputs, eNeurons: map[uint64]ir.Ref{}}
	if vector := p.Vector(); !slices.Equal(p.Features, p.Net.Entries(ir.AllInputs)) {
		s.summed = vector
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
	if axis.Weights == nil || len(axis.Weights) > ir.MaxSigned {
		return s.Source(axis)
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
	dendrites := []ir.Block{enclosure.Block(false, s.source)}
	for _, h := range holes {
		var branches []ir.Block
		for _, part := range h.polytopes() {
			branches = append(branches, part.Block(true, s.source))
		}
		if branches != nil {
			dendrites = append(dendrites, ir.Block{Blocks: branches})
		}
	}
	return dendrites
}
