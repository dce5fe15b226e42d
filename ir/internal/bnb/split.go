package bnb

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bitset"
)

// split returns two subproblems that share out s. Without them, it reports whether all rows of s are alike.
func (b *brancher) split(s *subproblem) (first, second *subproblem, settled bool) {
	if l, ok := b.threshold(s); ok {
		return b.splitCells(s, l)
	}
	input, share := b.mostInfluential(s)
	if s.choice.gain > 0 && s.choice.gain >= influenceFactor*share {
		return b.splitCells(s, s.choice.literal)
	}
	for k, c := range b.constraints {
		if !s.met[k] && s.choice.gain == 0 {
			if v := c.table.undecided(s.live[k], s.box); v >= 0 {
				return b.bisect(s, v)
			}
		}
	}
	if input >= 0 {
		return b.bisect(s, input)
	}
	// No constraint asks for a split. The query may still tell the rows apart.
	settled = true
	for i := range b.Inputs {
		if s.cells(i).Count() > 1 {
			return b.bisect(s, i)
		}
		settled = settled && !(b.variables[i].graded && s.spans[i].Lo < s.spans[i].Hi)
	}
	return nil, nil, settled
}

// influenceFactor puts the share of the slack that intervals waste on the scale of what a table's split gains.
const influenceFactor = 0.25

func (b *brancher) splitCells(s *subproblem, l literal) (first, second *subproblem, settled bool) {
	first = s.clone()
	first.restrict(l)
	s.restrict(literal{l.variable, s.cells(l.variable).AndNot(l.cells)})
	return first, s, false
}

// bisect takes the gap from a variable, or else halves its cells, or else halves its one cell.
func (b *brancher) bisect(s *subproblem, variable int) (first, second *subproblem, settled bool) {
	v, cells := &b.variables[variable], slices.Collect(s.cells(variable).All)
	if last := len(cells) - 1; last > 0 && cells[last] == v.gap {
		return b.splitCells(s, literal{variable, bitset.Range(v.size(), 0, v.gap-1)})
	} else if last > 0 {
		return b.splitCells(s, literal{variable, bitset.Range(v.size(), 0, cells[last/2])})
	}
	span := s.spans[variable]
	middle := midpoint(span, v.scale)
	first, second = s.clone(), s
	first.spans[variable].Hi, second.spans[variable].Lo = middle, ir.Above(middle)
	if math.Abs(span.Hi-b.start[variable]) < math.Abs(span.Lo-b.start[variable]) {
		return second, first, false
	}
	return first, second, false
}

// midpoint returns a number in the span, and below its end. Halving ±1e100 would take 300 steps to
// come down to the scale, so beyond that it halves the exponent, or the exponent's own logarithm.
func midpoint(span ir.Interval, scale float64) float64 {
	near, far, sign := span.Lo, span.Hi, 1.0
	if -span.Lo > span.Hi {
		near, far, sign = -span.Hi, -span.Lo, -1
	}
	middle, base := span.Lo/2+span.Hi/2, max(math.Abs(near), scale)
	switch ratio := far / base; {
	case near < 0 && ratio > 4, near < 0 && far > 4*scale:
		middle = 0
	case ratio > 16:
		middle = sign * base * min(math.Sqrt(ratio), 4*base/scale)
	}
	return clamp(middle, ir.Interval{Lo: span.Lo, Hi: ir.Below(span.Hi)})
}

// threshold returns a split at the bound of a synapse, if some block matters only by its sign and the
// box leaves that open.
func (b *brancher) threshold(s *subproblem) (literal, bool) {
	for _, v := range b.unjustified {
		if l, ok := b.openSynapse(s, b.variables[v].node); ok {
			return l, true
		}
	}
	for k, c := range b.constraints {
		values := slices.Concat(c.expansion.plus, c.expansion.minus)
		if !s.met[k] && len(values) == 1 && c.table.points == 0 && len(c.table.parts) == 0 {
			if l, ok := b.openSynapse(s, values[0]); ok {
				return l, true
			}
		}
	}
	return literal{}, false
}

// openSynapse returns a split that decides the sign of a leaf under a block whose own sign is open.
func (b *brancher) openSynapse(s *subproblem, v Value) (l literal, ok bool) {
	n := &b.nodes[v]
	if n.op < opLeaf || n.variable < 0 && (b.of[v].Lo >= 0 || b.of[v].Hi < 0) {
		return l, false
	}
	if n.op != opLeaf {
		for _, operand := range n.operands {
			if l, ok = b.openSynapse(s, operand); ok {
				break
			}
		}
		return l, ok
	}
	source, fires := &b.nodes[n.operands[0]], ir.Interval{Lo: n.constant, Hi: math.Inf(1)}
	if n.factor < 0 {
		fires = ir.Interval{Lo: math.Inf(-1), Hi: n.constant}
	}
	if l = source.test; source.op != opTest && (source.op != opInput || s.truth(l) == point(0)) {
		l = literal{source.variable, b.variables[source.variable].overlapping(fires)}
	}
	return l, width(s.truth(l)) > 0
}

// mostInfluential returns the input that does most to widen the intervals of the open constraints, or -1, and
// its share of their slack. Each node passes its influence to its operands, in proportion to their widths.
func (b *brancher) mostInfluential(s *subproblem) (input int, share float64) {
	influence, byInput := b.influence, make([]float64, len(b.Inputs))
	for _, v := range b.order {
		influence[v] = 0
	}
	for k, c := range b.constraints {
		if s.met[k] {
			continue
		}
		values, total := slices.Concat(c.expansion.plus, c.expansion.minus), s.slack[k]+1
		for _, v := range c.rounded {
			values = append(values, b.nodes[v].operands...)
		}
		for _, v := range values {
			influence[v] += min(1, width(b.of[v])/total) + 0x1p-500
		}
	}
	for _, v := range b.unjustified {
		influence[b.variables[v].node] += 0x1p-20
	}
	var parts []float64
	for _, v := range slices.Backward(b.order) {
		n := &b.nodes[v]
		if influence[v] == 0 || width(b.of[v]) == 0 && n.variable < len(b.Inputs) {
			continue
		}
		if n.op == opInput || n.op == opTest {
			byInput[n.test.variable] += influence[v]
			continue
		}
		total := 0.0
		parts = parts[:0]
		for k, operand := range n.operands {
			part := width(b.of[operand])
			switch {
			case n.op == opLinear:
				part *= math.Abs(n.coefficients[k])
			case n.op == opMin && b.of[operand].Lo > b.of[v].Hi, n.op == opMax && b.of[operand].Hi < b.of[v].Lo:
				part = 0
			}
			parts, total = append(parts, part), total+part
		}
		for k, operand := range n.operands {
			if parts[k] > 0 {
				influence[operand] += influence[v] * (parts[k] / total)
			}
		}
		b.work += 10 + 5*int64(len(parts))
	}
	if share = slices.Max(byInput); share == 0 {
		return -1, 0
	}
	return slices.Index(byInput, share), share
}
