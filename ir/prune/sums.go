package prune

import (
	"iter"
	"slices"
	"sync"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bnb"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// summands yields the dendrites of the net's sums.
func summands(net *ir.Net) iter.Seq[*ir.Block] {
	return func(yield func(*ir.Block) bool) {
		for j := range net.Neurons {
			neuron := &net.Neurons[j]
			for k := 0; neuron.Join == ir.Sum && k < len(neuron.Blocks); k++ {
				if !yield(&neuron.Blocks[k]) {
					return
				}
			}
		}
	}
}

// isConjunction reports whether a dendrite adds a weight where some conditions all pass. The passes for
// sums deal with those, and exactly, so they are kept from the solver over the reals.
func isConjunction(net *ir.Net, b *ir.Block) bool {
	if !b.Adds {
		return false
	}
	_, ok := net.Conditions(b)
	return ok
}

// simplifySums changes no score. A dendrite that adds a weight loses its implied tests, and goes if
// it never fires. Its weight moves to the base if it always does, or else to an equal dendrite.
func simplifySums(net *ir.Net, _ Options, _ int64) int64 {
	numbers := valueNumbers(net)
	model := sync.OnceValue(func() *bnb.Model { return bnb.New(net).Models[0] })
	for j := range net.Neurons {
		sum, equal := &net.Neurons[j].Block, map[string]*ir.Block{}
		for k := range sum.Blocks {
			dendrite := &sum.Blocks[k]
			if !dendrite.Adds {
				continue
			}
			conditions, ok := net.Conditions(dendrite)
			if !ok {
				merge(equal, key{'b'}.block(dendrite, numbers), dendrite)
				continue
			}
			conditions = slices.DeleteFunc(conditions, func(c ir.Condition) bool { return proof.Always(net, c) })
			switch {
			case slices.ContainsFunc(conditions, func(c ir.Condition) bool { return proof.Never(net, c) }):
				dendrite.Weight = 0
			case len(conditions) == 0:
				moveWeight(dendrite, sum)
			default:
				dropImpliedTests(net, dendrite)
				if int(conditions[len(conditions)-1].Source) >= len(net.Inputs) {
					dropImpliedBySums(model(), dendrite)
				}
				merge(equal, key{'c'}.conditions(net, conditions, numbers), dendrite)
			}
		}
	}
	dropZeroWeights(net)
	return 100 * int64(parts(net))
}

// merge joins a dendrite with the earlier one of the same key. The first that has a name stays.
func merge(earlier map[string]*ir.Block, k key, dendrite *ir.Block) {
	switch other := earlier[string(k)]; {
	case other != nil && other.Name == "" && dendrite.Name != "":
		moveWeight(other, dendrite)
	case other != nil && moveWeight(dendrite, other):
		return
	}
	earlier[string(k)] = dendrite
}

// moveWeight reports false, and does nothing, if the total is too large for one weight.
func moveWeight(from, to *ir.Block) bool {
	total := int64(from.Weight) + int64(to.Weight)
	if max(total, -total) > ir.MaxWeight {
		return false
	}
	from.Weight, to.Weight = 0, int32(total)
	return true
}

func dropZeroWeights(net *ir.Net) {
	for j := range net.Neurons {
		neuron := &net.Neurons[j]
		neuron.Blocks = slices.DeleteFunc(neuron.Blocks, func(b ir.Block) bool { return b.Adds && b.Weight == 0 })
	}
}

// dropImpliedTests deletes, last first, each member of a conjunction that the others on its source
// imply. The conjunction must be one that can fail, so that some member stays.
func dropImpliedTests(net *ir.Net, b *ir.Block) {
	type test struct {
		member            int
		condition, before ir.Condition // its own, and that of the earlier tests of its source
	}
	var tests []test
	bySource := map[ir.Ref]ir.Condition{} // the conjunction so far
	soFar := func(source ir.Ref) ir.Condition {
		if c, ok := bySource[source]; ok {
			return c
		}
		return proof.Anything(net, source)
	}
	synapses := len(b.Synapses)
	for i := range synapses + len(b.Blocks) {
		member := &ir.Block{Synapses: b.Synapses[min(i, synapses):min(i+1, synapses)]}
		if i >= synapses {
			member = &b.Blocks[i-synapses]
		}
		if own, _ := net.Conditions(member); len(own) == 1 {
			t := test{i, own[0], soFar(own[0].Source)}
			tests, bySource[t.condition.Source] = append(tests, t), t.before.And(t.condition)
		}
	}
	clear(bySource)
	for _, t := range slices.Backward(tests) {
		switch after := soFar(t.condition.Source); {
		case !proof.Implies(net, t.before.And(after), t.condition):
			bySource[after.Source] = after.And(t.condition)
		case t.member < synapses:
			b.Synapses = slices.Delete(b.Synapses, t.member, t.member+1)
		default:
			b.Blocks = slices.Delete(b.Blocks, t.member-synapses, t.member-synapses+1)
		}
	}
}

// dropImpliedBySums deletes the synapses that interval arithmetic shows the other sources to imply, and
// takes the weight from a dendrite that they rule out.
func dropImpliedBySums(m *bnb.Model, b *ir.Block) {
	const widest = 32 // the cost grows as the cube
	if m.NeverFires(b) {
		b.Weight = 0
		return
	}
	for i := len(b.Synapses) - 1; i >= 0 && len(b.Synapses)+len(b.Blocks) > 1 && len(b.Synapses) <= widest; i-- {
		without := *b
		if without.Synapses = slices.Delete(slices.Clone(b.Synapses), i, i+1); m.FireAlike(b, &without) {
			*b = without
		}
	}
}
