package plot

import (
	"math"
	"slices"
)

// A cell of a grid also names the corner at its top left.
type cell struct{ x, y int }

func (a cell) before(b cell) bool { return a.y < b.y || a.y == b.y && a.x < b.x }

// The four headings turn clockwise from east. An edge that leaves a corner on heading h has the
// cell at offset onRight[h] on its right, and that at onRight[h-1] on its left.
var (
	headings = [4]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	onRight  = [4]cell{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}
)

func (g *grid) rightOf(corner cell, heading int) int32 {
	return g.at(corner.x+onRight[heading%4].x, corner.y+onRight[heading%4].y)
}

// isEdge reports whether the class lies on the right of an edge, and not on its left.
func (g *grid) isEdge(corner cell, heading int, class int32) bool {
	return g.rightOf(corner, heading) == class && g.rightOf(corner, heading+3) != class
}

// outlines returns closed loops around each class: clockwise, and anticlockwise around its holes.
func (g *grid) outlines() map[int32][][]cell {
	loops := map[int32][][]cell{}
	traced := make([]bool, len(g.classes)) // the top edge of each cell
	for i, class := range g.classes {
		start := cell{i % g.columns, i / g.columns}
		if traced[i] || !g.isEdge(start, 0, class) {
			continue
		}
		var loop []cell
		for at, heading := start, 0; loop == nil || at != start || heading != 0; {
			if heading == 0 {
				traced[at.y*g.columns+at.x] = true
			}
			loop = append(loop, at)
			at = cell{at.x + headings[heading].x, at.y + headings[heading].y}
			for heading = (heading + 1) % 4; !g.isEdge(at, heading, class); {
				heading = (heading + 3) % 4
			}
		}
		loops[class] = append(loops[class], g.straighten(loop))
	}
	return loops
}

// isJunction reports whether three borders or more meet at a corner, or it is one of the grid's own.
func (g *grid) isJunction(corner cell) bool {
	borders := 0
	for heading := range 4 {
		if g.rightOf(corner, heading) != g.rightOf(corner, heading+1) {
			borders++
		}
	}
	return borders > 2 || corner.x%g.columns == 0 && corner.y%g.rows == 0
}

// straighten replaces a loop's staircases with lines. The stretch between two junctions is treated
// alike from both its sides, so that neighbours still fit together.
func (g *grid) straighten(loop []cell) []cell {
	first := slices.IndexFunc(loop, g.isJunction)
	if first < 0 {
		first = 0
		for i := range loop {
			if loop[i].before(loop[first]) {
				first = i
			}
		}
	}
	loop = slices.Concat(loop[first:], loop[:first+1])
	straight, from := loop[:1:1], 0
	for to := 1; to < len(loop); to++ {
		if to < len(loop)-1 && !g.isJunction(loop[to]) {
			continue
		}
		stretch := slices.Clone(loop[from : to+1])
		backwards := loop[to].before(loop[from]) || loop[to] == loop[from] && loop[to-1].before(loop[from+1])
		if backwards {
			slices.Reverse(stretch)
		}
		if stretch = simplify(stretch[:1:1], stretch); backwards {
			slices.Reverse(stretch)
		}
		straight, from = append(straight, stretch[1:]...), to
	}
	return straight
}

// simplify is the method of Douglas and Peucker. It appends the corners that it keeps after the first.
func simplify(kept, run []cell) []cell {
	const tolerance = 1.3 // in cells; a staircase strays up to one from its line
	a, b := run[0], run[len(run)-1]
	length := math.Hypot(float64(b.x-a.x), float64(b.y-a.y))
	furthest, distance := 0, tolerance
	if a == b {
		distance = 0
	}
	for i, c := range run {
		d := math.Hypot(float64(c.x-a.x), float64(c.y-a.y))
		if a != b {
			d = math.Abs(float64((b.x-a.x)*(c.y-a.y)-(b.y-a.y)*(c.x-a.x))) / length
		}
		if d > distance {
			furthest, distance = i, d
		}
	}
	if furthest == 0 {
		return append(kept, b)
	}
	return simplify(simplify(kept, run[:furthest+1]), run[furthest:])
}
