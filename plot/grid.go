package plot

import (
	goruntime "runtime"
	"slices"
	"sync"

	"github.com/lsnnc/lsnnc/runtime"
)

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

// survey classifies every coarse-th cell, and then halves the step until it is 1. At each finer
// step, it runs the net only between cells that disagree.
func survey(net *runtime.Net, v *view, columns, rows, coarse int) *grid {
	g := &grid{columns, rows, make([]int32, columns*rows)}
	for step := coarse; step >= 1; step /= 2 {
		var group sync.WaitGroup
		workers := goruntime.GOMAXPROCS(0)
		for worker := range workers {
			group.Go(func() {
				row := slices.Clone(v.held)
				for y := worker * step; y < rows; y += workers * step {
					for x := 0; x < columns; x += step {
						class, known := int32(0), false
						if step < coarse {
							class, known = g.agreed(x, y, 2*step)
						}
						if !known {
							v.x.set(row, (float64(x)+0.5)/float64(columns))
							v.y.set(row, 1-(float64(y)+0.5)/float64(rows))
							class = int32(net.Classify(row))
						}
						if step == coarse || x%(2*step) != 0 || y%(2*step) != 0 {
							g.classes[y*columns+x] = class
						}
					}
				}
			})
		}
		group.Wait()
	}
	return g
}

// agreed returns a cell's class if the lattice of the given step has it, or is of one mind all
// around it. Looking a step further than the nearest corners follows sharp tips to their ends.
func (g *grid) agreed(x, y, step int) (class int32, ok bool) {
	x0, y0 := x-x%step, y-y%step
	class = g.at(x0, y0)
	if x == x0 && y == y0 {
		return class, true
	}
	for j := -1; j <= 2; j++ {
		for i := -1; i <= 2; i++ {
			if g.at(x0+i*step, y0+j*step) != class {
				return 0, false
			}
		}
	}
	return class, true
}

// A heart is the cell of a class that is furthest from any other class.
type heart struct {
	cell
	depth int
}

func (g *grid) hearts() map[int32]heart {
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
	hearts := map[int32]heart{}
	for i, class := range slices.Backward(g.classes) {
		x, y := i%g.columns, i/g.columns
		if depth[i] = min(depth[i], 1+behind(x, y, 1, 0), 1+behind(x, y, 0, 1)); depth[i] > hearts[class].depth {
			hearts[class] = heart{cell{x, y}, depth[i]}
		}
	}
	return hearts
}
