package prune

import "github.com/lsnnc/lsnnc/ir"

// An order shows, from their shapes alone, that one block is never worth more than another.
type order struct {
	defs      []ir.Def
	numbers   []ir.Ref
	overReals bool
}

// neverAbove reports whether a ≤ b on every row. False means only that it could not be shown.
func (o *order) neverAbove(a, b *ir.Block) bool {
	if a.Inhibitory != b.Inhibitory {
		return false
	}
	if a.Inhibitory {
		a, b = b, a
	}
	// A minimum is below another if it is below each of the other's members. Maxima mirror that.
	switch {
	case !isMaximum(a) && !isMaximum(b):
		return o.eachHasMatch(b, a, false)
	case !isMinimum(a) && !isMinimum(b):
		return o.eachHasMatch(a, b, true)
	}
	return false
}

// A block of one member is both a minimum and a maximum; these two are false for it.
func isMaximum(b *ir.Block) bool { return b.IsMax() && len(b.Synapses)+len(b.Blocks) > 1 }
func isMinimum(b *ir.Block) bool { return !b.IsMax() && len(b.Synapses)+len(b.Blocks) > 1 }

// eachHasMatch reports whether each member of b has a member of pool above it, or else below it.
func (o *order) eachHasMatch(b, pool *ir.Block, above bool) bool {
	return matchAll(b.Synapses, pool.Synapses, above, o.synapseNeverAbove) &&
		matchAll(b.Blocks, pool.Blocks, above, o.neverAbove)
}

// matchAll starts each search where the last one ended, so members that stand in the same order
// match in linear time. It gives up on long lists that do not.
func matchAll[T ir.Synapse | ir.Block](members, pool []T, above bool, neverAbove func(a, b *T) bool) bool {
	tries, at := 64+2*(len(members)+len(pool)), 0
	for i := range members {
		for missed := 0; ; missed++ {
			if tries--; missed == len(pool) || tries < 0 {
				return false
			}
			low, high := &pool[at], &members[i]
			if above {
				low, high = high, low
			}
			if neverAbove(low, high) {
				break
			}
			if at++; at == len(pool) {
				at = 0
			}
		}
	}
	return true
}

func (o *order) synapseNeverAbove(a, b *ir.Synapse) bool {
	if a.Lo < b.Lo || a.Hi > b.Hi {
		return false
	}
	aLo, aHi := a.Slopes()
	bLo, bHi := b.Slopes()
	if b.HasLo() && aLo != bLo || b.HasHi() && aHi != bHi {
		return false
	}
	if o.numbers[a.Source] == o.numbers[b.Source] {
		return true
	}
	from, ok := o.defs[a.Source].Expr.(ir.Metric)
	to, alsoOK := o.defs[b.Source].Expr.(ir.Metric)
	if !ok || !alsoOK || b.HasLo() || from.Norm != to.Norm || o.numbers[from.Vector] != o.numbers[to.Vector] {
		return false
	}
	room := 0.0
	if o.overReals {
		room = b.Hi - a.Hi
	}
	return reaches(to, from, room)
}

// reaches reports whether every point of inner's box is within room of outer's box. By the triangle
// inequality, the distance to outer then exceeds the distance to inner by at most room.
func reaches(outer, inner ir.Metric, room float64) bool {
	excess := 0.0
	for j, in := range inner.Point {
		out, gap := outer.Point[j], 0.0
		if in.Lo < out.Lo {
			gap = out.Lo - in.Lo
		}
		if in.Hi > out.Hi {
			gap = max(gap, in.Hi-out.Hi)
		}
		if outer.Norm == ir.D1 {
			gap += excess
		}
		if excess = gap; excess > room {
			return false
		}
	}
	return true
}
