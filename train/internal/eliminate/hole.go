package eliminate

import (
	"math"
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

func (h hole) Covering(n *geometry.Node, among geometry.Lanes) geometry.Lanes {
	if h.beyond != nil {
		return h.beyond.Covering(n, among)
	}
	covered := h.box.Covering(n, among)
	switch {
	case h.star != nil:
		covered |= h.star.Covering(n, among&^covered)
	case h.ball != nil:
		covered |= h.ball.Covering(n, among&^covered)
	}
	return covered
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
	onOpenSide := func(n *geometry.Node, among geometry.Lanes) (reached geometry.Lanes) {
		for i := 0; i < len(open) && reached != among; i++ {
			if s := open[i]; s.above {
				reached |= n.Between(among, s.slab.Axis, s.centre, math.Inf(1))
			} else {
				reached |= n.Between(among, s.slab.Axis, math.Inf(-1), s.centre)
			}
		}
		return reached
	}
	for row, distance := range t.Own.Outward(geometry.Point(gamma), norm, onOpenSide) {
		open = slices.DeleteFunc(open, func(s side) bool {
			if v := s.slab.Axis.At(row.Lo); v == s.centre || v > s.centre != s.above {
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
