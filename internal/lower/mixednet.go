package lower

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A term is the columns of z that take one step: a number, or the indicators of one input.
type term struct {
	first  int    // among the columns
	input  int    // if there are codes
	codes  []int  // rising
	source ir.Ref // if there are none
}

func (m *byteMatch) terms(net *ir.Net) []term {
	var terms []term
	for i, column := range m.columns {
		indicator, ok := net.Defs[sourceOf(column)].Expr.(ir.Indicator)
		if !ok {
			terms = append(terms, term{first: i, source: sourceOf(column)})
			continue
		}
		if last := len(terms) - 1; last >= 0 && terms[last].input == indicator.Input {
			if codes := terms[last].codes; len(codes) > 0 && codes[len(codes)-1] < indicator.Code {
				terms[last].codes = append(codes, indicator.Code)
				continue
			}
		}
		terms = append(terms, term{first: i, input: indicator.Input, codes: []int{indicator.Code}})
	}
	return terms
}

func (m *byteMatch) eachTermSource(net *ir.Net, visit func(ir.Ref)) {
	for _, t := range m.terms(net) {
		if t.codes == nil {
			visit(t.source)
		}
	}
}

// addTerms lays out z and the balls of a mixed net.
func (l *lowering) addTerms(k *kernel.MixedNet, m *byteMatch) {
	k.Balls, k.Slopes, k.BallsDecide = m.ballSet(l.net), m.slopes, m.decides
	width := 8 * k.Balls.Chunks
	// Row 0 has the constants, row 1 is zero for the categories that no sum reads, and the columns follow.
	rowOf := func(column int) int32 { return int32((2 + column) * width) }
	k.Weights = make([]float64, rowOf(len(m.columns)))
	for entry, s := range m.sums {
		k.Weights[entry] = s.constant
		for i, column := range s.columns {
			j, _ := slices.BinarySearch(m.columns, column)
			k.Weights[int(rowOf(j))+entry] = s.weights[i]
		}
	}
	k.Weights = withSlack(k.Weights)
	for _, t := range m.terms(l.net) {
		if t.codes == nil {
			k.Terms = append(k.Terms, kernel.Term{Slot: l.slot[t.source], Start: rowOf(t.first)})
			continue
		}
		in := &l.net.Inputs[t.input]
		rows := slices.Repeat([]int32{int32(width)}, len(in.Categories)+2)
		for i, code := range t.codes {
			rows[code] = rowOf(t.first + i)
		}
		if in.StandIn != nil {
			rows[len(rows)-1] = rows[in.Code(*in.StandIn)]
		}
		k.Terms = append(k.Terms, kernel.Term{Slot: l.keySlot(ir.Ref(t.input)), Categorical: 1, Start: int32(len(k.RowOf))})
		k.RowOf = append(k.RowOf, rows...)
	}
}
