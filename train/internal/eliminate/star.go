package eliminate

import (
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// A star is the polytope of S7, with a slab for every E neuron in order. Testing them all is slow,
// so it first uses the fact that the sum with the signs of x - γ puts x at d₁(x, γ) from γ.
type star struct {
	slabs  geometry.Polytope
	centre geometry.Box
	reach  float64 // in d₁ from the centre, beyond which nothing is inside
}

func newStar(gamma []float64, slabs geometry.Polytope) *star {
	s := &star{slabs: slabs, centre: geometry.Point(gamma)}
	for _, slab := range slabs {
		centre := slab.Axis.At(gamma)
		s.reach = max(s.reach, centre-slab.Lo, slab.Hi-centre)
	}
	// This is well above the rounding error of sums of so few terms.
	magnitude := geometry.D1.Between(s.centre, geometry.Point(make([]float64, len(gamma))))
	s.reach += float64(1e-13 * (magnitude + s.reach))
	return s
}

func (s *star) Covering(n *geometry.Node, among geometry.Lanes) geometry.Lanes {
	return n.WithinWhere(among, s.centre, geometry.D1, ir.Above(s.reach), s.covers)
}

// covers takes a box that is within reach.
func (s *star) covers(b geometry.Box, _ float64) bool {
	if !b.IsPoint() {
		return true
	}
	gamma, facing := s.centre.Lo, 0
	for j, v := range b.Lo {
		if facing <<= 1; (v < gamma[j]) != (b.Lo[0] < gamma[0]) {
			facing |= 1
		}
	}
	return s.slabs[facing:facing+1].Covers(b) && s.slabs.Covers(b)
}

// newBall is the regular star polytope d₁(x, centre) < radius, which needs no E neurons.
func newBall(centre []float64, radius float64) geometry.Polytope {
	ball := geometry.Unbounded(&geometry.Axis{Centre: new(geometry.Point(centre))})
	ball.Hi = geometry.Step(0, radius)
	return geometry.Polytope{ball}
}
