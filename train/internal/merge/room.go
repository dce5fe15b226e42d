package merge

import (
	"iter"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// obstacles yields the boxes that a cluster's region must stay clear of, among those that are
// near. A hole lies within its neighbour's core, and so goes by the cores that were joined in it.
func (m *merger) obstacles(own *cluster, near geometry.Region) iter.Seq[geometry.Box] {
	return func(yield func(geometry.Box) bool) {
		for e := range m.cores.Search(near, geometry.Foreign(own.class)) {
			other := &m.clusters[e.ID]
			boxes := []geometry.Box{other.core}
			if slices.Contains(own.holeOf, other.class) {
				boxes = other.coresOfParts()
			} else if slices.Contains(other.holeOf, own.class) {
				continue
			}
			for _, box := range boxes {
				if !yield(box) {
					return
				}
			}
		}
	}
}

// A boxRoom gives each face of a core its distance to what blocks it, or the reach if nothing does.
// For any obstacle there is an axis on which the room does not pass its face.
type boxRoom struct {
	geometry.Box
	below, above []float64
}

// boxRoom lets each obstacle block one face: the one across the axis on which the two are furthest
// apart, the first on a tie, so that both agree on it.
func (m *merger) boxRoom(own *cluster) *boxRoom {
	room := &boxRoom{Box: own.core, below: slices.Repeat([]float64{m.reach}, len(own.core.Lo))}
	room.above = slices.Clone(room.below)
	most := m.reach
	near := func(n *geometry.Node, among geometry.Lanes) geometry.Lanes {
		return n.WithinWhere(among, room.Box, geometry.DInf, most, room.couldBlock)
	}
	for other := range m.obstacles(own, near) {
		var face *float64
		var widest float64
		for j := range room.Lo {
			if gap := room.Lo[j] - other.Hi[j]; gap > widest {
				face, widest = &room.below[j], gap
			} else if gap := other.Lo[j] - room.Hi[j]; gap > widest {
				face, widest = &room.above[j], gap
			}
		}
		if widest < *face {
			*face = widest
			most = max(slices.Max(room.below), slices.Max(room.above))
		}
	}
	return room
}

// couldBlock reports whether something inside the box, which is so far away, could lessen the room at some face.
func (r *boxRoom) couldBlock(b geometry.Box, least float64) bool {
	for j := range r.Lo {
		if least < r.below[j] && r.Lo[j]-b.Lo[j] >= least || least < r.above[j] && b.Hi[j]-r.Hi[j] >= least {
			return true
		}
	}
	return false
}

// d1Room is the distance from a core to the nearest obstacle, or the reach if that is less. It is
// lowered by more than a sum of gaps can be rounded.
func (m *merger) d1Room(own *cluster) float64 {
	room := m.reach
	near := func(n *geometry.Node, among geometry.Lanes) geometry.Lanes {
		return n.Within(among, own.core, geometry.D1, room)
	}
	for other := range m.obstacles(own, near) {
		room = min(room, geometry.D1.Between(own.core, other))
	}
	return room * (1 - 1e-9)
}

// readjust is boundary readjustment. It never moves a face by more than α of its room, even by
// rounding, so that two classes never meet. It may stop a five-hundredth short, to get a short number.
func readjust(face, room, alpha float64) float64 {
	step := float64(alpha * room)
	for _, moved := range [2]float64{geometry.Step(face, step), geometry.Step(face, float64(0.999*step))} {
		if distance := math.Abs(moved - face); distance <= math.Abs(step) && 2*distance < math.Abs(room) {
			return moved
		}
	}
	return face
}
