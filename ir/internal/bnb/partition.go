package bnb

import (
	"cmp"
	"slices"

	"github.com/lsnnc/lsnnc/ir/internal/bitset"
)

// A clause is what a box leaves open of a term.
type clause struct {
	literals []literal
	weight   int64
}

// A partition cuts a box into regions, on each of which some clauses add up to a constant. It is a
// decision tree, flattened. The best of its regions bounds those clauses together, and exactly.
type partition struct {
	scope   []int // the variables that it cuts
	regions []region
}

type region struct {
	cells  []bitset.Set // by place in the scope
	points int64
}

// open returns the points of the terms that hold all over the box, and the terms that it does not decide.
func (p *Problem) open(terms []weightedTerm, b box) (points int64, clauses []clause) {
	places := map[string]int{}
	var key []byte
	var literals []literal
terms:
	for _, t := range terms {
		key, literals = key[:0], literals[:0]
		for _, number := range p.terms[t.term] {
			switch l := p.literals[number]; b.truth(l) {
			case point(0):
				continue terms
			case point(1):
			default:
				key, literals = appendWholes(key, number), append(literals, l)
			}
		}
		if place, known := places[string(key)]; known {
			clauses[place].weight += t.weight
		} else if len(literals) == 0 {
			points += t.weight
		} else {
			places[string(key)], clauses = len(clauses), append(clauses, clause{slices.Clone(literals), t.weight})
		}
	}
	return points, slices.DeleteFunc(clauses, func(c clause) bool { return c.weight == 0 })
}

// maxCandidates bounds the clauses from which one partition chooses, to keep the time linear.
const maxCandidates = 4096

// partitions shares out the clauses among partitions of about so many regions.
func partitions(clauses []clause, b box, regions int) (all []*partition) {
	for batch := range slices.Chunk(clauses, maxCandidates) {
		slices.SortStableFunc(batch, func(c, d clause) int { return cmp.Compare(abs(d.weight), abs(c.weight)) })
		for len(batch) > 0 {
			p := &partition{regions: []region{{}}}
			batch = p.fill(batch, b, regions)
			all = append(all, p)
		}
	}
	return all
}

func abs(weight int64) int64 { return max(weight, -weight) }

// fill takes the first clause, and then those over the same variables. While there is room, it takes in
// the variable that lets the most weight follow. It returns the clauses that are left.
func (p *partition) fill(clauses []clause, b box, room int) []clause {
	inScope, gains := make([]bool, len(b.variables)), make([]int64, len(b.variables))
	widen := func(variable int) {
		inScope[variable], p.scope = true, append(p.scope, variable)
		for i := range p.regions {
			p.regions[i].cells = append(slices.Clip(p.regions[i].cells), b.cells(variable))
		}
	}
	for _, l := range clauses[0].literals {
		widen(l.variable)
	}
	p.add(clauses[0])
	clauses = clauses[1:]
	for {
		clear(gains)
		clauses = slices.DeleteFunc(clauses, func(c clause) bool {
			outside, last := 0, 0
			for _, l := range c.literals {
				if !inScope[l.variable] {
					outside, last = outside+1, l.variable
				}
			}
			if outside == 1 {
				gains[last] += abs(c.weight)
			}
			if outside > 0 || len(p.regions) >= room {
				return false
			}
			p.add(c)
			return true
		})
		best := slices.Index(gains, slices.Max(gains))
		if len(p.regions) >= room || gains[best] == 0 {
			return clauses
		}
		widen(best)
	}
}

// add cuts the clause's box out of each region that it meets.
func (p *partition) add(c clause) {
	places := make([]int, len(c.literals))
	for k, l := range c.literals {
		places[k] = slices.Index(p.scope, l.variable)
	}
regions:
	for i := range len(p.regions) {
		r := p.regions[i]
		for k, l := range c.literals {
			if !r.cells[places[k]].Meets(l.cells) {
				continue regions
			}
		}
		for k, l := range c.literals {
			if cells := r.cells[places[k]]; !cells.Within(l.cells) {
				outside := region{slices.Clone(r.cells), r.points}
				outside.cells[places[k]], r.cells[places[k]] = cells.AndNot(l.cells), cells.And(l.cells)
				p.regions = append(p.regions, outside)
			}
		}
		p.regions[i].points += c.weight
	}
}
