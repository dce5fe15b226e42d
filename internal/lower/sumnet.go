package lower

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A sumPlan is neurons as a scorecard, and what each adds to that: nodes, or else balls.
type sumPlan struct {
	*lowering
	bases   []float64
	neurons []kernel.SumNeuron
	list    boxList
	others  [][]*union // for each neuron, its dendrites that add their own values
	opaque  []*union   // the dendrites that add a weight but are no conjunctions
	balls   *byteMatch // if set, it takes the place of others
}

func (l *lowering) planSums(balls *byteMatch) *sumPlan {
	p := &sumPlan{lowering: l, list: boxList{place: map[string]int{}}, balls: balls}
	p.bases, p.neurons, p.others = make([]float64, l.Neurons), make([]kernel.SumNeuron, l.Neurons), make([][]*union, l.Neurons)
	for j := range l.net.Neurons {
		neuron := &l.net.Neurons[j].Block
		p.neurons[j].Origin = int32(len(l.Origins))
		switch {
		case neuron.Join == ir.Sum:
			p.addSum(j, neuron)
		case balls != nil:
			p.neurons[j].Lattice = 1
			l.addOrigins(neuron)
		default:
			p.neurons[j].Lattice, p.others[j] = 1, []*union{l.normalize(neuron, true)}
		}
	}
	return p
}

// addSum pushes inhibition down to the terms, which is exact since rounding is symmetric.
func (p *sumPlan) addSum(j int, neuron *ir.Block) {
	signed := func(weight int32) int32 { return weight - 2*weight*int32(flag(neuron.Inhibitory)) }
	addSummand := func(b *ir.Block, kind, index int) {
		p.Summands = append(p.Summands, kernel.Summand{
			Origin: int32(len(p.Origins)), Neuron: int32(j), Kind: int32(kind), Index: int32(index), Weight: signed(b.Weight),
		})
		p.Origins = append(p.Origins, b)
	}
	addSummand(neuron, kernel.SummandBase, 0)
	p.bases[j] = float64(signed(neuron.Weight))
	for i := range neuron.Blocks {
		switch d := &neuron.Blocks[i]; {
		case d.Adds:
			addSummand(d, kernel.SummandBox, 0)
			p.list.add(p.conditionsOf(d), weight{neuron: j, points: signed(d.Weight), summands: []int{len(p.Summands) - 1}})
		case p.balls != nil:
			addSummand(d, kernel.SummandBalls, 0)
		default:
			addSummand(d, kernel.SummandNode, len(p.others[j]))
			p.others[j] = append(p.others[j], new(union))
			p.join(p.others[j][len(p.others[j])-1], d, neuron.Inhibitory, false)
		}
	}
}

// conditionsOf makes a dendrite that is no conjunction a source of its own, after the definitions.
func (p *sumPlan) conditionsOf(dendrite *ir.Block) []ir.Condition {
	if conditions, ok := p.net.Conditions(dendrite); ok {
		return conditions
	}
	source := ir.Ref(len(p.net.Defs) + len(p.opaque))
	p.opaque = append(p.opaque, new(union))
	p.join(p.opaque[len(p.opaque)-1], dendrite, false, false)
	return []ir.Condition{{Source: source, Interval: ir.AtLeast(source, 0).Interval}}
}

func (p *sumPlan) eachSource(visit func(ir.Ref)) {
	for _, box := range p.list.boxes {
		for _, c := range box.conditions {
			if int(c.Source) < len(p.net.Defs) {
				visit(c.Source)
			}
		}
	}
	for _, u := range slices.Concat(append(p.others, p.opaque)...) {
		u.eachSource(visit)
	}
	if p.balls != nil {
		p.balls.eachTermSource(p.net, visit)
	}
}

func (p *sumPlan) layOut() (lastSlots int) {
	for _, u := range p.opaque {
		node := p.rootNode(u)
		p.Nodes = append(p.Nodes, node)
		p.slot = append(p.slot, p.addStep(kernel.Step{Op: kernel.StepFires, In: int32(len(p.Nodes) - 1)}, 1))
	}
	fused := !slices.ContainsFunc(p.Steps, func(s kernel.Step) bool { return s.Op != kernel.StepSum && s.Op != kernel.StepCurves })
	for j, others := range p.others {
		var nodes []kernel.Node
		for _, u := range others {
			nodes, fused = append(nodes, p.rootNode(u)), false
		}
		p.neurons[j].First, p.neurons[j].Count = int32(len(p.Nodes)), int32(len(nodes))
		p.Nodes = append(p.Nodes, nodes...)
	}
	card := kernel.Scorecard{Bases: p.bases}
	var guards kernel.Guards
	if boxes := p.list.arranged(); len(boxes) >= minGuarded && p.balls == nil && partitioned(boxes) {
		p.addScorecard(&card, &guards, boxes)
		fused = false
	} else {
		p.addScorecard(&card, nil, boxes)
	}
	var reader *kernel.Reader
	var read []int32
	if p.balls == nil {
		p.Sums = &kernel.SumNet{Net: &p.Net, Card: card, Guards: guards, Neurons: p.neurons}
		if reader = &p.Sums.Reader; fused {
			p.addTags(&p.Sums.Card)
		}
	} else {
		p.Mixed = &kernel.MixedNet{Net: &p.Net, Card: card, Neurons: p.neurons}
		p.addTerms(p.Mixed, p.balls)
		reader = &p.Mixed.Reader
		for _, term := range p.Mixed.Terms {
			read = append(read, term.Slot)
		}
	}
	if p.Direct = fused && p.fence != nil; fused {
		*reader = p.reader(&card, read)
	}
	return p.Neurons
}
