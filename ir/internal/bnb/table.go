package bnb

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir/internal/bitset"
)

// A table bounds a sum of terms by the best region of each of its partitions. A bit says whether a
// region still meets the box, and the regions stand best first, so a bound is a search for a first bit.
type table struct {
	points  int64
	parts   []part
	readers []reader
	words   int
}

type part struct {
	offset int     // of its bits, in words
	points []int64 // by region, falling
}

func (p *part) bits(live bitset.Set) bitset.Set { return live[p.offset:][:bitset.Words(len(p.points))] }

// A reader lists the parts that cut one variable.
type reader struct {
	variable int
	parts    []int
	regions  [][]uint64 // by part and then by cell: the regions that have the cell
}

func (p *Problem) newTable(e *expansion, b box, regions int) (t *table, work int64) {
	points, clauses := p.open(e.terms, b)
	t = &table{points: e.points + points}
	readers := map[int]int{}
	for index, partition := range partitions(clauses, b, regions) {
		slices.SortStableFunc(partition.regions, func(r, s region) int { return cmp.Compare(s.points, r.points) })
		part, words := part{offset: t.words}, bitset.Words(len(partition.regions))
		for _, r := range partition.regions {
			part.points = append(part.points, r.points)
		}
		t.parts, t.words = append(t.parts, part), t.words+words
		for place, variable := range partition.scope {
			if _, known := readers[variable]; !known {
				readers[variable], t.readers = len(t.readers), append(t.readers, reader{variable: variable})
			}
			byCell := make(bitset.Set, words*p.variables[variable].size())
			for i, r := range partition.regions {
				for cell := range r.cells[place].All {
					byCell.Add(64*words*cell + i)
				}
			}
			r := &t.readers[readers[variable]]
			r.parts, r.regions = append(r.parts, index), append(r.regions, byCell)
			work += 50 * int64(len(byCell)+len(partition.regions))
		}
	}
	return t, work + 20*int64(len(e.terms)) + int64(len(clauses))*int64(200+2*regions)
}

// all returns the bits of all the regions.
func (t *table) all() bitset.Set {
	live := make(bitset.Set, t.words)
	for k := range t.parts {
		copy(t.parts[k].bits(live), bitset.Range(len(t.parts[k].points), 0, len(t.parts[k].points)-1))
	}
	return live
}

// shrink clears the bits of the regions that meet the box before, but not the smaller one.
func (t *table) shrink(live bitset.Set, before []uint64, b box) (work int64) {
	for _, r := range t.readers {
		cells := b.cells(r.variable)
		if slices.Equal(cells, before[b.variables[r.variable].offset:][:len(cells)]) {
			continue
		}
		for k, index := range r.parts {
			bits := t.parts[index].bits(live)
			for w := range bits {
				var kept uint64
				if bits[w] != 0 {
					for cell := range cells.All {
						kept |= r.regions[k][cell*len(bits)+w]
						work++
					}
				}
				bits[w] &= kept
			}
		}
	}
	return work
}

// bounds returns the least and the most that the live regions add up to.
func (t *table) bounds(live bitset.Set) (least, most int64) {
	least, most = t.points, t.points
	for k := range t.parts {
		p := &t.parts[k]
		least, most = least+p.points[p.bits(live).LastBelow(len(p.points))], most+p.points[p.bits(live).First()]
	}
	return least, most
}

// A choice is a way to split a box, and by how much it should lower a bound.
type choice struct {
	literal
	gain float64
}

// shave removes each cell on which the bound falls by more than slack. It reports whether any row is
// left, and returns the split of the variable whose cells lower the bound the most.
func (t *table) shave(live bitset.Set, b box, slack float64, losses []int64) (best choice, feasible bool, work int64) {
	for _, r := range t.readers {
		cells := b.cells(r.variable)
		count := cells.Count()
		if count == 1 {
			continue
		}
		size := b.variables[r.variable].size()
		loss, change := losses[:size], losses[size:2*size] // by cell: against the bound, and against the cell before
		clear(losses[:2*size])
		for k, index := range r.parts {
			p := &t.parts[index]
			bits := p.bits(live)
			top := p.points[bits.First()]
			if top == p.points[bits.LastBelow(len(p.points))] {
				continue
			}
			last := int64(-1)
			for cell := range cells.All {
				own := top - p.points[bits.FirstIn(r.regions[k][cell*len(bits):])]
				if loss[cell] += own; last >= 0 {
					change[cell] += abs(own - last)
				}
				last = own
			}
			work += int64(count) * int64(4+len(bits)/2)
		}
		var total int64
		for cell := range cells.All {
			if float64(loss[cell]) > slack {
				cells.Remove(cell)
				count--
			} else {
				total += loss[cell]
			}
		}
		if !b.tighten(r.variable) {
			return best, false, work
		}
		if gain := float64(total) / float64(count); count > 1 && gain > best.gain {
			best = choice{literal{r.variable, halve(cells, size, loss, change)}, gain}
		}
	}
	return best, true, work
}

// halve cuts the cells where half of the change lies on each side, and returns the side with the best cell.
func halve(cells bitset.Set, size int, loss, change []int64) bitset.Set {
	first, total := cells.First(), int64(0)
	for cell := range cells.All {
		if cell != first {
			total += change[cell]
		}
	}
	cut, best, nearest, sum := 0, first, int64(math.MaxInt64), int64(0)
	for cell := range cells.All {
		if cell == first {
			continue
		}
		if distance := abs(2*sum + change[cell] - total); distance < nearest {
			cut, nearest = cell, distance
		}
		if sum += change[cell]; loss[cell] < loss[best] {
			best = cell
		}
	}
	if best < cut {
		return bitset.Range(size, 0, cut-1)
	}
	return bitset.Range(size, cut, size-1)
}

// undecided returns a variable on which the sum may still depend, or -1.
func (t *table) undecided(live bitset.Set, b box) int {
	for _, r := range t.readers {
		cells := b.cells(r.variable)
		for k, index := range r.parts {
			p := &t.parts[index]
			bits := p.bits(live)
			if p.points[bits.First()] == p.points[bits.LastBelow(len(p.points))] {
				continue
			}
			for cell := range cells.All {
				if !bits.Within(r.regions[k][cell*len(bits):]) {
					return r.variable
				}
			}
		}
	}
	return -1
}
