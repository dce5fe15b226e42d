package lower

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A box becomes a polytope if it has minOwnSums faces on sums that have at most maxOwners readers.
const (
	minOwnSums = 12
	maxOwners  = 3
)

// A polytope is the sums under a region's faces, which are computed only when the region is.
type polytope struct {
	sums    []sum
	columns []int64
}

// splitPolytope takes from a plain box the faces on dense sums that few others read, if there are
// enough. What remains comes first, as it is cheap and may settle the matter.
func (l *lowering) splitPolytope(box region) []region {
	shared := region{kind: box.kind, origin: box.origin}
	own := region{kind: kernel.NodePolytope, origin: box.origin}
	if box.kind != kernel.NodeBoxes || len(box.faces) < minOwnSums {
		return []region{box}
	}
	for _, face := range box.faces {
		if l.uses[face.Source] <= maxOwners {
			if s := sumOf(l.net, face.Source); len(s.columns) > 1 && s.rises() {
				own.faces, own.sums, own.columns = append(own.faces, face), append(own.sums, s), append(own.columns, s.columns...)
				continue
			}
		}
		shared.faces = append(shared.faces, face)
	}
	filled := len(own.columns)
	own.columns = slices.Clone(distinct(own.columns))
	switch {
	case len(own.faces) < minOwnSums || filled*sumSparsity < len(own.faces)*len(own.columns):
		return []region{box}
	case len(shared.faces) == 0:
		return []region{own}
	}
	return []region{shared, own}
}

func (p polytope) operands() []ir.Ref {
	sources := make([]ir.Ref, len(p.columns))
	for i, column := range p.columns {
		sources[i] = sourceOf(column)
	}
	return sources
}

func (l *lowering) polytopeNode(r region) kernel.Node {
	rows := 8 * blocksOf(8, len(r.faces))
	node, _ := l.newNode([]region{r}, nil, rows, 1)
	node.Slots, node.Terms = l.adjacent(l.slotsOf(r.operands())), int32(len(r.columns))
	ends := append(slices.Repeat([]float64{everything.Lo}, rows), slices.Repeat([]float64{everything.Hi}, rows)...)
	for i, face := range r.faces {
		ends[i], ends[rows+i] = face.Lo, face.Hi
	}
	l.addFloats(append(ends, denseWeights(r.sums, r.columns)...))
	return node
}
