package prune

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// Sibling blocks are compared in pairs only where there are at most this many. Beyond that only
// exact repeats go, which keeps the time linear.
const (
	exactSiblings = 32
	realSiblings  = 1024
)

// dropDominated deletes each member that a single sibling makes pointless: in a minimum one that is
// never below the sibling, and in a maximum one that is never above. Of equals, the first stays.
// With overReals, distances are also compared by the triangle inequality, which rounding can break.
// Without it, the dendrites that add weights stay as they are written, for explanations to quote.
func dropDominated(net *ir.Net, overReals bool) {
	d := dominance{
		order:    order{defs: net.Defs, numbers: valueNumbers(net), overReals: overReals},
		siblings: exactSiblings,
		readBy:   make([]*ir.Block, len(net.Defs)),
		seed:     maphash.MakeSeed(),
	}
	if overReals {
		d.siblings = realSiblings
	}
	for _, root := range net.Roots() {
		d.block(root)
	}
}

func dropDominatedOverReals(net *ir.Net, _ Options, _ int64) int64 {
	dropDominated(net, true)
	return 100 * int64(parts(net))
}

type dominance struct {
	order
	siblings int
	readBy   []*ir.Block // for each source, the last block that was seen to read it
	seed     maphash.Seed
}

func (d *dominance) block(b *ir.Block) {
	for i := range b.Blocks {
		if d.overReals || !b.Blocks[i].Adds {
			d.block(&b.Blocks[i])
		}
	}
	if b.Join == ir.Sum {
		return
	}
	if d.repeatsSource(b) {
		if b.IsMax() {
			d.keepWidest(b)
		} else {
			d.keepTightest(b)
		}
		b.Synapses = slices.DeleteFunc(b.Synapses, func(s ir.Synapse) bool { return !s.HasLo() && !s.HasHi() })
	}
	if len(b.Blocks) > d.siblings {
		d.dropRepeats(b)
	}
	if len(b.Blocks) <= d.siblings {
		d.dropCovered(b)
	}
}

func (d *dominance) repeatsSource(b *ir.Block) bool {
	for i := range b.Synapses {
		source := d.numbers[b.Synapses[i].Source]
		if d.readBy[source] == b {
			return true
		}
		d.readBy[source] = b
	}
	return false
}

func dropLo(s *ir.Synapse) { s.Lo, s.LoSlope = math.Inf(-1), 0 }
func dropHi(s *ir.Synapse) { s.Hi, s.HiSlope = math.Inf(1), 0 }

// keepTightest leaves a minimum with one low end and one high end for each source and slope.
func (d *dominance) keepTightest(b *ir.Block) {
	type kind struct {
		source ir.Ref
		slope  float64
	}
	los, his := map[kind]*ir.Synapse{}, map[kind]*ir.Synapse{}
	for i := range b.Synapses {
		s := &b.Synapses[i]
		loSlope, hiSlope := s.Slopes()
		lo, hi := kind{d.numbers[s.Source], loSlope}, kind{d.numbers[s.Source], hiSlope}
		if best := los[lo]; best == nil || s.Lo > best.Lo {
			los[lo] = s
		}
		if best := his[hi]; best == nil || s.Hi < best.Hi {
			his[hi] = s
		}
	}
	for i := range b.Synapses {
		s := &b.Synapses[i]
		loSlope, hiSlope := s.Slopes()
		if s.HasLo() && los[kind{d.numbers[s.Source], loSlope}] != s {
			dropLo(s)
		}
		if s.HasHi() && his[kind{d.numbers[s.Source], hiSlope}] != s {
			dropHi(s)
		}
	}
}

// keepWidest drops both ends of each synapse of a maximum that lies within another of its kind.
func (d *dominance) keepWidest(b *ir.Block) {
	type kind struct {
		source           ir.Ref
		loSlope, hiSlope float64
	}
	sorted := make([]*ir.Synapse, len(b.Synapses))
	for i := range sorted {
		sorted[i] = &b.Synapses[i]
	}
	slices.SortStableFunc(sorted, func(s, t *ir.Synapse) int {
		return cmp.Or(cmp.Compare(s.Lo, t.Lo), cmp.Compare(t.Hi, s.Hi))
	})
	reach := map[kind]float64{}
	for _, s := range sorted {
		k := kind{source: d.numbers[s.Source]}
		k.loSlope, k.hiSlope = s.Slopes()
		if hi, ok := reach[k]; ok && s.Hi <= hi {
			dropLo(s)
			dropHi(s)
		} else {
			reach[k] = s.Hi
		}
	}
}

// dropRepeats deletes the blocks that spell the same as an earlier sibling.
func (d *dominance) dropRepeats(b *ir.Block) {
	byHash := make(map[uint64][]int, len(b.Blocks))
	kept := b.Blocks[:0]
	var k key
	for i := range b.Blocks {
		k = k[:0].block(&b.Blocks[i], d.numbers)
		hash := maphash.Bytes(d.seed, k)
		same := func(j int) bool { return slices.Equal(k, key(nil).block(&kept[j], d.numbers)) }
		if !slices.ContainsFunc(byHash[hash], same) {
			byHash[hash] = append(byHash[hash], len(kept))
			kept = append(kept, b.Blocks[i])
		}
	}
	b.Blocks = kept
}

// dropCovered compares each pair of sibling blocks.
func (d *dominance) dropCovered(b *ir.Block) {
	covers := func(cover, other *ir.Block) bool {
		if b.IsMax() {
			return d.neverAbove(other, cover)
		}
		return d.neverAbove(cover, other)
	}
	gone := make([]bool, len(b.Blocks))
	for i := len(b.Blocks) - 1; i >= 0; i-- {
		for j := 0; j < len(b.Blocks) && !gone[i]; j++ {
			gone[i] = j != i && !gone[j] && covers(&b.Blocks[j], &b.Blocks[i])
		}
	}
	kept := b.Blocks[:0]
	for i := range gone {
		if !gone[i] {
			kept = append(kept, b.Blocks[i])
		}
	}
	b.Blocks = kept
}
