package prune

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/geometry"
)

// maxHeldValues bounds the memory for one neuron's sources on all rows, at 1 GB.
const maxHeldValues = 1 << 27

// keepCover keeps, in each neuron, only enough to hold every row on its side of its [bar].
// Rules stay whole: they are there for rows that the data does not have.
func keepCover(net *ir.Net, options Options, budget int64) int64 {
	bars := setBars(net, options)
	for j := range net.Neurons {
		if !offersChoice(&net.Neurons[j].Block) {
			continue
		}
		alone, original := isolate(net, j)
		neuron := geometry.NewNode(&alone.Neurons[0].Block)
		losersAreSafe := onlyFalls(neuron)
		var above, below []*sample
		for _, bar := range bars {
			if losersAreSafe && bar.winner != byFiring && bar.winner != j {
				continue
			}
			s := &sample{height: bar.heightFor(j)}
			s.sources, _ = alone.Sources(bar.row)
			if reachesHeight(neuron, s.sources, s.height) {
				above = append(above, s)
			} else {
				below = append(below, s)
			}
			if len(above)+len(below) > maxHeldValues/len(alone.Defs) {
				return budget + 1
			}
		}
		for cover(neuron, above, below) { // a block that has grown may now cover its siblings' rows
		}
		alone.Neurons[0].Block = neuron.Block()
		alone.EachSynapse(func(s *ir.Synapse) { s.Source = original[s.Source] })
		net.Neurons[j].Block = alone.Neurons[0].Block
	}
	return 0
}

// onlyFalls reports whether deleting from the node can only lower it: it has no minimum to open up.
func onlyFalls(n *geometry.Node) bool {
	return (n.Max || len(n.Members) <= 1) && !slices.ContainsFunc(n.Members, func(m *geometry.Node) bool { return !onlyFalls(m) })
}

// isolate returns a net of neuron j alone, which is quicker to evaluate, and for each source of its
// synapses the same source in net.
func isolate(net *ir.Net, j int) (alone *ir.Net, original []ir.Ref) {
	alone = &ir.Net{Inputs: net.Inputs, Defs: net.Defs, Neurons: []ir.Neuron{{Block: net.Neurons[j].Clone()}}}
	var sources []ir.Ref
	alone.EachSynapse(func(s *ir.Synapse) { sources = append(sources, s.Source) })
	alone.DropUnusedDefs()
	original = make([]ir.Ref, len(alone.Defs))
	alone.EachSynapse(func(s *ir.Synapse) { original[s.Source], sources = sources[0], sources[1:] })
	return alone, original
}

// A sample is one row as one neuron sees it.
type sample struct {
	sources []float64
	height  float64
}

// cover deletes from the node while it stays at or above the height of some samples, and below that
// of the others. In a maximum, a sample above needs one member that is above, which makes a set
// cover, and a sample below binds every member that stays. A minimum is the other way round.
// It reports whether it deleted anything.
func cover(n *geometry.Node, above, below []*sample) (deleted bool) {
	if n.IsLeaf() {
		return false
	}
	needy := below
	if n.Max {
		needy = above
	}
	if len(n.Members) > 1 {
		serves := make([]bitset, len(n.Members))
		for k, member := range n.Members {
			serves[k] = newBitset(len(needy))
			for i, s := range needy {
				if reachesHeight(member, s.sources, s.height) == n.Max {
					serves[k].add(i)
				}
			}
		}
		var kept []*geometry.Node
		for _, k := range greedyCover(serves, len(needy)) {
			kept = append(kept, n.Members[k])
		}
		n.Members, deleted = kept, len(kept) < len(n.Members)
	}
	if !slices.ContainsFunc(n.Members, func(m *geometry.Node) bool { return !m.IsLeaf() }) {
		return deleted
	}
	shares := make([][]*sample, len(n.Members))
	for _, s := range needy {
		k := decider(n, s)
		shares[k] = append(shares[k], s)
	}
	for k, member := range n.Members {
		if n.Max {
			deleted = cover(member, shares[k], below) || deleted
		} else {
			deleted = cover(member, above, shares[k]) || deleted
		}
	}
	return deleted
}

// decider returns the first member that gives the node its value on the sample.
func decider(n *geometry.Node, s *sample) (index int) {
	lo, hi := math.Inf(-1), math.Inf(1)
	for k, member := range n.Members {
		switch value := clamped(member, s.sources, lo, hi); {
		case n.Max && value > lo:
			index, lo = k, value
		case !n.Max && value < hi:
			index, hi = k, value
		}
	}
	return index
}
