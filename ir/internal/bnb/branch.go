package bnb

import (
	"context"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bitset"
)

// A brancher searches one case, depth first.
type brancher struct {
	*intervals
	ctx      context.Context
	accept   func(row []float64) bool
	start    []float64
	budget   int64
	maxDepth int

	constraints []constraint
	losses      []int64
	influence   []float64 // by node
	found       []float64
}

type constraint struct {
	*Inequality
	*expansion
	table *table
}

// A subproblem is a box, and what the constraints make of it.
type subproblem struct {
	box
	synced []uint64     // the cells that the live regions were last fitted to
	live   []bitset.Set // by constraint: its table's regions that meet the box
	met    []bool       // by constraint: it holds all over the box
	slack  []float64    // by constraint: how far its bound is from failing
	choice choice       // the best split that the tables offer
}

func (s *subproblem) clone() *subproblem {
	c := &subproblem{box: s.box.clone(), synced: slices.Clone(s.synced), live: slices.Clone(s.live), met: slices.Clone(s.met), slack: slices.Clone(s.slack)}
	for k := range c.live {
		if !c.met[k] {
			c.live[k] = slices.Clone(c.live[k])
		}
	}
	return c
}

// root takes in the constraints one at a time, so that the tables of the later ones are made for what the
// earlier ones leave of the box. It returns nil if they leave nothing.
func (b *brancher) root(inequalities []*Inequality, within box, regions int) *subproblem {
	s := &subproblem{box: within, synced: slices.Clone(within.words)}
	inequalities = slices.SortedStableFunc(slices.Values(inequalities), func(i, j *Inequality) int { return i.size() - j.size() })
	b.need(inequalities)
	largest := slices.MaxFunc(b.variables, func(v, w variable) int { return v.gap - w.gap })
	b.losses, b.influence = make([]int64, 2*largest.size()), make([]float64, len(b.nodes))
	if !b.update(s.box) {
		return nil
	}
	for k, i := range inequalities {
		t, work := b.newTable(i.expanded(), s.box, regions)
		b.constraints, b.work = append(b.constraints, constraint{i, i.expanded(), t}), b.work+work
		s.live, s.met, s.slack = append(s.live, t.all()), append(s.met, false), append(s.slack, 0)
		if !b.check(s, k) || !slices.Equal(s.synced, s.words) && !b.sync(s) {
			return nil
		}
		if b.ctx.Err() != nil {
			break
		}
	}
	return s
}

func (i *Inequality) size() int { return len(i.expanded().terms) }

// sync brings the intervals and the live regions up to date with the box.
func (b *brancher) sync(s *subproblem) bool {
	if !b.update(s.box) {
		return false
	}
	for k, c := range b.constraints {
		if !s.met[k] {
			b.work += c.table.shrink(s.live[k], s.synced, s.box)
		}
	}
	copy(s.synced, s.words)
	return true
}

// propagate shrinks the box as far as the constraints show how, and reports whether any row is left.
func (b *brancher) propagate(s *subproblem) bool {
	for changed := true; changed; changed = !slices.Equal(s.synced, s.words) {
		if !b.sync(s) {
			return false
		}
		s.choice = choice{}
		for k := range b.constraints {
			if !s.met[k] && !b.check(s, k) {
				return false
			}
		}
	}
	return true
}

// check bounds constraint k on the box, and removes the cells on which it fails.
func (b *brancher) check(s *subproblem, k int) (feasible bool) {
	c := &b.constraints[k]
	least, most := c.table.bounds(s.live[k])
	b.work += 100 + 10*int64(len(c.table.parts))
	rounding := 0.0
	for _, v := range c.rounded {
		rounding += b.roundingError(v)
	}
	slack := addUp(addUp(float64(most), b.most(c.expansion.plus, c.expansion.minus)), rounding)
	shortfall := addUp(addUp(float64(-least), b.most(c.expansion.minus, c.expansion.plus)), rounding)
	if rounding > 0 && least == most {
		var sum, negated float64
		for k := range c.Inequality.plus {
			plus, minus := b.score(c.Inequality.plus[k], s.box), b.score(c.Inequality.minus[k], s.box)
			sum, negated = addUp(sum, addUp(plus.Hi, -minus.Lo)), addUp(negated, addUp(minus.Hi, -plus.Lo))
		}
		slack, shortfall = min(slack, sum), min(shortfall, negated)
	}
	if c.strict {
		slack, shortfall = ir.Below(slack), ir.Above(shortfall)
	}
	if s.met[k] = shortfall <= 0; s.met[k] || slack < 0 {
		return s.met[k]
	}
	choice, feasible, work := c.table.shave(s.live[k], s.box, slack, b.losses)
	b.work, s.slack[k] = b.work+work, slack
	if choice.gain /= slack + 1; choice.gain > s.choice.gain {
		s.choice = choice
	}
	return feasible
}

// roundingError bounds how far a sum can be from the exact total of its parts.
func (s *intervals) roundingError(sum Value) float64 {
	n := &s.nodes[sum]
	size := float64(n.weight())
	for _, operand := range n.operands {
		size += magnitude(s.of[operand])
	}
	return 0x1p-51*float64(len(n.operands))*size + 0x1p-1074
}

// search decides a subproblem, unless the budget or the depth runs out.
func (b *brancher) search(s *subproblem, depth int) Verdict {
	if b.work += 300 + 4*int64(len(s.spans)); b.work > b.budget || b.ctx.Err() != nil {
		return Unknown
	}
	if !b.propagate(s) {
		return None
	}
	first, second, settled := b.split(s)
	if first == nil || depth%4 == 0 {
		if row := b.pick(s, depth%8 == 0 || first == nil); b.accept(row) {
			b.found = row
			return Found
		}
	}
	switch {
	case first == nil && settled:
		return None
	case first == nil || depth == b.maxDepth:
		return Unknown
	}
	verdict := b.search(first, depth+1)
	if verdict == Found {
		return Found
	}
	if other := b.search(second, depth+1); other != None {
		return other
	}
	return verdict
}

// pick returns a row of the box: the nearest to the start, or else one in its middle.
func (b *brancher) pick(s *subproblem, nearest bool) []float64 {
	row := slices.Clone(b.start)
	for i := range row {
		if span := s.spans[i]; !nearest && b.variables[i].graded && span.Lo < span.Hi {
			row[i] = midpoint(span, b.variables[i].scale)
		}
		row[i] = s.nearest(i, row[i])
	}
	return row
}
