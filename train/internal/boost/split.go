package boost

import (
	"cmp"
	"slices"
)

// A split divides some rows by their bins in one column.
type split struct {
	column int
	left   binSet
	sum    pair    // of the left rows
	gain   float64 // twice the fall in loss, in a pair's units; 0 if there is no split
}

// A splitter finds the best split of a histogram. Its numbers are in a pair's units.
type splitter struct {
	ridge        float64 // added to the curvature of each side
	minCurvature float64 // of each side
	smoothing    float64 // added to a category's curvature when they are ranked
	categoryCost float64 // taken from the gain for each category in a set, which noise would win

	direction direction // that a threshold must keep to
}

func (s *splitter) score(p pair) float64 { return square(p.gradient()) / (p.curvature() + s.ridge) }

// allows reports whether the steps of the rows below and above a threshold keep to the direction.
func (s *splitter) allows(below, above pair) bool {
	if s.direction == 0 {
		return true
	}
	rises := above.gradient()/(above.curvature()+s.ridge) > below.gradient()/(below.curvature()+s.ridge)
	return rises && s.direction == neverFalls || !rises && s.direction == neverRises
}

// scan adds the sums to left one by one, and tries a split after the first and then after every
// stride-th. It returns the best that scores above floor, or -1.
func (s *splitter) scan(sums []pair, left, total pair, first, stride int, floor float64) (at int, sum pair, score float64) {
	at, score = -1, floor
	ridge, least := s.ridge, uint32(min(s.minCurvature, 1<<31))+1
	tried := pair(0)
	for i, next := 0, first; next < len(sums); next += stride {
		for ; i <= next; i++ {
			left += sums[i]
		}
		right := total - left
		if uint32(right) < least {
			break
		}
		if left == tried || uint32(left) < least {
			continue
		}
		tried = left
		hl, hr := left.curvature()+ridge, right.curvature()+ridge
		if both := float64(square(left.gradient())*hr) + float64(square(right.gradient())*hl); both > score*hl*hr && s.allows(left, right) {
			at, sum, score = next, left, both/(hl*hr)
		}
	}
	return at, sum, score
}

// threshold splits a number's bins at one of the cuts first, first+stride, …, with its gaps on the
// better side. It returns the zero split unless that gains more than floor.
func (s *splitter) threshold(f *feature, sums []pair, total pair, first, stride int, floor float64) (best split) {
	whole, gaps := s.score(total), sums[gapBin]
	at, sum, score := s.scan(sums[1:], 0, total, first, stride, whole+floor)
	gapsLeft := gaps == 0 && at+1 >= int(f.usual)
	if gaps != 0 {
		if at2, sum2, score2 := s.scan(sums[1:], gaps, total, first, stride, score); at2 >= 0 {
			at, sum, score, gapsLeft = at2, sum2, score2, true
		}
		apart := s.score(gaps) + s.score(total-gaps)
		if apart > score && min(gaps.curvature(), (total-gaps).curvature()) > s.minCurvature {
			return split{left: binRange(gapBin, gapBin), sum: gaps, gain: apart - whole}
		}
	}
	if at < 0 {
		return split{}
	}
	// Where the next bins are empty, the middle of them is the safest place.
	last, end := at+1, at+1
	for end+1 < len(sums) && sums[end+1] == 0 {
		end++
	}
	if end+1 < len(sums) {
		last = (last + end) / 2
	} else {
		last = end
	}
	if gaps == 0 {
		gapsLeft = last >= int(f.usual)
	}
	best = split{left: binRange(1, last), sum: sum, gain: score - whole}
	if gapsLeft {
		best.left.add(gapBin)
	}
	return best
}

// subset ranks categories by their Newton steps, and splits that order. The left side is the
// lighter, so categories that these rows lack go with most of the rows.
func (s *splitter) subset(f *feature, sums []pair, total pair, floor float64) (best split) {
	type category struct {
		step float64
		bin  uint8
	}
	var buffer [maxBins]category
	ranked, mean := buffer[:0], total.gradient()/(total.curvature()+s.ridge)
	for bin, p := range sums {
		if p != 0 {
			ranked = append(ranked, category{(p.gradient() - float64(mean*p.curvature())) / (p.curvature() + s.smoothing), uint8(bin)})
		}
	}
	slices.SortFunc(ranked, func(a, b category) int {
		if a.step != b.step {
			return cmp.Compare(a.step, b.step)
		}
		return int(a.bin) - int(b.bin)
	})
	whole, left, size := s.score(total), pair(0), 0
	for i := 1; i < len(ranked); i++ {
		left += sums[ranked[i-1].bin]
		if min(left.curvature(), (total-left).curvature()) <= s.minCurvature {
			continue
		}
		cost := float64(s.categoryCost * float64(min(i, len(ranked)-i)-1))
		if gain := s.score(left) + s.score(total-left) - whole - cost; gain > floor {
			floor, size, best = gain, i, split{sum: left, gain: gain}
		}
	}
	side := ranked[:size]
	if size > 0 && 2*best.sum.curvature() > total.curvature() {
		side, best.sum = ranked[size:], total-best.sum
	}
	for _, c := range side {
		best.left.add(c.bin)
	}
	if sums[gapBin] == 0 && best.left.has(f.usual) {
		best.left.add(gapBin)
	}
	return best
}
