package bnb

import (
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bitset"
)

// widen returns a conjunction that holds on the same rows, without the bounds that its other literals
// imply, as x ≥ 1 and y ≥ 1 imply x + y ≥ 0. Then a dendrite and its pruned form are one term, and cancel.
func (p *Problem) widen(literals []literal) []literal {
	s := &intervals{Problem: p}
	for _, l := range literals {
		if l.variable >= len(p.Inputs) {
			s.order = p.appendUnder(s.order, p.variables[l.variable].node)
		}
	}
	if len(s.order) == 0 || len(s.order) > maxWidened {
		return literals
	}
	slices.Sort(s.order)
	if len(p.all.spans) < len(p.variables) {
		p.all = p.everything()
	}
	p.bounds = append(p.bounds, make([]ir.Interval, len(p.nodes)-len(p.bounds))...)
	s.of = p.bounds
	canHold := func() bool {
		can := !slices.ContainsFunc(literals, func(l literal) bool { return !p.all.restrict(l) }) && s.update(p.all)
		for _, l := range literals {
			p.free(p.all, l.variable)
		}
		for _, v := range s.order {
			if variable := p.nodes[v].variable; variable >= len(p.Inputs) {
				p.free(p.all, variable)
			}
		}
		return can
	}
	if !canHold() {
		return p.never()
	}
	for k := len(literals) - 1; k >= 0; k-- {
		l, v := literals[k], &p.variables[literals[k].variable]
		if v.cellOf != nil || l.cells.LastBelow(v.gap) < 0 {
			continue
		}
		cells := slices.Clone(l.cells)
		for _, run := range [...][2]int{{0, cells.First() - 1}, {cells.LastBelow(v.gap) + 1, v.gap - 1}, {v.gap, v.gap}} {
			outside := bitset.Range(v.size(), run[0], run[1])
			if literals[k].cells = outside; !canHold() {
				for cell := range outside.All {
					cells.Add(cell)
				}
			}
		}
		if literals[k].cells = cells; cells.Count() == v.size() {
			literals = slices.Delete(literals, k, k+1)
		}
	}
	return literals
}

func (p *Problem) never() []literal { return []literal{{0, bitset.New(p.variables[0].size())}} }

// FireAlike reports whether it can show that two conjunctions of the net's synapses fire on the same rows.
// Like [Model.NeverFires], it must not be called during a search.
func (m *Model) FireAlike(a, b *ir.Block) bool {
	s, ok := m.conjunction(a)
	t, alsoOK := m.conjunction(b)
	return ok && alsoOK && s == t
}

// NeverFires reports whether it can show that the sums of inputs in a conjunction rule it out.
func (m *Model) NeverFires(b *ir.Block) bool {
	t, ok := m.conjunction(b)
	return ok && t == m.problem.term(m.problem.never()...)
}

// maxWidened bounds the nodes under a conjunction that widen looks into.
const maxWidened = 64

// appendUnder adds a node, and those under it, to a list that lacks them. It stops when the list is too long.
func (p *Problem) appendUnder(list []Value, v Value) []Value {
	if len(list) > maxWidened || slices.Contains(list, v) {
		return list
	}
	list = append(list, v)
	for _, operand := range p.nodes[v].operands {
		list = p.appendUnder(list, operand)
	}
	return list
}
