package eliminate

import (
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// A hole is what one step removes: a box joined with a star or a ball, or else half of space.
type hole struct {
	box    geometry.Polytope // S6
	star   *star             // S7
	ball   geometry.Polytope // in the place of S7, where there are too many E neurons
	beyond geometry.Polytope // the far side of a new face of the first dendrite
}

func (h hole) Covers(b geometry.Box) bool {
	if h.beyond != nil {
		return h.beyond.Covers(b)
	}
	return h.box.Covers(b) || h.star != nil && h.star.Covers(b) || h.ball != nil && h.ball.Covers(b)
}

// polytopes lists the parts of a hole that is no half space.
func (h hole) polytopes() (parts []geometry.Polytope) {
	if h.box != nil {
		parts = append(parts, h.box)
	}
	if h.star != nil {
		parts = append(parts, h.star.slabs)
	}
	if h.ball != nil {
		parts = append(parts, h.ball)
	}
	return parts
}

// halfway is S6 on N neurons and S7 on E neurons. On each side of γ along each axis, it finds the
// class's nearest row, and puts a face at half that row's distance. A side without rows stays open.
func (t *trainer) halfway(gamma []float64, axes []*geometry.Axis, norm geometry.Norm) geometry.Polytope {
	type side struct {
		slab   *geometry.Slab
		centre float64 // γ on this axis
		above  bool
	}
	polytope := make(geometry.Polytope, len(axes))
	open := make([]side, 0, 2*len(axes))
	for i, axis := range axes {
		polytope[i] = geometry.Unbounded(axis)
		centre := axis.At(gamma)
		open = append(open, side{&polytope[i], centre, false}, side{&polytope[i], centre, true})
	}
	reaches := func(s side, b geometry.Box) bool {
		lo, hi := s.slab.Axis.Span(b)
		return s.above && hi > s.centre || !s.above && lo < s.centre
	}
	onOpenSide := func(e *geometry.Entry) bool {
		return slices.ContainsFunc(open, func(s side) bool { return reaches(s, e.Box) })
	}
	for row, distance := range t.Own.Outward(geometry.Point(gamma), norm, onOpenSide) {
		open = slices.DeleteFunc(open, func(s side) bool {
			if !reaches(s, row.Box) {
				return false
			}
			// The face is at least a float away from γ, or the hole would not hold it.
			if s.above {
				s.slab.Hi = max(geometry.Step(s.centre, distance/2), ir.Above(s.centre))
			} else {
				s.slab.Lo = min(geometry.Step(s.centre, -distance/2), ir.Below(s.centre))
			}
			return true
		})
		if len(open) == 0 {
			break
		}
	}
	return polytope
}
