package rotated

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/carve"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/hyperbox"
)

const (
	hullRows  = 48 // near rows whose convex hull gives a hole's first axis
	hullSteps = 32

	// Givens rotations are tried on a hole that removes at least so many rows, among at most so many
	// features. With more, a turn in one plane seldom pays for its cost.
	worthTurning, maxTurning = 4, 12

	// The rotations are compared on the rows nearest to γ: at least so many, and so many for each that
	// the hole removes. All rows would make each try cost as much as a pass over the table.
	turningRows, rowsPerRemoved = 1024, 64
)

// cut returns the box around γ that removes most intruders, of those along the features, along the
// enclosure's axes and along a basis grown for γ. On a tie it takes the one that adds no weights.
func (t *trainer) cut(gamma []float64, intruders *carve.Intruders) geometry.Polytope {
	try := func(basis hyperbox.Basis) (geometry.Polytope, int) {
		box := hyperbox.Cut(t.Class, gamma, hyperbox.Outward(t.Class, gamma), basis, t.margin)
		if box == nil {
			return nil, 0
		}
		return box, len(intruders.In(box))
	}
	best, most := try(t.features)
	if t.fitted != nil {
		if box, removes := try(t.fitted); removes > most {
			best, most = box, removes
		}
	}
	if most == intruders.Len() || len(gamma) < 2 {
		return best
	}
	basis := newGrownBasis(t.awayFromHull(gamma))
	box, removes := try(basis)
	if removes >= worthTurning && len(gamma) <= maxTurning && removes < intruders.Len() {
		if turned := t.turn(gamma, basis, box, intruders, max(turningRows, rowsPerRemoved*removes)); turned != nil {
			if larger, more := try(turned); more > removes {
				box, removes = larger, more
			}
		}
	}
	if removes > most {
		return box
	}
	return best
}

// turn tries ever finer rotations of a basis, whose box is given, on k own rows and the intruders among
// them. It returns the one that removes most, not yet grown, or nil if none removes more.
func (t *trainer) turn(gamma []float64, basis *grownBasis, box geometry.Polytope, intruders *carve.Intruders, k int) (best *grownBasis) {
	if len(basis.units) < 2 {
		return nil
	}
	own, radius := t.Own.Around(gamma, k, math.Inf(1), geometry.All)
	near := intruders.Around(gamma, k, radius)
	removes := near.Count(box.Covering)
	for _, turn := range turns {
		if removes == intruders.Len() || len(basis.units) < 2 {
			break
		}
		for _, tangent := range [2]float64{turn, -turn} {
			first := plus(basis.units[0], tangent, basis.units[1])
			turned := newGrownBasis(slices.Clone(first))
			if box := hyperbox.Cut(t.Class, gamma, own.Search, turned, t.margin); box != nil {
				if more := near.Count(box.Covering); more > removes {
					basis, best, removes = turned, newGrownBasis(first), more
					break
				}
			}
		}
	}
	return best
}

// awayFromHull returns the direction to γ from the nearest point in the convex hull of the class's
// nearby rows, by Gilbert's algorithm. If γ is outside the hull, a face across it has most clearance.
func (t *trainer) awayFromHull(gamma []float64) []float64 {
	var offsets [][]float64
	for _, near := range t.Own.Nearby(geometry.Point(gamma), geometry.Euclidean, hullRows, geometry.All) {
		offsets = append(offsets, plus(gamma, -1, near.Lo))
	}
	away := offsets[0]
	for range hullSteps {
		blocker, least := away, geometry.Dot(away, away)
		for _, offset := range offsets {
			if clearance := geometry.Dot(away, offset); clearance < least {
				blocker, least = offset, clearance
			}
		}
		step := plus(blocker, -1, away)
		share := -geometry.Dot(away, step) / geometry.Dot(step, step)
		if !(share > 0) {
			break
		}
		away = plus(away, min(share, 1), step)
	}
	for _, offset := range offsets {
		if geometry.Dot(away, offset) <= 0 {
			return offsets[0] // γ is among the rows, so face the nearest
		}
	}
	return away
}

// A grownBasis gains an axis whenever two rows differ more outside its span than along any axis that
// it has. A box then needs weights only for the few axes that it uses.
type grownBasis struct {
	units [][]float64
	axes  hyperbox.Axes // the units, rounded
}

func newGrownBasis(first []float64) *grownBasis {
	basis := new(grownBasis)
	if normalise(first) > 0 {
		basis.add(first)
	}
	return basis
}

func (g *grownBasis) add(unit []float64) {
	g.units, g.axes = append(g.units, unit), append(g.axes, newAxis(unit))
}

// Widest first takes a step of Gram–Schmidt, if that gives a wider axis.
func (g *grownBasis) Widest(a, b []float64) *geometry.Axis {
	rest := plus(a, -1, b)
	var widest float64
	for _, unit := range g.units {
		along := geometry.Dot(unit, rest)
		addTo(rest, -along, unit)
		widest = max(widest, math.Abs(along))
	}
	if len(g.units) < len(a) && normalise(rest) > widest {
		g.add(rest)
	}
	return g.axes.Widest(a, b)
}
