package lower

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
)

// maxExhaustive is the most rows of tiles that are faster to compute than to search.
const maxExhaustive = 1000

// addExhaustive serves small nets in which each neuron is a union of plain boxes, or with upper bounds a
// box with such holes. They are computed exhaustively, from the tiles that a search would read.
func (l *lowering) addExhaustive(neurons []*union) {
	unions, rows := make([]*union, len(neurons)), 0
	for j, neuron := range neurons {
		if unions[j] = l.flatUnion(neuron); unions[j] == nil || len(unions[j].regions) > 8*maxExhaustive {
			return
		}
		all, _ := l.together(unions[j].regions)
		if rows += 1 + blocksOf(8, len(all.members))*len(all.columns); rows > maxExhaustive {
			return
		}
	}
	l.Tiles.Exhaustive = len(l.Nodes)
	for _, u := range unions {
		node := kernel.Node{Kind: kernel.NodeBoxes}
		if len(u.regions) > 0 {
			all, columns := l.together(u.regions)
			node = l.boxNode(all, u.regions, columns, 8)
			u.regions, u.laidOut = nil, []kernel.Node{node}
		}
		l.Nodes = append(l.Nodes, node)
	}
}

// flatUnion returns the union whose regions are the neuron's boxes or holes, if it has no others.
func (l *lowering) flatUnion(neuron *union) *union {
	holder, others := neuron, 0
	if l.Tiles.UpperBounds > 0 {
		if len(neuron.negated) == 0 {
			return new(union)
		}
		holder, others = neuron.negated[0], 1
		if len(holder.negated[0].negated) > 0 {
			return nil
		}
	}
	if len(holder.negated) > others || slices.ContainsFunc(holder.regions, func(r region) bool { return r.kind != kernel.NodeBoxes }) {
		return nil
	}
	return holder
}
