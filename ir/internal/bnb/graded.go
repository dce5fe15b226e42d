package bnb

import "math"

type visit struct {
	value  Value
	graded bool // more than its sign matters
}

// markGraded finds the inputs under a value that matter by more than their cell.
func (p *Problem) markGraded(at visit, visited map[visit]bool) {
	if visited[at] {
		return
	}
	visited[at] = true
	n := &p.nodes[at.value]
	switch n.op {
	case opInput:
		p.variables[n.variable].graded = p.variables[n.variable].graded || at.graded
	case opLeaf:
		at.graded = at.graded || math.Abs(n.factor) < 1 // such a product can round to 0
	case opMin, opMax:
	default:
		at.graded = true
	}
	for _, operand := range n.operands {
		p.markGraded(visit{operand, at.graded}, visited)
	}
	for _, t := range n.terms {
		for _, l := range p.terms[t.term] {
			if v := p.literals[l].variable; v >= len(p.Inputs) {
				p.markGraded(visit{p.variables[v].node, false}, visited)
			}
		}
	}
}
