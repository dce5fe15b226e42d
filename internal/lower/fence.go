package lower

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// A bound is values of one input, and whether a gap is among them. A categorical input has the
// bounds of its codes, with 0 for all other values.
type bound struct {
	ir.Interval
	gap bool
}

// A fence is a bound on each of some inputs, within which some block does not fire.
type fence map[int]bound

var nothing = ir.Interval{Lo: everything.Hi, Hi: everything.Lo}

// fenceOf returns the bounds within which no rule holds. It returns nil if they would leave out many
// rows at which none does, as for a rule that tests two inputs together.
func fenceOf(net *ir.Net) fence {
	f := fence{}
	for i := range net.Rules {
		if !f.exclude(net, &net.Rules[i].Block, false) {
			return nil
		}
	}
	return f
}

func (f fence) narrow(input int, b bound) {
	if old, ok := f[input]; ok {
		b = bound{ir.Interval{Lo: max(b.Lo, old.Lo), Hi: min(b.Hi, old.Hi)}, b.gap && old.gap}
	}
	f[input] = b
}

// exclude narrows the fence to where the block, or its negative, is below 0.
func (f fence) exclude(net *ir.Net, b *ir.Block, negated bool) bool {
	isMax, negated := b.PushNegation(negated)
	isMax = isMax || len(b.Synapses)+len(b.Blocks) == 1
	var members []fence
	next := func() fence {
		if isMax {
			return f
		}
		members = append(members, fence{})
		return members[len(members)-1]
	}
	for i := range b.Synapses {
		s := &b.Synapses[i]
		input := int(net.Tested(s.Source))
		quiet, ok := quietBound(net, s, negated)
		if !ok {
			return false
		}
		next().narrow(input, quiet)
	}
	for i := range b.Blocks {
		if !next().exclude(net, &b.Blocks[i], negated) {
			return false
		}
	}
	return isMax || f.narrowToAny(members)
}

// narrowToAny serves a minimum, which is below 0 if any member is. All must bound the same input.
func (f fence) narrowToAny(members []fence) bool {
	input, union := -1, bound{Interval: nothing}
	for _, member := range members {
		for i, b := range member {
			apart := b.Lo <= b.Hi && union.Lo <= union.Hi && (b.Lo > union.Hi || union.Lo > b.Hi)
			if input >= 0 && i != input || apart {
				return false
			}
			if input, union.gap = i, union.gap || b.gap; b.Lo <= b.Hi {
				union.Interval = ir.Interval{Lo: min(union.Lo, b.Lo), Hi: max(union.Hi, b.Hi)}
			}
		}
	}
	f.narrow(input, union)
	return true
}

// quietBound returns the values of an input at which a synapse on it, or its negative, is below 0.
func quietBound(net *ir.Net, s *ir.Synapse, negated bool) (b bound, ok bool) {
	quiet := func(source float64) bool { return s.Value(source) != 0 && s.Value(source) > 0 == negated }
	input := int(net.Tested(s.Source))
	if input >= len(net.Inputs) {
		return b, false
	}
	in := &net.Inputs[input]
	var codes []int
	switch e := net.Defs[s.Source].Expr.(type) {
	case ir.Missing:
		if b = (bound{nothing, quiet(1)}); quiet(0) {
			b.Interval = everything
		}
		return b, true
	case ir.Indicator:
		codes = []int{e.Code}
	case ir.Member:
		codes = e.Codes
	default:
		b.Interval, ok = quietInterval(s, negated)
		b.gap = in.StandIn != nil && quiet(*in.StandIn)
		return b, ok
	}
	quietAt := func(code int) bool {
		_, listed := slices.BinarySearch(codes, code)
		return quiet(float64(flag(listed)))
	}
	for code := 1; code <= len(in.Categories); code++ {
		if !quietAt(code) {
			return b, false
		}
	}
	if b.Interval = everything; !quietAt(0) {
		b.Lo = 1
	}
	b.gap = in.StandIn != nil && quietAt(in.Code(*in.StandIn))
	return b, true
}

// quietInterval declines a slope below 1, which can round a small value to 0.
func quietInterval(s *ir.Synapse, negated bool) (_ ir.Interval, ok bool) {
	lo, hi := s.Slopes()
	ok = math.Min(lo, hi) >= 1
	switch {
	case negated:
		return ir.Interval{Lo: ir.Above(s.Lo), Hi: ir.Below(s.Hi)}, ok
	case s.HasLo():
		return ir.Interval{Lo: everything.Lo, Hi: ir.Below(s.Lo)}, ok && !s.HasHi()
	}
	return ir.Interval{Lo: ir.Above(s.Hi), Hi: everything.Hi}, ok
}

// of returns the valid values of an input that are within the fence.
func (f fence) of(input int) bound {
	b, ok := f[input]
	if !ok {
		b = bound{everything, true}
	}
	b.Interval = ir.Interval{Lo: max(b.Lo, -ir.MaxMagnitude), Hi: min(b.Hi, ir.MaxMagnitude)}
	return b
}
