package carve

import (
	"context"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// A Hole is an open region in which a neuron does not fire.
type Hole interface {
	// Covering is the hole as a [geometry.Region]. It is exact for points.
	Covering(*geometry.Node, geometry.Lanes) geometry.Lanes
}

// Intruders are the rows of other classes for which a neuron still fires: the paper's R \ T.
type Intruders struct {
	tree *geometry.Tree // may still hold rows that are gone
	gone []bool         // by ID
	left int
}

// Len returns the number of intruders.
func (in *Intruders) Len() int { return in.left }

// In returns the intruders that a hole would remove.
func (in *Intruders) In(hole Hole) (ids []int32) {
	for e := range in.tree.Search(hole.Covering, in.remains) {
		ids = append(ids, e.ID)
	}
	return ids
}

// Near returns up to k intruders, that are near a row in d₁.
func (in *Intruders) Near(row []float64, k int) []geometry.Neighbour {
	return in.tree.Nearby(geometry.Point(row), geometry.D1, k, in.remains)
}

// Around is [geometry.Tree.Around] for the intruders.
func (in *Intruders) Around(row []float64, k int, limit float64) geometry.List {
	list, _ := in.tree.Around(row, k, limit, in.remains)
	return list
}

func (in *Intruders) remains(e *geometry.Entry) bool { return e.ID < 0 || !in.gone[e.ID] }

func (in *Intruders) remove(ids []int32) {
	for _, id := range ids {
		if !in.gone[id] {
			in.gone[id] = true
			in.left--
		}
	}
	if in.left < len(in.tree.Entries)/2 {
		in.tree = geometry.NewTree(slices.DeleteFunc(in.tree.Entries, func(e geometry.Entry) bool { return in.gone[e.ID] }))
	}
}

// A Cutter returns a hole that covers the intruder γ and none of the class's own rows, and what it
// counts toward [problem.Settings.MaxSynapses]. It is called from several goroutines at once.
type Cutter[H Hole] func(gamma []float64, in *Intruders) (hole H, size int)

// Holes is steps S3 to S5. It returns holes that remove every foreign row from the enclosure.
func Holes[H Hole](ctx context.Context, c *Class, enclosure geometry.Polytope, cut Cutter[H]) ([]H, error) {
	// The first intruder that is left in a shuffled list is a random one of those left, as S4 asks.
	var waiting []geometry.Entry
	for e := range c.all.Search(enclosure.Widened(0).Covering, geometry.Foreign(c.label)) {
		waiting = append(waiting, geometry.Entry{Box: e.Box, Class: e.Class, ID: int32(len(waiting))})
	}
	c.random.Shuffle(len(waiting), func(i, j int) { waiting[i], waiting[j] = waiting[j], waiting[i] })
	in := &Intruders{geometry.NewTree(slices.Clone(waiting)), make([]bool, len(waiting)), len(waiting)}

	type proposal struct {
		hole    H
		size    int
		removes []int32
	}
	var holes []H
	for in.left > 0 && len(waiting) > 0 {
		// Holes are cut for several rows at once, and one is dropped if an earlier one took its row.
		// That is likely at first, so batches start small. Their size must not depend on the cores.
		var batch []geometry.Entry
		for ; len(waiting) > 0 && len(batch) < min(1+len(holes)/8, max(128, in.left/16)); waiting = waiting[1:] {
			if !in.gone[waiting[0].ID] {
				batch = append(batch, waiting[0])
			}
		}
		// In the order of their IDs, which is a tree's, each search finds much of what it reads in the cache.
		byID := func(a, b geometry.Entry) int { return int(a.ID - b.ID) }
		sorted := slices.SortedFunc(slices.Values(batch), byID)
		proposals, err := parallel.Map(ctx, len(sorted), func(i int) proposal {
			hole, size := cut(sorted[i].Lo, in)
			return proposal{hole, size, in.In(hole)}
		})
		if err != nil {
			return nil, err
		}
		for _, row := range batch {
			if !in.gone[row.ID] {
				i, _ := slices.BinarySearchFunc(sorted, row, byID)
				proposed := proposals[i]
				holes = append(holes, proposed.hole)
				in.remove(proposed.removes)
				*c.budget -= proposed.size
			}
		}
		if *c.budget < 0 {
			return nil, problem.ErrTooLarge
		}
		c.progress(1 - float64(in.left)/float64(len(in.gone)))
	}
	return holes, nil
}
