package prune

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir/internal/bitset"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// A sample is one row as one neuron sees it.
type sample struct {
	sources   []float64
	threshold float64
}

// cover deletes from the node while it stays at or above the threshold of some samples, and below that
// of the others. In a maximum, a sample above needs one member that is above, which makes a set
// cover, and a sample below binds every member that stays. A minimum is the other way round.
// The members of the outline stay. It reports whether it deleted anything.
func cover(n *proof.Node, outline map[*proof.Node]bool, above, below []*sample) (deleted bool) {
	if n.IsLeaf() || n.Atomic {
		return false
	}
	toCover := below
	if n.Max {
		toCover = above
	}
	if len(n.Members) > 1 {
		kept := enoughWith(n, outline, toCover)
		n.Members, deleted = kept, len(kept) < len(n.Members)
	}
	if !slices.ContainsFunc(n.Members, func(m *proof.Node) bool { return !m.IsLeaf() }) {
		return deleted
	}
	shares := make([][]*sample, len(n.Members))
	for _, s := range toCover {
		k := decider(n, s)
		shares[k] = append(shares[k], s)
	}
	for k, member := range n.Members {
		if n.Max {
			deleted = cover(member, outline, shares[k], below) || deleted
		} else {
			deleted = cover(member, outline, above, shares[k]) || deleted
		}
	}
	return deleted
}

// enoughWith returns the members of the outline, and enough others for the samples that those do not serve.
func enoughWith(n *proof.Node, outline map[*proof.Node]bool, toCover []*sample) []*proof.Node {
	kept := slices.DeleteFunc(slices.Clone(n.Members), func(m *proof.Node) bool { return !outline[m] })
	if len(kept) == 0 {
		return enoughMembers(n, toCover)
	}
	toCover = slices.DeleteFunc(slices.Clone(toCover), func(s *sample) bool {
		return slices.ContainsFunc(kept, func(m *proof.Node) bool { return reachesThreshold(m, s.sources, s.threshold) == n.Max })
	})
	if len(toCover) == 0 {
		return kept
	}
	others := enoughMembers(n, toCover)
	return slices.DeleteFunc(slices.Clone(n.Members), func(m *proof.Node) bool { return !outline[m] && !slices.Contains(others, m) })
}

// enoughMembers returns a few members of which one serves each sample. Most samples are easy, so it
// covers a batch of them, and then adds only those that the cover fails, until it fails none.
func enoughMembers(n *proof.Node, toCover []*sample) []*proof.Node {
	const firstBatch = 512
	serves, size := make([]bitset.Set, len(n.Members)), 0
	var kept []*proof.Node
	for at := 0; ; {
		known := size
		for seen := 0; seen < len(toCover) && size < max(firstBatch, 2*known); seen++ {
			s := toCover[at]
			at = (at + 1) % len(toCover)
			servedBy := func(member *proof.Node) bool { return reachesThreshold(member, s.sources, s.threshold) == n.Max }
			if slices.ContainsFunc(kept, servedBy) {
				continue
			}
			for k, member := range n.Members {
				serves[k] = serves[k].Appended(size, servedBy(member))
			}
			size++
		}
		if kept != nil && size == known {
			return kept
		}
		kept = nil
		for _, k := range greedyCover(serves, size) {
			kept = append(kept, n.Members[k])
		}
	}
}

// decider returns the first member that gives the node its value on the sample.
func decider(n *proof.Node, s *sample) (index int) {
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

// clamped returns what the node is worth, held within [lo, hi]. It skips the members that cannot
// change that, as alpha-beta search does.
func clamped(n *proof.Node, sources []float64, lo, hi float64) float64 {
	if n.IsLeaf() {
		switch value := n.At(sources[n.Source]); {
		case value < lo:
			return lo
		case value > hi:
			return hi
		default:
			return value
		}
	}
	for _, member := range n.Members {
		if n.Max {
			lo = clamped(member, sources, lo, hi)
		} else {
			hi = clamped(member, sources, lo, hi)
		}
		if lo == hi {
			break
		}
	}
	if n.Max {
		return lo
	}
	return hi
}

// reachesThreshold reports whether the node is worth at least threshold.
func reachesThreshold(n *proof.Node, sources []float64, threshold float64) bool {
	if n.IsLeaf() {
		return n.At(sources[n.Source]) >= threshold
	}
	for _, member := range n.Members {
		if reachesThreshold(member, sources, threshold) == n.Max {
			return n.Max
		}
	}
	return !n.Max
}
