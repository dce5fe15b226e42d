package fit

import (
	"cmp"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/fit/lanes"
)

// The leaves of a decision tree are boxes, and the nearest box gives the tree's own answer. So a model
// can start as a tree, which finds the sharp thresholds that gradient descent is slow to find.

const maxTreeRows = 1 << 16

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

// startAsTree returns a model whose entries are columns, and whose boxes are a tree's leaves.
func startAsTree(data *view, rows []int32, r recipe) *model {
	g := grower{data: data, dim: r.dim}
	leaves := g.grow(slices.Clone(first(maxTreeRows, rows)), r.most-data.classes+1)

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
	return m
}

// span is what the faces leave of a column.
func span(faces []face, column int) (lo, hi float32) {
	lo, hi = -widest, widest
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
	data    *view
	dim     int
	columns []int // cut so far
}

// grow takes the best cut of any leaf until there are enough leaves, or no cut gains anything.
func (g *grower) grow(rows []int32, most int) []leaf {
	const leastGain = 0.9 // about what parting one row from the rest gains
	leaves := []leaf{g.newLeaf(rows, nil)}
	for len(leaves) < most {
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

// newLeaf picks the column to cut from histograms, and then sorts the rows by it to place the cut exactly.
func (g *grower) newLeaf(rows []int32, faces []face) leaf {
	l, all := leaf{rows: rows, faces: faces}, g.count(rows)
	if slices.Max(all) == len(rows) {
		return l
	}
	j := g.bestColumn(rows, all)
	if j < 0 {
		return l
	}
	value := func(row int32) float32 { return g.data.values[int(row)*g.data.width+j] }
	slices.SortFunc(rows, func(a, b int32) int { return cmp.Compare(value(a), value(b)) })
	s := newSweep(all)
	for i, row := range rows[:len(rows)-1] {
		s.move(int(g.data.labels[row]), 1)
		lo, hi := value(row), value(rows[i+1])
		if cut := (lo + hi) / 2; cut < hi {
			if gain := s.gain(); gain > l.gain {
				l.gain, l.next = gain, face{column: j, cut: cut}
			}
		}
	}
	return l
}

// bestColumn returns -1 if no column that may be cut tells the rows apart.
func (g *grower) bestColumn(rows []int32, all []int) int {
	bins, classes := min(len(rows), 32), g.data.classes
	histogram, values, labels := make([]int, bins*classes), make([]float32, len(rows)), g.data.labelsOf(rows)
	best, bestGain := -1, 0.0
	for j := range g.data.columns {
		if !g.mayCut(j) {
			continue
		}
		for i, row := range rows {
			values[i] = g.data.values[int(row)*g.data.width+j]
		}
		lo, hi := extremes(values)
		clear(histogram)
		perUnit := (float32(bins) - 0.5) / (hi - lo + 1e-20)
		for i, v := range values {
			histogram[int((v-lo)*perUnit)*classes+int(labels[i])]++
		}
		s := newSweep(all)
		for bin := range slices.Chunk(histogram, classes) {
			for c, n := range bin {
				if n > 0 {
					s.move(c, n)
				}
			}
			if gain := s.gain(); gain > bestGain {
				best, bestGain = j, gain
			}
		}
	}
	return best
}

// A sweep moves rows across a cut, and keeps the sums that Gini's impurity needs.
type sweep struct {
	all, moved                         []int
	total, left                        int64
	squares, leftSquares, rightSquares int64
}

func newSweep(all []int) sweep {
	s := sweep{all: all, moved: make([]int, len(all))}
	for _, n := range all {
		s.total, s.squares = s.total+int64(n), s.squares+int64(n)*int64(n)
	}
	s.rightSquares = s.squares
	return s
}

func (s *sweep) move(class, rows int) {
	left, right, n := int64(s.moved[class]), int64(s.all[class]-s.moved[class]), int64(rows)
	s.leftSquares += n * (2*left + n)
	s.rightSquares -= n * (2*right - n)
	s.moved[class] += rows
	s.left += n
}

// gain is the fall in impurity, times the number of rows.
func (s *sweep) gain() float64 {
	if s.left == 0 || s.left == s.total {
		return 0
	}
	return float64(s.leftSquares)/float64(s.left) + float64(s.rightSquares)/float64(s.total-s.left) - float64(s.squares)/float64(s.total)
}
