package lower

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A bytePlan is neurons as a kernel.ByteNet.
type bytePlan struct {
	*lowering
	match     *byteMatch
	constants []kernel.Constant
}

func (l *lowering) planBytes(m *byteMatch) *bytePlan {
	p := &bytePlan{lowering: l, match: m}
	for j := range l.net.Neurons {
		neuron := &l.net.Neurons[j].Block
		if l.addOrigins(neuron); isConstant(neuron) {
			l.Origins, p.constants = append(l.Origins, neuron), append(p.constants, kernel.Constant{Neuron: int32(j), Score: int32(neuron.Value(nil))})
		}
	}
	return p
}

func (p *bytePlan) eachSource(visit func(ir.Ref)) {
	for _, f := range p.match.features {
		visit(f.source)
	}
}

func (p *bytePlan) layOut() (lastSlots int) {
	m := p.match
	b := &kernel.ByteNet{Net: &p.Net, Width: len(m.features), Summed: m.sums != nil, Balls: m.ballSet(p.net), Constants: p.constants}
	p.Bytes = b
	if !b.Summed {
		slots := make([]int32, len(m.features))
		for i, f := range m.features {
			slots[i] = p.slot[f.source]
		}
		b.At = int(p.adjacent(slots))
		return b.Balls.Words // room for z
	}
	b.Width, b.Terms = p.Inputs, len(m.features)
	m.addColumns(b)
	b.Tail, b.Bounds, p.Direct = tailOf(b.Width), make([]float64, 16*blocksOf(8, b.Width)), p.fence != nil
	for i := range b.Width {
		bound := p.fence.of(i)
		b.Bounds[i/8*16+i%8], b.Bounds[i/8*16+8+i%8] = bound.Lo, bound.Hi
	}
	b.Bounds, b.Curves, b.Weights = withSlack(b.Bounds), withSlack(b.Curves), withSlack(denseWeights(m.sums, m.denseColumns))
	return 0
}

// addColumns leaves them out if the sums can read the row where it lies.
func (m *byteMatch) addColumns(b *kernel.ByteNet) {
	if len(m.features) == b.Width && !slices.ContainsFunc(m.features, func(f feature) bool { return f.curve != nil }) {
		return
	}
	for block := range slices.Chunk(m.features, 8) {
		curves, columns := make([]*ir.Curve, 8), make([]int32, 8)
		for lane, f := range block {
			curves[lane], columns[lane] = f.curve, int32(f.source)
		}
		table, knots := interleaved(curves)
		b.Columns, b.Knots, b.Curves = append(b.Columns, columns...), append(b.Knots, int32(knots)), append(b.Curves, table...)
	}
}
