package bnb

import (
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bitset"
)

// compileSources adds the net's definitions to the graph.
func (m *Model) compileSources() {
	p, net := m.problem, m.Net
	m.sources = make([]Value, len(net.Defs))
	vectors := map[ir.Ref][]Value{ir.AllInputs: m.sources[:len(net.Inputs)]}
	for r, def := range net.Defs {
		var n node
		switch e := def.Expr.(type) {
		case ir.Read:
			n = m.read(int(e))
		case ir.Indicator, ir.Member:
			input, codes := testedCodes(e)
			in := &net.Inputs[input]
			atGap := in.StandIn != nil && slices.Contains(codes, in.Code(*in.StandIn))
			n = node{op: opTest, test: m.literal(ir.Condition{Source: ir.Ref(input), Codes: codes, Missing: atGap})}
		case ir.Missing:
			n = node{op: opTest, test: m.columns[e.Input].gaps}
		case ir.Linear:
			n = node{op: opLinear, constant: e.Constant}
			for _, t := range e.Terms {
				n.operands, n.coefficients = append(n.operands, m.sources[t.Source]), append(n.coefficients, t.Coefficient)
			}
		case ir.Signed:
			n = node{op: opLinear, operands: vectors[e.Vector]}
			for j := range n.operands {
				n.coefficients = append(n.coefficients, e.Sign(j, len(n.operands)))
			}
		case ir.Metric:
			n = node{op: [...]op{ir.D1: opD1, ir.DInf: opDInf}[e.Norm], operands: vectors[e.Vector], point: e.Point}
		case ir.Curve:
			n = node{op: opCurve, operands: []Value{m.sources[e.Source]}, curve: e}
		case ir.Entry:
			n = node{op: opLinear, operands: vectors[e.Vector][e.Index:][:1], coefficients: []float64{1}}
		case ir.Vector:
			for _, entry := range e.Entries {
				value := m.sources[entry]
				if e.Bytes {
					value = p.add(node{op: opByte, operands: []Value{value}})
				}
				vectors[ir.Ref(r)] = append(vectors[ir.Ref(r)], value)
			}
			continue
		default:
			panic(fmt.Sprintf("bnb: unknown source %T", e))
		}
		m.sources[r] = p.add(n)
	}
}

// read also finds the cells that the net takes to be gaps.
func (m *Model) read(input int) node {
	c, in := &m.columns[input], &m.Net.Inputs[input]
	v := &m.problem.variables[c.input]
	c.gaps = literal{c.input, bitset.Range(v.size(), v.gap, v.gap)}
	for _, sentinel := range m.Net.Sentinels {
		if !in.Categorical() && math.Abs(sentinel) <= ir.MaxMagnitude {
			c.gaps.cells.Add(v.cell(sentinel))
		}
	}
	for _, code := range c.blanks {
		c.gaps.cells.Add(int(v.cellOf[code]))
	}
	n := node{op: opInput, test: c.gaps}
	if in.StandIn != nil {
		n.constant = *in.StandIn
	}
	return n
}

// block returns the value of a minimum or a maximum, with its inhibitions pushed down to the leaves.
func (m *Model) block(b *ir.Block, negated bool) Value {
	p := m.problem
	isMax, negated := b.PushNegation(negated)
	join, ofEnds, sign := opMin, opMin, 1.0
	if isMax {
		join = opMax
	}
	if negated {
		ofEnds, sign = opMax, -1
	}
	var members []Value
	for i := range b.Synapses {
		s := &b.Synapses[i]
		lo, hi := s.Slopes()
		var ends []Value
		if s.HasLo() {
			ends = append(ends, p.add(node{op: opLeaf, operands: []Value{m.sources[s.Source]}, factor: sign * lo, constant: s.Lo}))
		}
		if s.HasHi() {
			ends = append(ends, p.add(node{op: opLeaf, operands: []Value{m.sources[s.Source]}, factor: -sign * hi, constant: s.Hi}))
		}
		if ofEnds != join {
			ends = []Value{p.add(node{op: ofEnds, operands: ends})}
		}
		members = append(members, ends...)
	}
	for i := range b.Blocks {
		members = append(members, m.block(&b.Blocks[i], negated))
	}
	return p.add(node{op: join, operands: members})
}

// conjunction returns the term that holds where the block fires, if the block is a conjunction.
func (m *Model) conjunction(b *ir.Block) (term int32, ok bool) {
	conditions, ok := m.Net.Conditions(b)
	if !ok {
		return 0, false
	}
	var literals []literal
	for _, c := range conditions {
		l := m.literal(c)
		if i := slices.IndexFunc(literals, func(k literal) bool { return k.variable == l.variable }); i >= 0 {
			literals[i].cells = literals[i].cells.And(l.cells) // two definitions of one value
		} else {
			literals = append(literals, l)
		}
	}
	return m.problem.term(m.problem.widen(literals)...), true
}

func (m *Model) sum(b *ir.Block) Value {
	p, sign := m.problem, int64(1)
	if b.Inhibitory {
		sign = -1
	}
	n := node{op: opSum, points: sign * int64(b.Weight)}
	for k := range b.Blocks {
		d := &b.Blocks[k]
		if !d.Adds {
			n.operands = append(n.operands, m.block(d, b.Inhibitory))
			continue
		}
		t, ok := m.conjunction(d)
		if !ok {
			value := m.block(d, false)
			v := p.nodes[value].variable
			t = p.term(literal{v, p.variables[v].overlapping(atLeastZero)})
		}
		n.terms = append(n.terms, weightedTerm{t, sign * int64(d.Weight)})
	}
	return p.add(n)
}

// compileRoots adds the neurons, the rules and the test that a row is valid. A rule matters only by its
// sign, so a conjunction becomes a sum, for which the bounds are better. Its constant, which a sum
// does not use, keeps it apart from any neuron.
func (m *Model) compileRoots() {
	p, net := m.problem, m.Net
	for i := range net.Rules {
		if t, ok := m.conjunction(&net.Rules[i].Block); ok {
			m.rules = append(m.rules, p.add(node{op: opSum, points: -1, terms: []weightedTerm{{t, 1}}, constant: 1}))
		} else {
			m.rules = append(m.rules, m.block(&net.Rules[i].Block, false))
		}
	}
	for j := range net.Neurons {
		if b := &net.Neurons[j].Block; b.Join == ir.Sum {
			m.neurons = append(m.neurons, m.sum(b))
		} else {
			m.neurons = append(m.neurons, m.block(b, false))
		}
	}
	valid := node{op: opSum, points: int64(m.maxGaps())}
	for i := range m.columns {
		valid.terms = append(valid.terms, weightedTerm{p.term(m.columns[i].gaps), -int64(m.gapCost(i))})
	}
	m.valid = p.add(valid)

	visited := map[visit]bool{}
	for _, rule := range m.rules {
		p.markGraded(visit{rule, false}, visited)
	}
	for _, neuron := range m.neurons {
		p.markGraded(visit{neuron, len(m.neurons) > 1}, visited)
	}
}

func (m *Model) maxGaps() int {
	if m.Net.MaxMissing != nil {
		return *m.Net.MaxMissing
	}
	return len(m.columns)
}

// gapCost is what a gap counts against maxGaps. Without a stand-in, one is too many.
func (m *Model) gapCost(input int) int {
	if m.Net.Inputs[input].StandIn == nil {
		return m.maxGaps() + 1
	}
	return 1
}
