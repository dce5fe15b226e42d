package metric

import (
	"cmp"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/heldout"
)

// newLeaf picks the column to cut from histograms, and then sorts the rows by it to place the cut exactly.
func (g *grower) newLeaf(rows []int32, faces []face) leaf {
	l, all := leaf{rows: rows, faces: faces}, g.count(rows)
	if slices.Max(all) == len(rows) {
		return l
	}
	j, promise := g.bestColumn(rows, all)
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
	if l.gain > 0 {
		l.gain = max(l.gain, promise)
	}
	return l
}

// bestColumn returns the column to cut, or -1 if none tells the rows apart, and the best gain of any.
// A flag that settles the class comes first, however rare: further down, its rows would be too
// scattered to show in every leaf.
func (g *grower) bestColumn(rows []int32, all []int) (best int, bestGain float64) {
	bins, classes := min(len(rows), 32), g.data.classes
	histogram, values, labels := make([]int, bins*classes), make([]float32, len(rows)), g.data.labelsOf(rows)
	best, flag := -1, -1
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
		if low, high := histogram[:classes], histogram[(bins-1)*classes:]; settles(low, high, all) || settles(high, low, all) {
			flag = j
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
	if flag >= 0 {
		return flag, bestGain
	}
	return best, bestGain
}

// settles reports whether two sides hold all the rows, and the first has only one class, too often for chance.
func settles(side, other, all []int) bool {
	const surprise = 14 // bits
	c := slices.Index(side, slices.Max(side))
	if side[c] < sum(side) || sum(side)+sum(other) < sum(all) {
		return false
	}
	return float64(side[c])*heldout.Log2(float64(sum(all))/float64(max(all[c], 1))) > surprise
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
