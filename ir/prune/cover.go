package prune

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// A coverer prunes one neuron for its samples.
type coverer struct {
	samples
	setCover
	outline  map[*proof.Node]bool // the members that stay
	deciders []decider            // by sample, for [coverer.shares]
}

type decider struct {
	member int
	value  float64
}

// cover deletes from the node while it stays at or above the threshold of some samples, and below that
// of the others. In a maximum, a sample above needs one member that is above, which makes a set
// cover, and a sample below binds every member that stays. A minimum is the other way round.
// It reports whether it deleted anything.
func (c *coverer) cover(n *proof.Node, above, below subset) (deleted bool) {
	if n.IsLeaf() || n.Atomic {
		return false
	}
	toCover := below
	if n.Max {
		toCover = above
	}
	if len(n.Members) > 1 {
		kept := c.enoughWithOutline(n, toCover)
		n.Members, deleted = kept, len(kept) < len(n.Members)
	}
	if !slices.ContainsFunc(n.Members, func(m *proof.Node) bool { return !m.IsLeaf() }) {
		return deleted
	}
	for k, share := range c.shares(n, toCover) {
		if n.Max {
			deleted = c.cover(n.Members[k], share, below) || deleted
		} else {
			deleted = c.cover(n.Members[k], above, share) || deleted
		}
	}
	return deleted
}

// unserved returns the samples that none of these members of the node serves.
func (c *coverer) unserved(n *proof.Node, members []*proof.Node, toCover subset) subset {
	if toCover = slices.Clone(toCover); len(members) == 0 {
		return toCover
	}
	return c.where(&proof.Node{Max: n.Max, Members: members}, !n.Max, toCover)
}

// enoughWithOutline returns the members of the outline, and enough others for the samples that those do not serve.
func (c *coverer) enoughWithOutline(n *proof.Node, toCover subset) []*proof.Node {
	kept := slices.DeleteFunc(slices.Clone(n.Members), func(m *proof.Node) bool { return !c.outline[m] })
	if len(kept) == 0 {
		return c.enoughMembers(n, toCover)
	}
	if toCover = c.unserved(n, kept, toCover); len(toCover) == 0 {
		return kept
	}
	others := c.enoughMembers(n, toCover)
	kept = kept[:0]
	for _, member := range n.Members {
		if len(others) > 0 && others[0] == member {
			kept, others = append(kept, member), others[1:]
		} else if c.outline[member] {
			kept = append(kept, member)
		}
	}
	return kept
}

// enoughMembers returns a few members of which one serves each sample. Most samples are easy, so it
// covers a batch of them, and then adds only those that the cover fails, until it fails none.
func (c *coverer) enoughMembers(n *proof.Node, toCover subset) (kept []*proof.Node) {
	const firstBatch = 512
	serves := make([]subset, len(n.Members))
	var served subset
	for failed, size, at := toCover, 0, 0; kept == nil || len(failed) > 0; failed = c.unserved(n, kept, toCover) {
		// A batch goes on from where the last one stopped, and then starts again from the first sample.
		limit, from := max(firstBatch, 2*size), at
		for _, span := range [2][2]int{{from, math.MaxInt}, {0, from}} {
			var batch subset
			for i := range failed.all {
				if size == limit || i >= span[1] {
					break
				}
				if i >= span[0] {
					batch, size, at = batch.with(i), size+1, i+1
				}
			}
			for k := 0; k < len(n.Members) && len(batch) > 0; k++ {
				served = c.where(n.Members[k], n.Max, append(served[:0], batch...))
				serves[k] = append(serves[k], served...)
			}
		}
		if size < limit {
			at = from
		}
		kept = kept[:0]
		for _, k := range c.greedy(serves) {
			kept = append(kept, n.Members[k])
		}
	}
	return kept
}

// shares gives each sample to the first member that gives the node its value there, which is one that
// serves it.
func (c *coverer) shares(n *proof.Node, toCover subset) []subset {
	worst := math.Inf(1)
	if n.Max {
		worst = -worst
	}
	for i := range toCover.all {
		c.deciders[i] = decider{0, worst}
	}
	var served subset
	for k, member := range n.Members {
		served = c.where(member, n.Max, append(served[:0], toCover...))
		for i := range served.all {
			best := &c.deciders[i]
			if value := c.clamped(member, i, min(best.value, -worst), max(best.value, -worst)); value != best.value {
				*best = decider{k, value}
			}
		}
	}
	shares := make([]subset, len(n.Members))
	for i := range toCover.all {
		shares[c.deciders[i].member] = shares[c.deciders[i].member].with(i)
	}
	return shares
}
