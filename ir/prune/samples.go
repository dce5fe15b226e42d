package prune

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bitset"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// samples are rows as one neuron sees them, each with a threshold.
type samples struct {
	columns    [][]float64 // by source
	thresholds []float64
	indexes    map[leafKind]*leafIndex
}

// newSamples has room for so many rows.
func newSamples(net *ir.Net, rows int) samples {
	return samples{columns: slices.Collect(slices.Chunk(make([]float64, len(net.Defs)*max(1, rows)), max(1, rows)))}
}

// add returns the new sample's number.
func (s *samples) add(sources []float64, threshold float64) int {
	i := len(s.thresholds)
	for source, value := range sources {
		s.columns[source][i] = value
	}
	s.thresholds = append(s.thresholds, threshold)
	return i
}

// Leaves of one kind differ only in their bounds.
type leafKind struct {
	source ir.Ref
	factor float64
}

// A leafIndex settles most samples for a leaf, 64 at a time. A tighter bound can only lower a leaf,
// rounding included, so one between two of the index's bounds is worth something between them.
type leafIndex struct {
	tightness []float64    // of some of the leaves, rising
	reach     []bitset.Set // all samples; those on which each of these leaves reaches the threshold; none
}

func tightness(leaf *proof.Node) float64 { return math.Copysign(1, leaf.Factor) * leaf.Bound }

// index prepares for each kind of which the node has many leaves.
func (s *samples) index(root *proof.Node) {
	const leavesPerBound, maxBounds = 16, 256
	kinds := map[leafKind][]*proof.Node{}
	var collect func(*proof.Node)
	collect = func(n *proof.Node) {
		if n.IsLeaf() {
			kinds[leafKind{n.Source, n.Factor}] = append(kinds[leafKind{n.Source, n.Factor}], n)
		}
		for _, member := range n.Members {
			collect(member)
		}
	}
	collect(root)
	s.indexes = map[leafKind]*leafIndex{}
	for kind, leaves := range kinds {
		if len(leaves) < leavesPerBound {
			continue
		}
		slices.SortFunc(leaves, func(a, b *proof.Node) int { return cmp.Compare(tightness(a), tightness(b)) })
		chosen, index := spread(leaves, min(len(leaves)/leavesPerBound, maxBounds)), &leafIndex{}
		for _, leaf := range chosen {
			index.tightness = append(index.tightness, tightness(leaf))
		}
		for range len(chosen) + 2 {
			index.reach = append(index.reach, bitset.New(len(s.thresholds)))
		}
		for i := range s.thresholds {
			index.reach[sort.Search(len(chosen), func(k int) bool { return !s.reaches(chosen[k], i) })].Add(i)
		}
		for k := len(chosen) - 1; k >= 0; k-- {
			for at, bits := range index.reach[k+1] {
				index.reach[k][at] |= bits
			}
		}
		s.indexes[kind] = index
	}
}

func (s *samples) reaches(leaf *proof.Node, i int) bool {
	return leaf.At(s.columns[leaf.Source][i]) >= s.thresholds[i]
}

// where narrows a subset, in place, to the samples on which the node reaches the threshold, or else
// to those on which it does not.
func (s *samples) where(n *proof.Node, reaches bool, among subset) subset {
	switch {
	case n.IsLeaf():
		return s.whereLeaf(n, reaches, among)
	case n.Max == reaches:
		return among.without(s.where(n, !reaches, slices.Clone(among)))
	}
	for i := 0; i < len(n.Members) && len(among) > 0; i++ {
		among = s.where(n.Members[i], reaches, among)
	}
	return among
}

func (s *samples) whereLeaf(leaf *proof.Node, reaches bool, among subset) subset {
	var surely, possibly bitset.Set
	if index := s.indexes[leafKind{leaf.Source, leaf.Factor}]; index != nil {
		k, exact := slices.BinarySearch(index.tightness, tightness(leaf))
		if possibly, surely = index.reach[k], index.reach[k+1]; exact {
			possibly = surely
		}
	}
	left := among[:0]
	for _, w := range among {
		reached, unsure := uint64(0), w.bits
		if surely != nil {
			reached, unsure = surely[w.at], w.bits&possibly[w.at]&^surely[w.at]
		}
		for ; unsure != 0; unsure &= unsure - 1 {
			var bit uint64
			if s.reaches(leaf, 64*w.at+bits.TrailingZeros64(unsure)) {
				bit = unsure & -unsure
			}
			reached |= bit
		}
		if !reaches {
			reached = ^reached
		}
		if w.bits &= reached; w.bits != 0 {
			left = append(left, w)
		}
	}
	return left
}

// clamped returns what the node is worth on a sample, held within [lo, hi]. It skips the members that cannot
// change that, as alpha-beta search does.
func (s *samples) clamped(n *proof.Node, i int, lo, hi float64) float64 {
	if n.IsLeaf() {
		switch value := n.At(s.columns[n.Source][i]); {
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
			lo = s.clamped(member, i, lo, hi)
		} else {
			hi = s.clamped(member, i, lo, hi)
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
