package lower

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A tilePlan is neurons as nodes.
type tilePlan struct {
	*lowering
	neurons []*union
}

func (l *lowering) planTiles() *tilePlan {
	p := &tilePlan{lowering: l}
	for j := range l.net.Neurons {
		p.neurons = append(p.neurons, l.normalize(&l.net.Neurons[j].Block, true))
	}
	l.Nodes = append(l.Nodes, make([]kernel.Node, l.Neurons)...)
	return p
}

func (p *tilePlan) eachSource(visit func(ir.Ref)) {
	for _, neuron := range p.neurons {
		neuron.eachSource(visit)
	}
}

func (p *tilePlan) layOut() (lastSlots int) {
	p.Tiles = &kernel.TileNet{Net: &p.Net}
	if len(p.neurons) == 0 {
		return 0
	}
	p.addUpperBounds(p.neurons)
	p.addExhaustive(p.neurons)
	for j, neuron := range p.neurons {
		node := p.rootNode(neuron)
		p.Nodes[len(p.Rules)+j] = node
	}
	return p.Neurons * min(p.Tiles.Exhaustive, 1)
}

// withConstantsAsBoxes returns a net in which each sum that is only a base is a box on a source that
// is always 0. So a class that only keeps its code leaves the other neurons their search.
func withConstantsAsBoxes(net *ir.Net) *ir.Net {
	boxed := net.Clone()
	zero := boxed.Define("", ir.Linear{})
	for j := range boxed.Neurons {
		if neuron := &boxed.Neurons[j].Block; isConstant(neuron) {
			box := ir.Block{Pos: neuron.Pos, Synapses: []ir.Synapse{ir.AtLeast(zero, -neuron.Value(nil))}}
			*neuron = ir.Block{Name: neuron.Name, Pos: neuron.Pos, Blocks: []ir.Block{box}}
		}
	}
	return boxed
}
