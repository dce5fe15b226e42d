package lower

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A union is the normal form of a block: the maximum of its regions and of the negatives of other
// unions. It gathers regions from many blocks, so that they can be run side by side.
type union struct {
	regions []region
	negated []*union
	laidOut []kernel.Node // takes the place of regions once they are in the tables
}

// A region is a box, the minimum of its faces, or a ball, its radius less its metric.
type region struct {
	kind   int32
	origin int32
	faces  []ir.Synapse
	metric ir.Metric
	radius float64
	polytope
}

func (u *union) eachSource(visit func(ir.Ref)) {
	for _, r := range u.regions {
		switch r.kind {
		case kernel.NodeD1Balls, kernel.NodeDInfBalls:
			visit(r.metric.Vector)
		case kernel.NodePolytope:
			for _, source := range r.operands() {
				visit(source)
			}
		default:
			for _, face := range r.faces {
				visit(face.Source)
			}
		}
	}
	for _, inner := range u.negated {
		inner.eachSource(visit)
	}
}

func (l *lowering) normalize(root *ir.Block, isNeuron bool) *union {
	if !isNeuron {
		l.Origins = append(l.Origins, root)
	}
	u := new(union)
	l.join(u, root, false, isNeuron)
	return u
}

// join makes u the maximum of itself and the block's value, or with negate its negative.
func (l *lowering) join(u *union, b *ir.Block, negate, isNeuron bool) {
	isMax, negate := b.PushNegation(negate)
	regions := l.regionsOf(b)
	if len(regions)+len(b.Blocks) > 1 && !isMax { // a minimum: min(p, q) = -max(-p, -q)
		inner := new(union)
		u.negated = append(u.negated, inner)
		u, negate = inner, !negate
	}
	for _, r := range regions {
		if negate {
			u.negated = append(u.negated, &union{regions: []region{r}})
		} else {
			u.regions = append(u.regions, r)
		}
	}
	for i := range b.Blocks {
		if isNeuron {
			l.Origins = append(l.Origins, &b.Blocks[i])
		}
		l.join(u, &b.Blocks[i], negate, false)
	}
}

// maxBalls is how many synapses may each compute one distance, before it is better computed once.
const maxBalls = 32

// regionsOf groups a block's own synapses. Under a minimum, all but the balls make one box.
func (l *lowering) regionsOf(b *ir.Block) []region {
	var regions []region
	origin, box := int32(len(l.Origins)-1), -1
	for i, s := range b.Synapses {
		if metric, ok := l.net.Defs[s.Source].Expr.(ir.Metric); ok && l.uses[s.Source] <= maxBalls && isRadius(&s) && !l.isByteDistance(s.Source) {
			regions = append(regions, region{kind: ballKind(metric), origin: origin, metric: metric, radius: s.Hi})
			continue
		}
		if box < 0 || b.IsMax() {
			box = len(regions)
			regions = append(regions, region{kind: kernel.NodeBoxes, origin: origin})
			if !b.IsMax() {
				regions[box].faces = slices.Grow(regions[box].faces, len(b.Synapses)-i)
			}
		}
		regions[box].faces = append(regions[box].faces, s)
		if lo, hi := s.Slopes(); lo != 1 || hi != 1 {
			regions[box].kind = kernel.NodeSlopedBoxes
		}
	}
	if box >= 0 {
		regions = slices.Replace(regions, box, box+1, l.splitPolytope(regions[box])...)
	}
	return regions
}

// isRadius reports whether a synapse is a plain s <= r.
func isRadius(s *ir.Synapse) bool {
	_, slope := s.Slopes()
	return !s.HasLo() && slope == 1
}

func ballKind(metric ir.Metric) int32 {
	if metric.Norm == ir.D1 {
		return kernel.NodeD1Balls
	}
	return kernel.NodeDInfBalls
}

// rootNode lays out a union. One with a single member is that member.
func (l *lowering) rootNode(u *union) kernel.Node {
	members := l.members(u, false)
	if len(members) == 1 {
		return members[0]
	}
	return l.addNodes(kernel.NodeMax, members)
}

// members lays out a union's members, with those first that are likeliest to cut the search short:
// for a region with holes, which is a negated union, that is the region.
func (l *lowering) members(u *union, negated bool) []kernel.Node {
	var inner []kernel.Node
	for _, other := range u.negated {
		inner = append(inner, l.addNodes(kernel.NodeNegatedMax, l.members(other, true)))
	}
	own := append(l.tile(u.regions), u.laidOut...)
	if negated {
		return append(inner, own...)
	}
	return append(own, inner...)
}

func (l *lowering) addNodes(kind int32, members []kernel.Node) kernel.Node {
	l.Nodes = append(l.Nodes, members...)
	return kernel.Node{Kind: kind, First: int32(len(l.Nodes) - len(members)), Count: int32(len(members))}
}
