package merge

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// A Core is the smallest box around some rows of one class, and the room around it.
type Core struct {
	geometry.Box

	// Below and Above give each face's distance to what blocks it, or the reach if nothing does. For
	// any core of another class there is an axis on which neither's room passes the other's face.
	Below, Above []float64
}

// measure finds the room around a core. Each foreign core blocks one face: the one across the axis
// on which the two are furthest apart, the first on a tie, so that both agree on it.
func measure(own *geometry.Entry, cores *geometry.Tree, reach float64) Core {
	room := slices.Repeat([]float64{reach}, len(own.Lo))
	core := Core{Box: own.Box, Below: room, Above: slices.Clone(room)}
	for other := range cores.Search(func(e *geometry.Entry) bool { return e.Class != own.Class && core.couldBlock(e.Box, reach) }) {
		var face *float64
		var widest float64
		for j := range own.Lo {
			if gap := own.Lo[j] - other.Hi[j]; gap > widest {
				face, widest = &core.Below[j], gap
			} else if gap := other.Lo[j] - own.Hi[j]; gap > widest {
				face, widest = &core.Above[j], gap
			}
		}
		*face = min(*face, widest)
	}
	return core
}

// couldBlock reports whether something inside the box could lessen the room at some face.
func (c *Core) couldBlock(b geometry.Box, reach float64) bool {
	least := geometry.DInf.Below(c.Box, b, reach)
	if least >= reach {
		return false
	}
	for j := range c.Lo {
		if least < c.Below[j] && c.Lo[j]-b.Lo[j] >= least || least < c.Above[j] && b.Hi[j]-c.Hi[j] >= least {
			return true
		}
	}
	return false
}

// Faces is boundary readjustment along axis j: each face moves out by α of its room.
func (c *Core) Faces(j int, alpha float64) (lo, hi float64) {
	return readjust(c.Lo[j], -c.Below[j], alpha), readjust(c.Hi[j], c.Above[j], alpha)
}

// readjust never moves a face by more than α of its room, even by rounding, so that two classes
// never meet. It may stop a five-hundredth short, to get a short number.
func readjust(face, room, alpha float64) float64 {
	step := float64(alpha * room)
	for _, moved := range [2]float64{geometry.Step(face, step), geometry.Step(face, float64(0.999*step))} {
		if distance := math.Abs(moved - face); distance <= math.Abs(step) && 2*distance < math.Abs(room) {
			return moved
		}
	}
	return face
}
