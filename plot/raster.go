package plot

import (
	goruntime "runtime"
	"slices"
	"sync"

	"github.com/lsnnc/lsnnc/runtime"
)

// The finest grid has about two cells to a point. The coarsest has one for 16 × 16 of those.
const (
	finestColumns, finestRows = 960, 768
	coarsestStep              = 16
)

// maxRasterWork is the most that one raster should take, in the steps of [cost].
const maxRasterWork = 1e10

// pending is the class of a cell on which the net has yet to be run.
const pending = -3

// rasterise returns the finest grid that it can reach by classifying so many cells. The first round
// spends up to a quarter of them on a whole grid, or else takes the coarsest. Each later one halves
// the cells, and runs the net only between those that disagree.
func rasterise(net *runtime.Net, v *view, affordable int) *grid {
	step := 2
	for step < coarsestStep && finestColumns*finestRows/(step*step) > affordable/4 {
		step *= 2
	}
	g := &grid{columns: finestColumns / step, rows: finestRows / step}
	g.classes = slices.Repeat([]int32{pending}, g.columns*g.rows)
	g.classify(net, v)
	for affordable -= len(g.classes); g.columns < finestColumns; {
		finer, open := g.halved()
		if affordable -= open; affordable < 0 {
			break
		}
		g = finer
		g.classify(net, v)
	}
	return g
}

// classify runs the net on each pending cell. A cell stands for the finest one at its top left, so
// that its answer serves the next grid too.
func (g *grid) classify(net *runtime.Net, v *view) {
	step, workers := finestColumns/g.columns, goruntime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			row := slices.Clone(v.held)
			for y := worker; y < g.rows; y += workers {
				v.y.set(row, 1-(float64(y*step)+0.5)/finestRows)
				for x := range g.columns {
					if class := &g.classes[y*g.columns+x]; *class == pending {
						v.x.set(row, (float64(x*step)+0.5)/finestColumns)
						*class = int32(net.Classify(row))
					}
				}
			}
		})
	}
	group.Wait()
}

// halved splits each cell into four, and counts those that it leaves pending.
func (g *grid) halved() (finer *grid, open int) {
	finer = &grid{2 * g.columns, 2 * g.rows, make([]int32, 4*len(g.classes))}
	for i, class := range g.classes {
		x, y := i%g.columns, i/g.columns
		rest := class
		if !g.agreesAround(x, y) {
			rest, open = pending, open+3
		}
		top := finer.classes[2*y*finer.columns+2*x:]
		top[0], top[1], top[finer.columns], top[finer.columns+1] = class, rest, rest, rest
	}
	return finer, open
}

// agreesAround reports whether the grid has one class around a cell. Looking a cell further than the
// nearest four follows sharp tips to their ends.
func (g *grid) agreesAround(x, y int) bool {
	for j := -1; j <= 2; j++ {
		for i := -1; i <= 2; i++ {
			if g.at(x+i, y+j) != g.at(x, y) {
				return false
			}
		}
	}
	return true
}
