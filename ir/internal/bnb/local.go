package bnb

import (
	"math"
	"slices"
)

// maxTried bounds the cells of one input that a step of local search tries.
const maxTried = 48

// descend looks for a row of the box that meets the case, by iterated local search: it moves one input
// at a time to its best value, and when that gains nothing it moves a few inputs at random.
func (s *searcher) descend(c Case, b box, effort int64) []float64 {
	var free []int
	best := slices.Clone(s.Start)
	for i := range best {
		best[i] = b.nearest(i, best[i])
		if b.cells(i).Count() > 1 || s.variables[i].graded && b.spans[i].Lo < b.spans[i].Hi {
			free = append(free, i)
		}
	}
	s.evaluate(best)
	least, deadline := s.violation(c), s.work+effort
	row, now := slices.Clone(best), least
	for kicks := 1; ; kicks++ {
		for stale, k := 0, 0; stale < len(free) && now != (violation{}) && s.work < deadline && s.ctx.Err() == nil; k++ {
			before := now
			if now, stale = s.step(c, b, row, free[k%len(free)], now), stale+1; now.less(before) {
				stale = 0
			}
		}
		if now == (violation{}) && s.confirm(row) {
			return row
		}
		if len(free) == 0 || s.work >= deadline || s.ctx.Err() != nil {
			return nil
		}
		if !least.less(now) || kicks%32 == 1 {
			copy(best, row)
			least = now
		}
		copy(row, best)
		s.random.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
		moved := min(len(free), 2+s.random.IntN(2+len(free)/4))
		if kicks%32 == 0 { // a restart
			moved = len(free)
		}
		for _, i := range free[len(free)-moved:] {
			row[i] = s.randomValue(b, i)
		}
		s.evaluate(row)
		now = s.violation(c)
	}
}

// step moves one input of the row to the best of some values, and returns the violation there.
func (s *searcher) step(c Case, b box, row []float64, input int, now violation) violation {
	best := row[input]
	try := func(x float64) {
		if now == (violation{}) || !b.holds(input, x) {
			return
		}
		row[input] = x
		s.evaluate(row)
		if v := s.violation(c); v.less(now) {
			best, now = x, v
		}
	}
	count := b.cells(input).Count()
	for cell := range b.cells(input).All {
		if count <= maxTried || s.random.IntN(count) < maxTried {
			try(b.sample(input, cell))
		}
	}
	if v := &s.variables[input]; v.graded {
		for size := 32 * v.scale * (1 + s.random.Float64()); size > v.scale/256; size /= 3 {
			from := best
			try(b.nearest(input, from+size))
			try(b.nearest(input, from-size))
		}
	}
	row[input] = best
	return now
}

func (s *searcher) randomValue(b box, input int) float64 {
	v := &s.variables[input]
	if v.graded && s.random.IntN(2) == 0 {
		reach := 2 * v.scale
		if s.random.IntN(8) == 0 { // ties come from rounding far out, too
			reach *= math.Pow(10, 30*s.random.Float64())
		}
		return b.nearest(input, s.Start[input]+reach*s.random.NormFloat64())
	}
	cells := slices.Collect(b.cells(input).All)
	return b.sample(input, cells[s.random.IntN(len(cells))])
}
