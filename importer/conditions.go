package importer

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// zeroBand holds the values that LightGBM takes for zero.
const zeroBand = float64(float32(1e-35))

// A translator writes the splits of a forest as conditions on the sources of a net.
type translator struct {
	features []feature
	net      *ir.Net
	zeroes   map[int]zeroSources // by feature
}

// zeroSources are copies of an input in which zero lies below, or above, every other value.
type zeroSources struct{ low, high ir.Ref }

// sides returns what a row must pass to go left, and to go right.
func (t *translator) sides(s *split) (left, right ir.Condition, err error) {
	f := t.features[s.feature]
	left = ir.Condition{Source: ir.Ref(s.feature), Interval: ir.Unbounded(), Missing: s.gapLeft}
	switch {
	case f.categorical && f.categories == nil && !s.byCategory:
		return left, right, damaged("the input %q is split both as a number and as a category", f.name)
	case f.categorical:
		left.Codes = f.leftCodes(s)
	case s.zeroIsGap && s.gapLeft != (0 <= s.threshold):
		left.Source, left.Missing = t.withZeroAside(s.feature, s.gapLeft), false
		left.Hi = min(max(s.threshold, ir.Below(-ir.MaxMagnitude)), ir.MaxMagnitude)
		return left, ir.Condition{Source: left.Source, Interval: ir.Interval{Lo: ir.Above(left.Hi), Hi: math.Inf(1)}}, nil
	case s.threshold < -ir.MaxMagnitude:
		left.Interval = nothing
	case s.threshold < ir.MaxMagnitude:
		left.Hi = s.threshold
	}
	right = left
	right.Missing = !left.Missing
	switch {
	case f.categorical:
		right.Except = true
	case left.Interval == nothing:
		right.Interval = ir.Unbounded()
	case left.HasHi():
		right.Interval = ir.Interval{Lo: ir.Above(left.Hi), Hi: math.Inf(1)}
	default:
		right.Interval = nothing
	}
	return left, right, nil
}

var nothing = ir.Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}

// leftCodes returns the net's codes of the categories that go left.
func (f feature) leftCodes(s *split) (codes []int) {
	if f.categories == nil {
		for _, code := range s.codes {
			place, _ := slices.BinarySearch(f.codes, code)
			codes = append(codes, place+1)
		}
		return codes
	}
	if s.gapLeft {
		codes = append(codes, 0)
	}
	for _, code := range s.codes {
		if code < len(f.categories) {
			codes = append(codes, code+1)
		}
	}
	if s.byCategory {
		return codes
	}
	// The categories are ordered, and the library took their codes for numbers.
	if s.zeroIsGap && s.gapLeft || !s.zeroIsGap && 0 <= s.threshold {
		codes = append(codes, 1)
	}
	for code := 1; code < len(f.categories) && float64(code) <= s.threshold; code++ {
		codes = append(codes, code+1)
	}
	return codes
}

// withZeroAside serves a split that sends zero, and so the stand-in, away from the numbers around
// it. That side is two intervals of the input, but one of the source that this returns.
func (t *translator) withZeroAside(feature int, low bool) ir.Ref {
	sources, defined := t.zeroes[feature]
	if !defined {
		x, name := ir.Ref(feature), t.features[feature].name
		step := func(suffix string, last float64) ir.Ref {
			return t.net.Define(name+suffix, ir.Curve{Source: x, Knots: []ir.Knot{{X: last}, {X: ir.Above(last), Y: 1}}})
		}
		from, past := step(" from zero", ir.Below(-zeroBand)), step(" past zero", zeroBand)
		moved := func(suffix string, to float64) ir.Ref {
			return t.net.Define(name+suffix, ir.Linear{Terms: []ir.Term{
				{Coefficient: to, Source: from}, {Coefficient: -to, Source: past}, {Coefficient: 1, Source: x},
			}})
		}
		sources = zeroSources{moved(" zero low", -10*ir.MaxMagnitude), moved(" zero high", 10*ir.MaxMagnitude)}
		t.zeroes[feature] = sources
	}
	if low {
		return sources.low
	}
	return sources.high
}

// normalize gives equal conditions one form, which lists the fewer categories. It reports whether
// every row passes, and whether none does.
func (t *translator) normalize(c ir.Condition) (_ ir.Condition, always, never bool) {
	if int(c.Source) >= len(t.features) || !t.features[c.Source].categorical {
		if c.Lo > c.Hi {
			c.Interval = nothing
		}
		return c, c.Missing && c.Interval == ir.Unbounded(), !c.Missing && c.Interval == nothing
	}
	if count := len(t.net.Inputs[c.Source].Categories) + 1; 2*len(c.Codes) > count || 2*len(c.Codes) == count && c.Except {
		rest := make([]int, 0, count-len(c.Codes))
		for code := range count {
			if _, listed := slices.BinarySearch(c.Codes, code); !listed {
				rest = append(rest, code)
			}
		}
		c.Codes, c.Except = rest, !c.Except
	}
	return c, len(c.Codes) == 0 && c.Except && c.Missing, len(c.Codes) == 0 && !c.Except && !c.Missing
}

// chooseStandIns changes no score. It gives each number the stand-in that goes the way of a gap at
// most splits, since every other split needs a test of its own for the gap.
func (f *forest) chooseStandIns(inputs []ir.Input) {
	type tally struct {
		lowest, highest     float64
		left, right, asZero int
		needsZero           bool
	}
	tallies := make([]tally, len(inputs))
	for s := range f.eachSplit {
		t := &tallies[s.feature]
		if math.Abs(s.threshold) < 1e15 {
			t.lowest, t.highest = min(t.lowest, s.threshold), max(t.highest, s.threshold)
		}
		if s.gapLeft {
			t.left++
		} else {
			t.right++
		}
		if s.gapLeft == (0 <= s.threshold) {
			t.asZero++
		}
		t.needsZero = t.needsZero || s.zeroIsGap
	}
	for i, t := range tallies {
		switch {
		case inputs[i].Categorical(), t.needsZero, t.asZero >= max(t.left, t.right):
		case t.left > t.right:
			*inputs[i].StandIn = math.Floor(t.lowest)
		default:
			*inputs[i].StandIn = math.Floor(t.highest) + 1
		}
	}
}
