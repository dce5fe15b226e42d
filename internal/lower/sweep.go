package lower

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
)

// maxSweep is the most rows of tiles that are faster to compute than to search.
const maxSweep = 1000

// addSweep serves small nets in which each neuron is a union of plain boxes, or with ceilings a
// box with such holes. The search and the sweep share their tiles.
func (l *lowering) addSweep(neurons []*union) {
	swept, rows := make([]*union, len(neurons)), 0
	for j, neuron := range neurons {
		if swept[j] = l.sweepable(neuron); swept[j] == nil || len(swept[j].regions) > 8*maxSweep {
			return
		}
		all, _ := l.together(swept[j].regions)
		if rows += 1 + blocksOf(8, len(all.members))*len(all.columns); rows > maxSweep {
			return
		}
	}
	l.Sweep = len(l.Parts)
	for _, u := range swept {
		part := kernel.Part{Kind: kernel.PartBoxes}
		if len(u.regions) > 0 {
			all, columns := l.together(u.regions)
			part = l.boxPart(all, u.regions, columns, 8)
			u.regions, u.laidOut = nil, []kernel.Part{part}
		}
		l.Parts = append(l.Parts, part)
	}
}

// sweepable returns the union whose regions are the neuron's boxes or holes, if it has no others.
func (l *lowering) sweepable(neuron *union) *union {
	holder, others := neuron, 0
	if l.Ceilings > 0 {
		if len(neuron.negated) == 0 {
			return new(union)
		}
		holder, others = neuron.negated[0], 1
		if len(holder.negated[0].negated) > 0 {
			return nil
		}
	}
	if len(holder.negated) > others || slices.ContainsFunc(holder.regions, func(r region) bool { return r.kind != kernel.PartBoxes }) {
		return nil
	}
	return holder
}
