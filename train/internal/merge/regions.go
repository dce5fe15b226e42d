package merge

import (
	"math"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/fuzzy"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// regions are what a cluster adds to the net: its own, and a hole for each class in its holeOf.
// A hole reaches as far across the room as that class's own region would have left free.
type regions struct {
	own   geometry.Polytope
	holes []geometry.Polytope
}

// boxes says of a categorical input only which categories are outside. That is all there is to say
// about those that the net knows, and leaves a new one to the other inputs.
func (m *merger) boxes(c *cluster) (r regions) {
	room := m.boxRoom(c)
	faces := func(place func(face, room float64) float64, isHole bool) (box geometry.Polytope) {
		for j, axis := range m.axes {
			slab := geometry.Unbounded(axis)
			if m.IsIndicator(j) && room.Hi[j] == 0 {
				room.above[j] = min(room.above[j], 1)
			} else if m.IsIndicator(j) && (j < len(m.axes)-1 || box != nil) { // a block may not be empty
				continue
			} else {
				slab.Lo = place(room.Lo[j], -room.below[j])
				slab.LoSlope = m.slope(room.Lo[j]-slab.Lo, room.below[j], isHole)
			}
			slab.Hi = place(room.Hi[j], room.above[j])
			slab.HiSlope = m.slope(slab.Hi-room.Hi[j], room.above[j], isHole)
			box = append(box, slab)
		}
		return box
	}
	own := func(face, room float64) float64 { return readjust(face, room, m.alpha(c.class)) }
	justBeyond := func(face, room float64) float64 {
		return math.Nextafter(own(face, room), math.Copysign(math.Inf(1), room))
	}
	r.own = faces(own, false)
	for _, class := range c.holeOf {
		hole := faces(func(face, room float64) float64 {
			if far := readjust(face+room, -room, m.alpha(class)); far != own(face, room) && far > own(face, room) == (room > 0) {
				return far
			}
			return justBeyond(face, room)
		}, true)
		if m.rows.Any(hole.Covering, geometry.Of(class)) {
			hole = faces(justBeyond, true) // the far side was rounded past a row
		}
		r.holes = append(r.holes, hole)
	}
	return r
}

// balls are the points within some d₁ distance of the core.
func (m *merger) balls(c *cluster) (r regions) {
	room, axis := m.d1Room(c), &geometry.Axis{Centre: &c.core}
	ball := func(radius float64, isHole bool) geometry.Polytope {
		return geometry.Polytope{{Axis: axis, Interval: ir.Interval{Lo: math.Inf(-1), Hi: radius}, HiSlope: m.slope(radius, room, isHole)}}
	}
	r.own = ball(readjust(0, room, m.alpha(c.class)), false)
	for _, class := range c.holeOf {
		r.holes = append(r.holes, ball(readjust(room, -room, m.alpha(class)), true))
	}
	return r
}

// slope is for a face that has moved so far across the room around a core. It is 0 unless the net is fuzzy.
func (m *merger) slope(moved, room float64, isHole bool) float64 {
	switch {
	case !m.Fuzzy:
		return 0
	case isHole:
		return fuzzy.Slope(room-moved, moved, m.LeastAlpha())
	}
	return fuzzy.Slope(moved, room-moved, m.LeastAlpha())
}
