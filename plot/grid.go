package plot

import "slices"

// A grid holds the net's answer in each cell of the plane, from the top left.
type grid struct {
	columns, rows int
	classes       []int32
}

// beyond is the class of a cell outside the grid.
const beyond = -2

func (g *grid) at(x, y int) int32 {
	if x < 0 || y < 0 || x >= g.columns || y >= g.rows {
		return beyond
	}
	return g.classes[y*g.columns+x]
}

// A labelPoint is the cell of a class that is furthest from any other class.
type labelPoint struct {
	cell
	depth int
}

func (g *grid) labelPoints() map[int32]labelPoint {
	depth := make([]int, len(g.classes))
	behind := func(x, y, dx, dy int) int {
		if g.at(x+dx, y+dy) != g.at(x, y) {
			return 0
		}
		return depth[(y+dy)*g.columns+x+dx]
	}
	for i := range depth {
		x, y := i%g.columns, i/g.columns
		depth[i] = 1 + min(behind(x, y, -1, 0), behind(x, y, 0, -1))
	}
	labelPoints := map[int32]labelPoint{}
	for i, class := range slices.Backward(g.classes) {
		x, y := i%g.columns, i/g.columns
		if depth[i] = min(depth[i], 1+behind(x, y, 1, 0), 1+behind(x, y, 0, 1)); depth[i] > labelPoints[class].depth {
			labelPoints[class] = labelPoint{cell{x, y}, depth[i]}
		}
	}
	return labelPoints
}
