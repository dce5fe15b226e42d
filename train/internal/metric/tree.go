package metric

import (
	"context"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/metric/lanes"
)

// The leaves of a decision tree are boxes, and the nearest box gives the tree's own answer. So a model
// can start as a tree, which finds the sharp thresholds that gradient descent is slow to find.

const maxTreeRows, maxTreeValues = 1 << 16, 1 << 22

// A leaf is a box over the columns that the tree has cut, with the best cut that it could still take.
type leaf struct {
	rows  []int32
	faces []face
	next  face
	gain  float64
}

// A face keeps the rows whose column is below the cut, or those above it.
type face struct {
	column int
	cut    float32
	above  bool
}

// initialiseAsTree returns a model whose entries are columns, and whose boxes are a tree's leaves.
func initialiseAsTree(ctx context.Context, data *matrix, rows []int32, r config) (*model, error) {
	g := grower{data: data, dim: r.dim}
	leaves := g.grow(ctx, slices.Clone(first(min(maxTreeRows, max(maxTreeValues/data.width, 1024)), rows)), r.most-data.classes+1)

	boxes := make([][][]face, data.classes)
	for _, l := range leaves {
		counts := g.count(l.rows)
		c := slices.Index(counts, slices.Max(counts))
		boxes[c] = append(boxes[c], l.faces)
	}
	starts := make([]int, data.classes+1)
	for c := range boxes {
		starts[c+1] = starts[c] + max(len(boxes[c]), 1)
	}
	m := newModel(data.width, lanes.Pad(max(len(g.columns), 1)), starts)
	for d, j := range g.columns {
		m.column(j)[d] = r.gain
	}
	p, groups := newPass(m), data.byClass(rows)
	for c := range boxes {
		if len(boxes[c]) == 0 {
			cluster(p, m.class(c), data, groups[c])
		}
		for k, faces := range boxes[c] {
			box := m.class(c).Slice(k, k+1)
			for d, j := range g.columns {
				lo, hi := span(faces, j)
				box.Centre[d], box.Half[d] = r.gain*(lo+hi)/2, r.gain*(hi-lo)/2
			}
		}
	}
	return m, ctx.Err()
}

// span is what the faces leave of a column.
func span(faces []face, column int) (lo, hi float32) {
	lo, hi = -2*widest, 2*widest
	for _, f := range faces {
		if f.column == column && f.above {
			lo = f.cut
		} else if f.column == column {
			hi = f.cut
		}
	}
	return lo, hi
}

// A grower grows a tree that cuts at most dim columns.
type grower struct {
	data    *matrix
	dim     int
	columns []int // cut so far
}

// grow takes the best cut of any leaf until there are enough leaves, or no cut gains anything.
func (g *grower) grow(ctx context.Context, rows []int32, most int) []leaf {
	const leastGain = 0.9 // about what parting one row from the rest gains
	leaves := []leaf{g.newLeaf(rows, nil)}
	for len(leaves) < most && ctx.Err() == nil {
		best := 0
		for i := range leaves {
			if leaves[i].gain > leaves[best].gain {
				best = i
			}
		}
		l := leaves[best]
		if l.gain < leastGain {
			break
		}
		if !g.mayCut(l.next.column) {
			leaves[best] = g.newLeaf(l.rows, l.faces)
			continue
		}
		if !slices.Contains(g.columns, l.next.column) {
			g.columns = append(g.columns, l.next.column)
		}
		below := slices.IndexFunc(l.rows, func(row int32) bool { return g.data.row(row)[l.next.column] > l.next.cut })
		other := face{l.next.column, l.next.cut, true}
		leaves[best] = g.newLeaf(l.rows[:below], append(slices.Clip(l.faces), l.next))
		leaves = append(leaves, g.newLeaf(l.rows[below:], append(slices.Clip(l.faces), other)))
	}
	return leaves
}

func (g *grower) mayCut(column int) bool {
	return len(g.columns) < g.dim || slices.Contains(g.columns, column)
}

func (g *grower) count(rows []int32) []int {
	counts := make([]int, g.data.classes)
	for _, row := range rows {
		counts[g.data.labels[row]]++
	}
	return counts
}
