package prune

import (
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// An outline holds the members of minima that keep a neuron from firing far from the data. No row may
// need them, but the otherwise class does.
type outline struct {
	net     *ir.Net
	members map[*proof.Node]bool
	inputs  map[ir.Ref][]int // by source: the numeric inputs under it
}

func outlineOf(net *ir.Net, neuron *proof.Node) map[*proof.Node]bool {
	o := outline{net, map[*proof.Node]bool{}, map[ir.Ref][]int{}}
	o.trace(neuron)
	return o.members
}

// trace takes the bounding box of a minimum if it has one, and else all its members that are no holes.
// A maximum may lose members, as that only shrinks it.
func (o *outline) trace(n *proof.Node) {
	members := slices.DeleteFunc(slices.Clone(n.Members), func(m *proof.Node) bool { return m.Negated })
	if !n.Max {
		if i := slices.IndexFunc(members, func(m *proof.Node) bool { return !m.Max && o.boundingBox(m, members) != nil }); i >= 0 {
			members = members[i : i+1]
		} else if box := o.boundingBox(n, members); box != nil {
			members = box
		}
	}
	for _, m := range members {
		o.members[m] = !n.Max
		o.trace(m)
	}
}

// boundingBox returns the leaves of a minimum that read one input each, if they bound on both sides
// every numeric input that some nodes read.
func (o *outline) boundingBox(n *proof.Node, readers []*proof.Node) (box []*proof.Node) {
	sides, bounded := map[ir.Ref][2]bool{}, map[int]bool{}
	for _, m := range n.Members {
		if !m.IsLeaf() || len(o.inputsUnder(m.Source)) > 1 {
			continue
		}
		has := sides[m.Source]
		has[0], has[1] = has[0] || m.Factor > 0, has[1] || m.Factor < 0
		box, sides[m.Source] = append(box, m), has
		for _, input := range o.inputsUnder(m.Source) {
			bounded[input] = bounded[input] || has[0] && has[1]
		}
	}
	var readsMore func(*proof.Node) bool
	readsMore = func(m *proof.Node) bool {
		if m.IsLeaf() {
			return slices.ContainsFunc(o.inputsUnder(m.Source), func(input int) bool { return !bounded[input] })
		}
		return !m.Negated && slices.ContainsFunc(m.Members, readsMore)
	}
	if len(bounded) == 0 || slices.ContainsFunc(readers, readsMore) {
		return nil
	}
	return box
}

func (o *outline) inputsUnder(source ir.Ref) []int {
	if _, known := o.inputs[source]; !known {
		o.inputs[source] = slices.DeleteFunc(proof.InputsUnder(o.net, source), func(i int) bool { return o.net.Inputs[i].Categorical() })
	}
	return o.inputs[source]
}
