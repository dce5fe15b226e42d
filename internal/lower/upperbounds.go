package lower

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// addUpperBounds serves nets in which each neuron is a box with holes. No score is above its box's
// value, so those are computed first, side by side, and each neuron then reads its own from a slot.
func (l *lowering) addUpperBounds(neurons []*union) {
	if len(neurons) < 2 {
		return
	}
	var outlines []*region
	var boxes []region
	for _, neuron := range neurons {
		outline := neuron.outline()
		if outline == nil {
			return
		}
		outlines, boxes = append(outlines, outline), append(boxes, *outline)
	}
	all, columns := l.together(boxes)
	if all.filled*tileSparsity < len(all.columns)*len(boxes) {
		return
	}
	node := l.boxNode(all, boxes, columns, 8)
	l.Nodes = append(l.Nodes, node)
	l.Tiles.UpperBounds = int(l.addStep(kernel.Step{Op: kernel.StepBoxes, In: int32(len(l.Nodes) - 1)}, int(node.Count*node.Lanes)))
	for j, outline := range outlines {
		outline.faces = []ir.Synapse{ir.AtLeast(ir.Ref(len(l.slot)), 0)}
		l.slot = append(l.slot, int32(l.Tiles.UpperBounds+j))
	}
}

// outline returns the plain box that the union is, or the first of which it is a minimum with others.
func (u *union) outline() *region {
	switch {
	case len(u.regions) == 1 && len(u.negated) == 0 && u.regions[0].kind == kernel.NodeBoxes:
		return &u.regions[0]
	case len(u.regions) == 0 && len(u.negated) == 1 && len(u.negated[0].negated) > 0:
		return u.negated[0].negated[0].outline()
	}
	return nil
}
