package plot

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// A segment is a degenerate region: one without area, which no raster can find. Its ends are
// shares of the axes, and are equal for a single point.
type segment struct {
	class    int
	from, to point
}

// degenerateRegions runs the net along each of its faces and at their crossings, and returns the
// stretches where its answer is one that the raster has nowhere nearby.
func degenerateRegions(net *runtime.Net, v *view, g *grid, affordable int) (segments []segment) {
	const maxLines, steps = 200, 512
	lines := faces(net.Definition(), v.held, [3]int{v.x.input, v.y.input, noInput}, min(maxLines, affordable/(maxLines+2*steps)))
	row := slices.Clone(v.held)
	for _, line := range lines {
		open := false
		for _, p := range v.pointsOn(line, lines, steps) {
			v.x.put(row, p.X)
			v.y.put(row, p.Y)
			class, at := net.Classify(row), point{v.x.share(p.X), v.y.share(p.Y)}
			switch last := len(segments) - 1; {
			case class == ir.Invalid || g.hasNear(int32(class), at):
				open = false
			case open && segments[last].class == class:
				segments[last].to = at
			default:
				segments, open = append(segments, segment{class, at, at}), true
			}
		}
	}
	return segments
}

// pointsOn lists, in order, the points of a line within the view where it crosses the others, and
// some between. Those are multiples of a power of two, so that plain coefficients leave them exact.
func (v *view) pointsOn(line affine, others []affine, steps float64) (points []r3.Vec) {
	along, span := r3.Vec{X: 1}, v.x.span
	if math.Abs(line.normal.X)*(v.x.span.Hi-v.x.span.Lo) > math.Abs(line.normal.Y)*(v.y.span.Hi-v.y.span.Lo) {
		along, span = r3.Vec{Y: 1}, v.y.span
	}
	cross := func(other affine) {
		if p := vertex(line, other, affine{normal: r3.Vec{Z: 1}}); v.x.span.Contains(p.X) && v.y.span.Contains(p.Y) {
			points = append(points, p)
		}
	}
	for _, other := range others {
		cross(other)
	}
	step := math.Ldexp(1, math.Ilogb((span.Hi-span.Lo)/steps))
	for k := range int((span.Hi-span.Lo)/step) + 1 {
		cross(affine{along, -(math.Ceil(span.Lo/step) + float64(k)) * step})
	}
	slices.SortFunc(points, func(p, q r3.Vec) int { return cmp.Compare(r3.Dot(p, along), r3.Dot(q, along)) })
	return points
}

// hasNear reports whether a class has a cell within a few of a point, given as shares of the axes.
func (g *grid) hasNear(class int32, at point) bool {
	const reach = 6 // the tip of a narrow wedge is some way from its first whole cell
	x, y := int(at.x*float64(g.columns)), int((1-at.y)*float64(g.rows))
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			if g.at(x+dx, y+dy) == class {
				return true
			}
		}
	}
	return false
}

// degenerate draws such regions as thick lines and dots.
func (p *panel) degenerate(segments []segment) {
	drawn := map[point]bool{}
	for _, s := range segments {
		colour := colourOf(p.net, s.class)
		if s.from != s.to {
			p.shape(line(p.at(s.from.x, s.from.y), p.at(s.to.x, s.to.y)), style{stroke: colour, width: 2.5})
		} else if !drawn[s.from] {
			drawn[s.from] = true
			p.circle(p.at(s.from.x, s.from.y), 2.5, style{fill: colour})
		}
	}
}
